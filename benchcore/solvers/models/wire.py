"""What every wire format provides. To add one:

1. Write a subclass of `Wire`, in a file of its own beside `chat.py`, with its table of endings.
2. Add its name to `Api` in `workspace/config.py`, and enter it in `WIRES` and `BUILT_IN` in `providers.py`.
3. Write its server side in `tests/fake_wires.py`, and name its provider and address in `tests/fake_api.py`. The
   contract in `tests/benchcore/solvers/test_wires.py` then covers it.
"""

from __future__ import annotations

import http.client
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Callable, ClassVar

from benchcore.base.no_reply import NoReply, Rejected
from benchcore.schema import JsonObject, Tool, ToolCall
from benchcore.solvers.models import endings
from benchcore.solvers.models.failures import Refused, TemporaryFault, TooLong, UnreadableCall
from benchcore.solvers.models.transport import Response, Transport
from benchcore.solvers.models.turn import Request, ToolResult, Turn

MAX_PAGES = 200
CACHING = "caching"
SEALED_REASONING = "sealed reasoning"


class Wire(ABC):
    default_output_cap: int | None = None
    takes_a_thinking_budget = False
    needs_call_ids = True
    bills_cache_writes = False
    optional_features: ClassVar[Mapping[str, str]] = {}
    """What a request can do without, and not change its meaning. Each has the words in which a server turns it down."""

    def __init__(self, transport: Transport, stream: bool) -> None:
        self.transport = transport
        self.stream = stream
        self._avoided: frozenset[str] = frozenset()
        self._has_replied = False

    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def own_headers(self, request: Request) -> dict[str, str]:
        """Those in which this request differs from the others."""
        return {}

    @abstractmethod
    def encode(self, request: Request) -> tuple[str, JsonObject]:
        """The path and the body."""

    @abstractmethod
    def ends_the_reply(self, event: JsonObject) -> bool:
        """True of the event after which nothing but usage is to come."""

    @abstractmethod
    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        """The document that the stream would have been, had it come whole."""

    @abstractmethod
    def read(self, document: JsonObject) -> Turn: ...

    @abstractmethod
    def model_messages(self, turn: Turn) -> list[JsonObject]:
        """The turn's `replay` as a server takes it: with its `calls`' ids and arguments, and nothing blank."""

    @abstractmethod
    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]: ...

    def list_models(self) -> list[str]:
        return self.pages("/models", lambda page: ([str(model["id"]) for model in page["data"]], None))

    def send(self, request: Request, answer_fields: frozenset[str]) -> Turn:
        """Where a server turns down an optional feature, the request goes again without it, as do all later ones."""
        request = replace(request, avoid=self._avoided)
        while True:
            try:
                turn = self._send_once(request, answer_fields)
            except (TooLong, UnreadableCall):
                raise
            except Rejected as rejection:
                plainer = self._plainer(request, rejection)
                if plainer is None:
                    raise
                request = plainer
            else:
                self._avoided |= request.avoid
                self._has_replied = True
                return turn

    def _plainer(self, request: Request, rejection: Rejected) -> Request | None:
        suspects = [name for name, words in self.optional_features.items() if re.search(words, rejection.detail)]
        # Not every server says what it dislikes. Until one has replied, these are suspected in any case.
        if not self._has_replied and rejection.brief != endings.ONLY_REASONING:
            suspects += [CACHING, SEALED_REASONING]
        for feature in suspects:
            plainer = replace(request, avoid=request.avoid | {feature})
            if (self.encode(plainer), self.own_headers(plainer)) != (self.encode(request), self.own_headers(request)):
                return plainer
        return None

    def _send_once(self, request: Request, answer_fields: frozenset[str]) -> Turn:
        def read(response: Response) -> Turn:
            document = self.assemble(self._whole(response.events)) if response.streamed else next(response.events)
            turn = endings.as_the_models(self.read(document), answer_fields, request)
            return replace(turn, request_id=response.request_id or turn.request_id)

        path, body = self.encode(request)
        try:
            turn, attempts = self.transport.call(
                path, with_fields(body, request.settings.set), read, self.own_headers(request)
            )
        except Refused as refusal:
            return Turn(refusal.detail, "refusal")
        return replace(turn, attempts=attempts)

    def _whole(self, events: Iterator[JsonObject]) -> Iterator[JsonObject]:
        """A reply that has arrived is kept, whatever happens to the connection after it."""
        has_ended = False
        try:
            for event in events:
                has_ended = has_ended or self.ends_the_reply(event)
                yield event
        except (NoReply, OSError, http.client.HTTPException):
            if not has_ended:
                raise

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


def with_fields(body: JsonObject, fields: JsonObject) -> JsonObject:
    """A dotted name reaches into an object, and objects are merged. Null takes a field out."""
    merged = dict(body)
    for path, value in fields.items():
        name, _, rest = path.partition(".")
        inner = {rest: value} if rest else value
        if isinstance(inner, dict) and isinstance(merged.get(name), dict):
            merged[name] = with_fields(merged[name], inner)
        elif rest:
            merged[name] = with_fields({}, inner)
        elif value is None:
            merged.pop(name, None)
        else:
            merged[name] = value
    return merged


def tool_json(tool: Tool, schema_field: str) -> JsonObject:
    """The formats differ only in what they call the schema of the parameters."""
    return {"name": tool.name, "description": tool.description, schema_field: tool.parameters}


def texts_of(parts: Any, field: str = "text") -> str:
    """That field of each part that has it, joined. It is for reasoning, whose odd shape must not cost a reply."""
    found = [part.get(field) for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []
    return "".join(text for text in found if isinstance(text, str))


def arguments_text(call: ToolCall, as_sent: Any) -> str:
    """The model's own text where any server can read it, since a cache knows only that."""
    try:
        if json.loads(as_sent) == call.arguments:
            return str(as_sent)
    except (TypeError, ValueError, RecursionError):
        pass
    return json.dumps(call.arguments)
