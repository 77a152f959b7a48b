"""A loopback model that bills input by each vendor's documented rules for prompt caching.

A token is four characters. What a call writes to the cache can be read only by calls that arrive after it is answered.
Time is simulated: a conversation's turns are a `Pace` apart, and an entry lives five minutes from its last use.
"""

from __future__ import annotations

import hashlib
import json
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate

from benchcore.schema import JsonObject

CHARACTERS_PER_TOKEN = 4
LATENCY_SECONDS = 0.02
LIFETIME_SECONDS = 300
# The shortest prefix that is cached, in tokens, by model.
MINIMUMS = {"claude-sonnet-5": 1024, "claude-haiku-4-5": 4096, "gpt-5.5": 1024, "gpt-5.6": 1024, "gemini-3.5": 4096}
# An automatic cache keeps prefixes in steps of this many characters.
_AUTOMATIC_STEP = 128 * CHARACTERS_PER_TOKEN
_ANTHROPIC_LOOKBACK_BLOCKS = 20
Calls = Sequence[tuple[str, JsonObject]]
_ANSWER = '{"series": []}'


@dataclass(frozen=True)
class Prefixes:
    """The whole input, and the lengths of its prefixes that a call may read from the cache and that it writes."""

    text: str
    readable: Sequence[int]
    written: Sequence[int]


@dataclass(frozen=True)
class Pace:
    """How the model goes through a conversation."""

    turns: int
    calls_per_turn: int
    seconds_per_turn: int


@dataclass(frozen=True)
class Billed:
    input: int
    read: int
    written: int


def _blocks(messages: Sequence[JsonObject]) -> Iterator[JsonObject]:
    for message in messages:
        content = message.get("content") or message.get("parts") or [message]
        yield from [{"text": content}] if isinstance(content, str) else content


def _prefixes(model: str, body: JsonObject) -> Prefixes:
    blocks = list(_blocks(body.get("messages") or body.get("input") or body["contents"]))
    # A mark is no part of the text that it marks.
    texts = [block.get("text") or json.dumps({**block, "cache_control": None}, sort_keys=True) for block in blocks]
    tools = json.dumps(body["tools"]) if "tools" in body else ""
    text = tools + "".join(texts)
    ends = [len(tools) + end for end in accumulate(map(len, texts))]
    if model.startswith("claude"):
        marks = [index for index, block in enumerate(blocks) if "cache_control" in block]
        marks += [len(blocks) - 1] if "cache_control" in body else []
        readable = [end for mark in marks for end in ends[: mark + 1][-_ANTHROPIC_LOOKBACK_BLOCKS:]]
        return Prefixes(text, readable, [ends[mark] for mark in marks])
    if model == "gpt-5.6":
        explicit = [end for end, block in zip(ends, blocks) if "prompt_cache_breakpoint" in block]
        if body.get("prompt_cache_options", {}).get("mode") == "explicit":
            return Prefixes(text, explicit, explicit)
        return Prefixes(text, ends, [*explicit, ends[-1]])
    steps = range(_AUTOMATIC_STEP, len(text) + 1, _AUTOMATIC_STEP)
    return Prefixes(text, steps, steps)


class CachingServer(ThreadingHTTPServer):
    """With tools, its model makes `calls` in turn at its `pace`, and answers in the last turn."""

    daemon_threads = True

    def __init__(self, calls: Calls, pace: Pace) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls = calls
        self.pace = pace
        self._expiry: dict[bytes, int] = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def environment(self) -> dict[str, str]:
        url = f"http://127.0.0.1:{self.server_port}"
        addresses = dict.fromkeys(("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), url)
        return {**addresses, **dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOGLE_API_KEY"), "none")}

    def bill(self, model: str, body: JsonObject, now: int) -> Billed:
        prefixes = _prefixes(model, body)
        shortest = MINIMUMS[model] * CHARACTERS_PER_TOKEN

        def key(length: int) -> bytes:
            return hashlib.sha256(f"{model} {prefixes.text[:length]}".encode()).digest()

        read = max((length for length in prefixes.readable if self._expiry.get(key(length), -1) > now), default=0)
        time.sleep(LATENCY_SECONDS)
        written = [length for length in prefixes.written if length >= shortest]
        self._expiry.update(dict.fromkeys(map(key, [read, *written]), now + LIFETIME_SECONDS))
        writing_is_free = model in ("gpt-5.5", "gemini-3.5")
        paid_writes = 0 if writing_is_free else max([read, *written]) - read
        return Billed(*(length // CHARACTERS_PER_TOKEN for length in (len(prefixes.text), read, paid_writes)))


class _Handler(BaseHTTPRequestHandler):
    server: CachingServer

    def log_message(self, *_: object) -> None:
        pass

    def do_POST(self) -> None:
        raw = self.rfile.read(int(self.headers["Content-Length"])).decode()
        body = json.loads(raw)
        model = body.get("model") or self.path.rpartition("/")[2].partition(":")[0]
        if model == "gpt-5.5" and "prompt_cache_options" in body:
            self._send(400, {"error": {"message": "Unknown parameter: prompt_cache_options"}})
            return
        pace = self.server.pace
        made = sum(map(raw.count, ('"tool_result"', '"function_call_output"', '"functionResponse"')))
        turn = made // pace.calls_per_turn
        calls = self.server.calls[made:][: pace.calls_per_turn] if "tools" in body and turn < pace.turns - 1 else ()
        document = {"claude": _message, "gpt": _response, "gemini": _content}[model.partition("-")[0]]
        self._send(200, document(self.server.bill(model, body, turn * pace.seconds_per_turn), calls))

    def _send(self, status: int, document: JsonObject) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


def _message(billed: Billed, calls: Calls) -> JsonObject:
    blocks: list[JsonObject] = [{"type": "tool_use", "id": "", "name": name, "input": given} for name, given in calls]
    usage = {
        "input_tokens": billed.input - billed.read - billed.written,
        "cache_read_input_tokens": billed.read,
        "cache_creation_input_tokens": billed.written,
    }
    return {"content": blocks or [{"type": "text", "text": _ANSWER}], "stop_reason": "end_turn", "usage": usage}


def _response(billed: Billed, calls: Calls) -> JsonObject:
    answer = {"type": "message", "content": [{"type": "output_text", "text": _ANSWER}]}
    items = [{"type": "function_call", "name": name, "arguments": json.dumps(given)} for name, given in calls]
    details = {"cached_tokens": billed.read, "cache_write_tokens": billed.written}
    usage = {"input_tokens": billed.input, "input_tokens_details": details}
    return {"status": "completed", "output": items or [answer], "usage": usage}


def _content(billed: Billed, calls: Calls) -> JsonObject:
    parts: list[JsonObject] = [{"functionCall": {"name": name, "args": given}} for name, given in calls]
    usage = {"promptTokenCount": billed.input, "cachedContentTokenCount": billed.read}
    return {
        "candidates": [{"content": {"parts": parts or [{"text": _ANSWER}]}, "finishReason": "STOP"}],
        "usageMetadata": usage,
    }
