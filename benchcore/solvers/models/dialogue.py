"""What a model has said and been told about one item, in no wire format's terms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from benchcore.base import jsontext
from benchcore.schema import JsonObject, Step, ToolCall
from benchcore.solvers.models.turn import ToolResult, Turn
from benchcore.solvers.models.wire import Wire

OUT_OF_CONTEXT = (
    "This conversation outgrew your context, so no tool can be used any more. "
    "Above are your calls and their results, shortened. Give your final answer now."
)
_CUT = " [cut]"


@dataclass(frozen=True)
class Exchange:
    """A turn that called tools, with what they gave."""

    turn: Turn
    results: list[ToolResult]

    @property
    def steps(self) -> list[Step]:
        steps = [Step("model", self.turn.text)] if self.turn.text else []
        for result in self.results:
            call = f"{result.call.name} {jsontext.canonical(result.call.arguments).decode()}"
            steps += [Step("call", call), Step("result", result.text)]
        return steps

    @property
    def characters(self) -> int:
        return sum(len(step.text) for step in self.steps)


@dataclass
class Dialogue:
    opening: str
    exchanges: list[Exchange] = field(default_factory=list)
    transcript: list[Step] = field(default_factory=list)

    def with_own_ids(self, calls: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
        """Servers send calls without an id, or with one that is taken, and then refuse a history that has them."""
        taken = {result.call.id for exchange in self.exchanges for result in exchange.results}
        named = []
        for call in calls:
            if not call.id or call.id in taken:
                call = replace(call, id=f"call{len(taken):05d}")  # Some servers take only nine letters and digits.
            taken.add(call.id)
            named.append(call)
        return tuple(named)

    def add(self, exchange: Exchange) -> None:
        self.exchanges.append(exchange)
        self.transcript += exchange.steps

    def remind(self, unusable: Turn, notice: str) -> None:
        """Leave a turn out, and add a notice to what the model was last told.

        Not every server takes a blank message, or two in a row from the same side.
        """
        if unusable.text.strip():
            self.transcript.append(Step("model", unusable.text))
        self.transcript.append(Step("notice", notice))
        if self.exchanges:
            results = self.exchanges[-1].results
            results[-1] = replace(results[-1], text=f"{results[-1].text}\n[{notice}]")
        else:
            self.opening += f"\n[{notice}]"

    def messages(self, wire: Wire) -> list[JsonObject]:
        """Those after the opening."""
        return [
            message
            for exchange in self.exchanges
            for message in (*wire.model_messages(exchange.turn), *wire.result_messages(exchange.results))
        ]

    def digest(self, characters: int) -> str:
        """The whole dialogue as one message, with about so many characters after the opening.

        It is a new conversation, because signed reasoning is refused in a history that was edited.
        """
        steps = [step for exchange in self.exchanges for step in exchange.steps]
        longest = _longest_that_fits([len(step.text) for step in steps], characters)
        lines = [f"[{step.role}] {step.text[:longest]}{_CUT if step.text[longest:] else ''}" for step in steps]
        return "\n\n".join([self.opening, *lines, OUT_OF_CONTEXT])


def _longest_that_fits(lengths: Sequence[int], total: int) -> int:
    """The length to which the longest texts must be cut, so that all together keep within the total."""
    for position, length in enumerate(sorted(lengths)):
        share = total // (len(lengths) - position)
        if length > share:
            return share
        total -= length
    return max(lengths)
