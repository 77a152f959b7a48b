"""What every wire format provides. To add one:

1. Write a subclass of `Wire`, in a file of its own beside `chat.py`.
2. Add its name to `Api` in `workspace/config.py`, and enter it in `WIRES` and `BUILT_IN` in `providers.py`.
3. Write its server side in `tests/fake_wires.py`, and name its provider and address in `tests/fake_api.py`. The
   contract in `tests/benchcore/solvers/test_wires.py` then covers it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Callable, Literal

from benchcore.base import jsontext
from benchcore.base.errors import BenchError, NoReply
from benchcore.schema import JsonObject, Tool, ToolCall
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.transport import Response, Transport
from benchcore.workspace.config import ModelConfig

Ending = Literal["stop", "length", "refusal", "unfinished"]
MAX_PAGES = 200
MAX_TOKEN_COUNT = 10**9


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    text: str


@dataclass(frozen=True)
class Request:
    """One request. `continuation` is a token from a turn that ended unfinished."""

    model: str
    messages: Sequence[JsonObject]
    settings: ModelConfig
    tools: Sequence[Tool] = ()
    continuation: str = ""


@dataclass(frozen=True)
class Turn:
    """One reply. `replay` goes back into the conversation untouched, as signed thinking must."""

    text: str
    ending: Ending
    calls: tuple[ToolCall, ...]
    replay: Sequence[JsonObject]
    input_tokens: int
    output_tokens: int
    served_model: str
    request_id: str = ""
    continuation: str = ""
    attempts: int = 1
    latency_ms: int = 0


class Wire(ABC):
    default_output_cap: int | None = None

    def __init__(self, transport: Transport, stream: bool) -> None:
        self.transport = transport
        self.stream = stream

    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def user_message(self, text: str) -> JsonObject:
        return {"role": "user", "content": text}

    @abstractmethod
    def encode(self, request: Request) -> tuple[str, JsonObject]:
        """The path and the body."""

    @abstractmethod
    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        """The document that the stream would have been, had it come whole."""

    @abstractmethod
    def read(self, document: JsonObject) -> Turn: ...

    def joined(self, replay: Sequence[JsonObject]) -> list[JsonObject]:
        """The pieces of a turn that was paused, as the conversation must hold them."""
        return list(replay)

    @abstractmethod
    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]: ...

    def list_models(self) -> list[str]:
        return self.pages("/models", lambda page: ([str(model["id"]) for model in page["data"]], None))

    def send(self, request: Request) -> Turn:
        def read(response: Response) -> Turn:
            document = self.assemble(response.events) if response.streamed else next(response.events)
            turn = self.read(document)
            return replace(turn, request_id=response.request_id or turn.request_id)

        path, body = self.encode(request)
        turn, attempts = self.transport.call(path, body, read)
        return replace(turn, attempts=attempts)

    def pages(self, first: str, read: Callable[[JsonObject], tuple[list[str], str | None]]) -> list[str]:
        """Follow a listing to its end. `read` gives a page's model ids and the next page's path."""
        models: list[str] = []
        path: str | None = first
        for _ in range(MAX_PAGES):
            if path is None:
                return models
            page, _ = self.transport.call(path, None, lambda response: read(next(response.events)))
            found, path = page
            models += found
        raise NoReply("the model list never ends")


def broken_stream() -> TemporaryFault:
    return TemporaryFault("the stream ended before the reply did")


def present(**fields: Any) -> JsonObject:
    """The fields that have a value: APIs reject nulls and empty lists."""
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def tool_json(tool: Tool, schema_field: str) -> JsonObject:
    """The formats differ only in what they call the schema of the parameters."""
    return {"name": tool.name, "description": tool.description, schema_field: tool.parameters}


def tokens(usage: Any, *names: str) -> int:
    """The sum of the named counts. One that is absent or absurd counts as none."""
    counts = [(usage or {}).get(name) for name in names]
    return sum(count for count in counts if type(count) is int and 0 < count < MAX_TOKEN_COUNT)


def arguments_of(text: Any) -> JsonObject:
    """A tool call's arguments. Broken ones become empty, and the tool then tells the model so."""
    try:
        arguments = jsontext.parse(text, "arguments") if isinstance(text, str) else text
        jsontext.canonical(arguments)
    except (BenchError, ValueError):
        return {}
    return arguments if isinstance(arguments, dict) else {}
