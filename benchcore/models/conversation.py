"""One item's exchange with a model, from the prompt to the reply that is stored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore import jsontext
from benchcore.config import ModelConfig
from benchcore.errors import NoReply
from benchcore.models import corpus_tools
from benchcore.models.wire import Ask, ToolResult, Turn, Wire
from benchcore.schema import Item, Reply, Step

MAX_CONTINUATIONS = 8
MAX_CALLS_PER_TURN = 200


@dataclass(frozen=True)
class Model:
    """With `max_steps`, the model reads the documents through tools, in that many turns at most."""

    wire: Wire
    id: str
    settings: ModelConfig
    max_steps: int | None = None

    def answer(self, item: Item) -> Reply:
        billed: list[Turn] = []
        try:
            turn, transcript = self._converse(item, billed)
        except NoReply as failure:  # The turns before it were paid for, and count against the cap.
            failure.input_tokens = sum(each.input_tokens for each in billed)
            failure.output_tokens = sum(each.output_tokens for each in billed)
            raise
        clean = self.wire.transport.redact
        out_of_steps = bool(self.max_steps and turn.calls and turn.ending == "stop")
        return Reply(
            response=clean(turn.text),
            finish="length" if turn.ending == "unfinished" or out_of_steps else turn.ending,
            input_tokens=sum(each.input_tokens for each in billed),
            output_tokens=sum(each.output_tokens for each in billed),
            attempts=sum(each.attempts for each in billed),
            served_model=clean(turn.served_model)[:200],
            request_id=clean(turn.request_id)[:200],
            transcript=tuple(Step(step.role, clean(step.text)) for step in transcript),
        )

    def _converse(self, item: Item, billed: list[Turn]) -> tuple[Turn, Sequence[Step]]:
        if self.max_steps is None:
            return self._whole_turn(Ask(self.id, [self.wire.user_message(item.prompt)], self.settings), billed), ()
        opening = self.wire.user_message(item.task + corpus_tools.INSTRUCTION)
        ask = Ask(self.id, [opening], self.settings, corpus_tools.TOOLS)
        transcript: list[Step] = []
        for _ in range(self.max_steps):
            turn = self._whole_turn(ask, billed)
            if not turn.calls or turn.ending != "stop":
                break
            if len(turn.calls) > MAX_CALLS_PER_TURN:
                return replace(turn, ending="length"), transcript
            results = [ToolResult(call, corpus_tools.use(call, item.documents)) for call in turn.calls]
            transcript += [Step("model", turn.text)] if turn.text else []
            for result in results:
                call = f"{result.call.name} {jsontext.canonical(result.call.arguments).decode()}"
                transcript += [Step("call", call), Step("result", result.text)]
            ask = replace(ask, messages=[*ask.messages, *turn.replay, *self.wire.result_messages(results)])
        return turn, transcript

    def _whole_turn(self, ask: Ask, billed: list[Turn]) -> Turn:
        """A server may pause a long turn. It goes on from a token, or from being sent what it has said."""
        pieces: list[Turn] = []
        while not pieces or (pieces[-1].ending == "unfinished" and len(pieces) <= MAX_CONTINUATIONS):
            pieces.append(last := self.wire.send(ask))
            billed.append(last)
            said = [] if last.continuation else last.replay
            ask = replace(ask, messages=[*ask.messages, *said], continuation=last.continuation)
        return replace(
            pieces[-1],
            text="".join(piece.text for piece in pieces),
            calls=tuple(call for piece in pieces for call in piece.calls),
            replay=self.wire.joined([message for piece in pieces for message in piece.replay]),
        )
