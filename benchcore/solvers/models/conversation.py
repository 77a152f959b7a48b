"""One item's exchange with a model, from the prompt to the reply that is stored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore.base import jsontext
from benchcore.base.errors import NoReply
from benchcore.schema import Item, Reply, Step, Toolkit, UseTool
from benchcore.solvers.models.wire import Request, ToolResult, Turn, Wire
from benchcore.workspace.config import ModelConfig

MAX_CONTINUATIONS = 8
MAX_CALLS_PER_TURN = 200


@dataclass(frozen=True)
class ToolLoop:
    """A benchmark's tools, and the most turns that a model may take with them."""

    toolkit: Toolkit
    max_steps: int


@dataclass(frozen=True)
class Model:
    wire: Wire
    id: str
    settings: ModelConfig
    loop: ToolLoop | None = None

    def answer(self, item: Item) -> Reply:
        billed: list[Turn] = []
        try:
            turn, transcript = self._converse(item, billed)
        except NoReply as failure:  # The turns before it were paid for, and count against the cap.
            failure.input_tokens = sum(each.input_tokens for each in billed)
            failure.output_tokens = sum(each.output_tokens for each in billed)
            raise
        clean = self.wire.transport.redact
        out_of_steps = bool(self.loop and turn.calls and turn.ending == "stop")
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
        if self.loop is None:
            return self._whole_turn(Request(self.id, [self.wire.user_message(item.prompt)], self.settings), billed), ()
        with self.loop.toolkit.open(item) as use:
            return self._use_tools(item, self.loop, use, billed)

    def _use_tools(self, item: Item, loop: ToolLoop, use: UseTool, billed: list[Turn]) -> tuple[Turn, Sequence[Step]]:
        opening = self.wire.user_message(item.task + loop.toolkit.instruction(item))
        request = Request(self.id, [opening], self.settings, loop.toolkit.tools)
        transcript: list[Step] = []
        for _ in range(loop.max_steps):
            turn = self._whole_turn(request, billed)
            if not turn.calls or turn.ending != "stop":
                break
            if len(turn.calls) > MAX_CALLS_PER_TURN:
                return replace(turn, ending="length"), transcript
            results = [ToolResult(call, use(call)) for call in turn.calls]
            if turn.text:
                transcript.append(Step("model", turn.text))
            for result in results:
                call = f"{result.call.name} {jsontext.canonical(result.call.arguments).decode()}"
                transcript += [Step("call", call), Step("result", result.text)]
            request = replace(request, messages=[*request.messages, *turn.replay, *self.wire.result_messages(results)])
        return turn, transcript

    def _whole_turn(self, request: Request, billed: list[Turn]) -> Turn:
        """A server may pause a long turn. It goes on from a token, or from being sent what it has said."""
        pieces: list[Turn] = []
        for _ in range(1 + MAX_CONTINUATIONS):
            last = self.wire.send(request)
            pieces.append(last)
            billed.append(last)
            if last.ending != "unfinished":
                break
            said = [] if last.continuation else last.replay
            request = replace(request, messages=[*request.messages, *said], continuation=last.continuation)
        return replace(
            pieces[-1],
            text="".join(piece.text for piece in pieces),
            calls=tuple(call for piece in pieces for call in piece.calls),
            replay=self.wire.joined([message for piece in pieces for message in piece.replay]),
        )
