"""A reply's body as JSON objects: one for a plain reply, or one for each server-sent event."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any

from benchcore.base import jsontext
from benchcore.base.errors import BenchError
from benchcore.base.no_reply import NoReply
from benchcore.schema import JsonObject
from benchcore.solvers.models.failures import TemporaryFault, failure_for

MAX_ERROR_BYTES = 64 * 1024
# Stands for the `[DONE]` with which some servers close a stream.
DONE: JsonObject = {"type": "done"}
# The events that a server sends before the model has written anything.
_OPENING_EVENTS = ("ping", "response.created", "response.queued", "response.in_progress")
_OTHER_LINES_OF_AN_EVENT = (b":", b"event:", b"id:", b"retry:")


def read_events(chunks: Iterator[bytes], *, streamed: bool) -> Iterator[JsonObject]:
    if not streamed:
        yield _event(b"".join(chunks))
        return
    has_begun = False
    for data in _data_of_events(chunks):
        if data == b"[DONE]":
            yield DONE
            return
        try:
            event = _event(data)
        except NoReply as failure:
            failure.may_be_billed |= has_begun
            raise
        has_begun = has_begun or event.get("type") not in _OPENING_EVENTS
        yield event


def _data_of_events(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Some servers end a stream with an error in plain JSON, outside any event. That counts as one more."""
    data: list[bytes] = []
    outside: list[bytes] = []
    # A blank line ends an event. Some servers leave out the last one.
    for line in chain(_lines(chunks), [b""]):
        if line.startswith(b"data:"):
            data.append(line.removeprefix(b"data:").strip())
        elif line.strip() and not line.startswith(_OTHER_LINES_OF_AN_EVENT):
            outside.append(line)
        elif data and not line.strip():
            yield b"\n".join(data)
            data = []
    rest = b"\n".join(outside).strip().removeprefix(b"[").removesuffix(b"]")
    if isinstance(parsed(rest), dict):
        yield rest


def _lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    unfinished: list[bytes] = []
    for chunk in chunks:
        unfinished.append(chunk)
        if b"\n" in chunk:
            *lines, rest = b"".join(unfinished).split(b"\n")
            unfinished = [rest]
            yield from lines
    yield b"".join(unfinished)


def parsed(body: bytes) -> Any:
    """None for what is not JSON."""
    try:
        return jsontext.parse(body.decode("utf-8-sig", "replace"), "reply")
    except BenchError:
        return None


def _event(body: bytes) -> JsonObject:
    event = parsed(body)
    if not isinstance(event, dict):
        raise TemporaryFault("a reply that is not JSON", body[:MAX_ERROR_BYTES].decode("utf-8", "replace"))
    # A whole response has its usage beside its error, and so is left to its wire.
    if (event.get("error") and "output" not in event) or event.get("type") == "error":
        raise failure_for(200, event, "")
    return event
