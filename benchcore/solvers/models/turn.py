"""One request to a model and its reply, in no wire format's terms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from benchcore.base.tokens import NO_TOKENS, Tokens
from benchcore.schema import JsonObject, Tool, ToolCall
from benchcore.workspace.config import ModelConfig

Ending = Literal["stop", "length", "refusal", "calling", "overflow", "unfinished", "fault", "account", "unknown"]
"""`endings.py` says what each means."""


@dataclass(frozen=True)
class Prompt:
    """`shared` is the start of the text, which other items have too. It is worth caching, and may be empty."""

    shared: str
    own: str

    @property
    def text(self) -> str:
        return self.shared + self.own


@dataclass(frozen=True)
class Request:
    """`later` are the messages after the prompt. `continuation` is a token from a turn that ended unfinished.

    `avoid` names the optional features of the format that this server has turned down. A turn `may_be_blank` where
    the conversation will then ask the model again in other words.
    """

    model: str
    prompt: Prompt
    settings: ModelConfig
    system: str = ""
    tools: Sequence[Tool] = ()
    later: Sequence[JsonObject] = ()
    continuation: str = ""
    avoid: frozenset[str] = frozenset()
    may_be_blank: bool = False


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    text: str


@dataclass(frozen=True)
class Turn:
    """`replay` goes back into the conversation untouched, as signed thinking must.

    `ending_name` is the server's own word for the ending. A turn `is_split_by_a_parser` where a server tells reasoning
    from answer by searching the model's text, and so can take the answer for reasoning.
    """

    text: str
    ending: Ending
    calls: tuple[ToolCall, ...] = ()
    replay: Sequence[JsonObject] = ()
    tokens: Tokens = NO_TOKENS
    reasoning: str = ""
    ending_name: str = ""
    is_split_by_a_parser: bool = False
    served_model: str = ""
    request_id: str = ""
    continuation: str = ""
    attempts: int = 1
    latency_ms: int = 0
