"""One attempt at an item with its tools: the opening message, the tools' results, and the budget of queries."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from benchcore.base import console
from benchcore.schema import Item, JsonObject, ToolCall, Toolkit, UseTool
from benchcore.solvers.tool_arguments import arguments_of

ANSWER_NOW = "No queries are left. Give your final answer now."
# For an item that is answered from its prompt alone.
NO_TOOLS = Toolkit(
    (), lambda item, queries: "", lambda item: contextlib.nullcontext(lambda call: "Error: no such tool.")
)


class Episode:
    def __init__(self, toolkit: Toolkit, item: Item, use: UseTool) -> None:
        self.tools = toolkit.tools
        self.opening = item.task + toolkit.instruction(item, toolkit.queries)
        self.calls_made = 0
        self._queries = toolkit.queries
        self._use = use

    def call(self, name: str, arguments: JsonObject | str) -> str:
        """The tool's text, with how many queries are left. A call that fails through the machine's fault costs none."""
        call = ToolCall("", name, arguments_of(arguments))
        if self._queries is None:
            return self._use(call)
        if self.calls_made >= self._queries:
            return f"Error: this query was not run. {ANSWER_NOW}"
        text = self._use(call)
        self.calls_made += 1
        left = self._queries - self.calls_made
        notice = f"{console.plural(left, 'query')} left." if left else ANSWER_NOW
        return f"{text}\n[{notice}]"


@contextlib.contextmanager
def open_episode(toolkit: Toolkit, item: Item) -> Iterator[Episode]:
    with toolkit.open(item) as use:
        yield Episode(toolkit, item, use)
