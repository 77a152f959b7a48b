"""A reply's body as JSON objects: one for a plain reply, or one for each server-sent event."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any

from benchcore.base import jsontext
from benchcore.base.errors import BenchError
from benchcore.schema import JsonObject
from benchcore.solvers.models.failures import TemporaryFault, failure_for

MAX_ERROR_BYTES = 64 * 1024
# Stands for the `[DONE]` with which some servers close a stream.
DONE: JsonObject = {"type": "done"}


def read_events(chunks: Iterator[bytes], *, streamed: bool) -> Iterator[JsonObject]:
    if not streamed:
        yield _event(b"".join(chunks))
        return
    data: list[bytes] = []
    # A blank line ends an event. Some servers leave out the last one.
    for line in chain(_lines(chunks), [b""]):
        if line.startswith(b"data:"):
            data.append(line.removeprefix(b"data:").strip())
        elif data and not line.strip():
            if data == [b"[DONE]"]:
                yield DONE
                return
            yield _event(b"\n".join(data))
            data = []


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
