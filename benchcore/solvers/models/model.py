"""A model behind an API: how one turn is bought from it, and how its turns become the reply that is stored."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Callable

from benchcore.base.no_reply import NoReply
from benchcore.base.tokens import Tokens
from benchcore.schema import Item, Reply, Step
from benchcore.scoring.extract import extract_answer
from benchcore.solvers.models.endings import finish_of
from benchcore.solvers.models.turn import Prompt, Request, Turn
from benchcore.solvers.models.wire import Wire
from benchcore.workspace.config import ModelConfig

MAX_CONTINUATIONS = 8


@dataclass(frozen=True)
class Model:
    """`has_called` is set once any tool call has arrived, which shows that the server can pass them on."""

    wire: Wire
    id: str
    settings: ModelConfig
    system: str
    answer_fields: frozenset[str]
    has_called: threading.Event = field(default_factory=threading.Event)

    def has_answer(self, text: str) -> bool:
        return extract_answer(text, self.answer_fields).answer is not None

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
            raise with_tokens(failure, billed) from None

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
            replay=[message for piece in pieces for message in piece.replay],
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


def with_tokens(failure: NoReply, billed: Sequence[Turn]) -> NoReply:
    """The turns before a failure were paid for."""
    failure.tokens = Tokens.sum(each.tokens for each in billed)
    return failure
