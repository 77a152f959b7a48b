"""One item's exchange with a model, from the prompt to the reply that is stored."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Callable

from benchcore.base import console, jsontext
from benchcore.base.no_reply import NoReply
from benchcore.base.tokens import Tokens
from benchcore.schema import Item, Reply, Step, Supervision, ToolCall, Toolkit, UseTool
from benchcore.solvers.models.endings import finish_of
from benchcore.solvers.models.journal import Journal
from benchcore.solvers.models.turn import Prompt, Request, ToolResult, Turn
from benchcore.solvers.models.wire import Wire
from benchcore.workspace.config import ModelConfig

MAX_CONTINUATIONS = 8
MAX_CALLS_PER_TURN = 200
ANSWER_NOW = "No queries are left. Give your final answer now."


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
    system: str
    answer_fields: frozenset[str]

    def send(self, request: Request) -> Turn:
        return self.wire.send(request, self.answer_fields)

    def answer(self, item: Item) -> Reply:
        """From the prompt alone."""
        billed: list[Turn] = []

        def send(request: Request) -> Turn:
            billed.append(self.send(request))
            return billed[-1]

        request = Request(self.id, Prompt(item.preamble, item.task), self.settings, self.system)
        try:
            return self.reply(self.whole_turn(request, send), billed)
        except NoReply as failure:
            raise _with_tokens(failure, billed) from None

    def converse(self, loop: ToolLoop, item: Item, supervision: Supervision) -> Reply:
        """With tools, going on from the last stored turn."""
        journal = Journal(supervision.journal)
        earlier_ms = sum(turn.latency_ms for turn in journal.turns)
        with loop.toolkit.open(item) as use:
            conversation = _Conversation(self, loop, use, journal, supervision)
            try:
                turn = conversation.last_turn(item)
            except NoReply as failure:
                raise _with_tokens(failure, conversation.billed) from None
        return replace(self.reply(turn, conversation.billed, conversation.transcript), latency_ms=earlier_ms)

    def whole_turn(self, request: Request, send: Callable[[Request], Turn]) -> Turn:
        """A server may pause a long turn. It goes on from a token, or from being sent what it has said."""
        pieces: list[Turn] = []
        for _ in range(1 + MAX_CONTINUATIONS):
            last = send(request)
            pieces.append(last)
            if last.ending != "unfinished":
                break
            said = [] if last.continuation else last.replay
            request = replace(request, later=[*request.later, *said], continuation=last.continuation)
        return replace(
            pieces[-1],
            text="".join(piece.text for piece in pieces),
            calls=tuple(call for piece in pieces for call in piece.calls),
            replay=self.wire.joined([message for piece in pieces for message in piece.replay]),
        )

    def reply(self, last: Turn, billed: Sequence[Turn], transcript: Sequence[Step] = ()) -> Reply:
        clean = self.wire.transport.redact
        reply = Reply(
            response=clean(last.text),
            finish=finish_of(last),
            reasoning=clean("\n\n".join(each.reasoning for each in billed if each.reasoning)),
            attempts=sum(each.attempts for each in billed),
            served_model=clean(last.served_model)[:200],
            request_id=clean(last.request_id)[:200],
            transcript=tuple(Step(step.role, clean(step.text)) for step in transcript),
        )
        return reply.billed(Tokens.sum(each.tokens for each in billed))


def _with_tokens(failure: NoReply, billed: Sequence[Turn]) -> NoReply:
    """The turns before a failure were paid for."""
    failure.tokens = Tokens.sum(each.tokens for each in billed)
    return failure


@dataclass
class _Conversation:
    """A model's turns and its tools' results. Each comes from the journal if it is there, and else goes into it."""

    model: Model
    loop: ToolLoop
    use: UseTool
    journal: Journal
    supervision: Supervision
    billed: list[Turn] = field(default_factory=list)
    transcript: list[Step] = field(default_factory=list)
    calls_made: int = 0

    def last_turn(self, item: Item) -> Turn:
        model = self.model
        toolkit = self.loop.toolkit
        request = Request(
            model.id, Prompt("", item.task + toolkit.instruction(item)), model.settings, model.system, toolkit.tools
        )
        for _ in range(self.loop.max_steps):
            turn = model.whole_turn(request, self._send)
            if not turn.calls or turn.ending != "stop":
                return turn
            if len(turn.calls) > MAX_CALLS_PER_TURN:
                break
            results = [ToolResult(call, self._result_of(call)) for call in turn.calls]
            self._transcribe(turn, results)
            request = replace(request, later=[*request.later, *turn.replay, *model.wire.result_messages(results)])
        return replace(turn, ending="length")

    def _send(self, request: Request) -> Turn:
        turn = self.journal.turns.popleft() if self.journal.turns else self._buy(request)
        self.billed.append(turn)
        return turn

    def _buy(self, request: Request) -> Turn:
        self.supervision.check()
        started = time.monotonic()
        turn = self.model.send(request)
        turn = replace(turn, latency_ms=round((time.monotonic() - started) * 1000))
        self.supervision.charge(request.prompt.text + str(request.later), self.model.reply(turn, [turn]))
        self.journal.add_turn(turn, self.model.wire.transport.redact)
        return turn

    def _result_of(self, call: ToolCall) -> str:
        self.calls_made += 1
        if self.journal.results:
            return self.journal.results.popleft()
        self.supervision.check()
        text = self._use_within_budget(call)
        self.journal.add_result(text, self.model.wire.transport.redact)
        return text

    def _use_within_budget(self, call: ToolCall) -> str:
        if self.loop.toolkit.max_queries is None:
            return self.use(call)
        left = self.loop.toolkit.max_queries - self.calls_made
        if left < 0:
            return f"Error: this query was not run. {ANSWER_NOW}"
        notice = f"{console.plural(left, 'query')} left." if left else ANSWER_NOW
        return f"{self.use(call)}\n[{notice}]"

    def _transcribe(self, turn: Turn, results: Sequence[ToolResult]) -> None:
        if turn.text:
            self.transcript.append(Step("model", turn.text))
        for result in results:
            call = f"{result.call.name} {jsontext.canonical(result.call.arguments).decode()}"
            self.transcript += [Step("call", call), Step("result", result.text)]
