"""The two tools of `--scaffold tools`. They look into an item's documents in memory, so they can reach nothing else."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from benchcore.schema import Item, Tool, ToolCall, Toolkit, UseTool

INSTRUCTION = "\nThe documents are not shown here: read them with the tools before you answer. First call list_files."
LIST_FILES = Tool("list_files", "List the path of every document.", {"type": "object", "properties": {}})
READ_FILE = Tool(
    "read_file",
    "Read one document. Call it many times in one turn to read several.",
    {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]},
)


def _read_file(documents: Mapping[str, str], asked_for: str) -> str:
    """A path may be written as it is listed, or as it is cited, without `corpus/`."""
    path = asked_for.lower().removeprefix("sandbox://").removeprefix("./")
    text = documents.get(path) or documents.get(f"corpus/{path}")
    return text or "Error: no such document. Call list_files."


def _use(documents: Mapping[str, str], call: ToolCall) -> str:
    if call.name == LIST_FILES.name:
        return "\n".join(documents)
    if call.name == READ_FILE.name:
        return _read_file(documents, str(call.arguments.get("path")))
    return "Error: no such tool. The tools are list_files and read_file."


@contextmanager
def _open(item: Item) -> Iterator[UseTool]:
    yield partial(_use, item.documents)


TOOLKIT = Toolkit((LIST_FILES, READ_FILE), lambda item, queries: INSTRUCTION, _open)
