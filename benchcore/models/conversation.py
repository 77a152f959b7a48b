"""One item's exchange with a model, from the prompt to the reply that is stored."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.config import ModelConfig
from benchcore.models.wire import Ask, Wire
from benchcore.schema import Item, Reply


@dataclass(frozen=True)
class Model:
    wire: Wire
    id: str
    settings: ModelConfig

    def answer(self, item: Item) -> Reply:
        turn = self.wire.send(Ask(self.id, [self.wire.user_message(item.prompt)], self.settings))
        clean = self.wire.transport.redact
        return Reply(
            response=clean(turn.text),
            finish="length" if turn.ending == "unfinished" else turn.ending,
            input_tokens=turn.input_tokens,
            output_tokens=turn.output_tokens,
            attempts=turn.attempts,
            served_model=clean(turn.served_model)[:200],
            request_id=clean(turn.request_id)[:200],
        )
