"""Anthropic's Messages API."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar
from urllib.parse import quote

from benchcore.base.tokens import Tokens
from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.turn import Ending, Request, ToolResult, Turn
from benchcore.solvers.models.usage import count
from benchcore.solvers.models.wire import CACHING, Wire, broken_stream, present, texts_of, tool_json
from benchcore.solvers.tool_arguments import arguments_of

API_VERSION = "2026-10-21"
# The newest version of the API takes no sampling settings, and this one does.
VERSION_WITH_SAMPLING = "2023-06-01"
_NEWEST_VERSION = "newest version"
_LISTING = "/v1/models?limit=1000"
_CACHE_MARK = {"type": "ephemeral"}
ENDINGS: dict[str, Ending] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "tool_use": "calling",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
    "pause_turn": "unfinished",
    "schema_enforcement_failed": "fault",
}


class Anthropic(Wire):
    # The API demands a cap, and thinking counts against it.
    default_output_cap = 32_000
    takes_a_thinking_budget = True
    bills_cache_writes = True
    optional_features: ClassVar[Mapping[str, str]] = {
        CACHING: "cache_control",
        _NEWEST_VERSION: "temperature|top_p|top_k",
    }

    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return {**Wire.headers(key), "anthropic-version": API_VERSION}

    def own_headers(self, request: Request) -> dict[str, str]:
        return {"anthropic-version": VERSION_WITH_SAMPLING} if _NEWEST_VERSION in request.avoid else {}

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        settings = request.settings
        prompt = request.prompt
        caches = CACHING not in request.avoid
        content: str | list[JsonObject] = prompt.text
        if caches and prompt.shared:
            shared = {"type": "text", "text": prompt.shared, "cache_control": _CACHE_MARK}
            content = [shared, {"type": "text", "text": prompt.own}]
        messages = [{"role": "user", "content": content}, *request.later]
        return "/v1/messages", present(
            model=request.model,
            max_tokens=settings.max_output_tokens,
            messages=_with_last_turn_marked(messages) if caches and request.tools else messages,
            system=request.system,
            temperature=settings.temperature,
            output_config=present(effort=settings.effort),
            thinking=_thinking(settings.thinking_budget),
            tools=[tool_json(tool, "input_schema") for tool in request.tools],
            # Here it marks the end of the conversation so far. Writing costs extra, so a lone prompt is not marked.
            cache_control=_CACHE_MARK if caches and request.tools else None,
            stream=self.stream or None,
        )

    def ends_the_reply(self, event: JsonObject) -> bool:
        return event.get("type") == "message_delta" and bool(event["delta"].get("stop_reason"))

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        message: JsonObject = {}
        blocks: dict[int, JsonObject] = {}
        pieces: dict[tuple[int, str], list[str]] = defaultdict(list)
        for event in events:
            kind = event.get("type")
            if kind == "message_start":
                message = event["message"]
            elif kind == "content_block_start":
                blocks[event["index"]] = event["content_block"]
            elif kind == "content_block_delta":
                for name in event["delta"].keys() & {"text", "thinking", "signature", "partial_json"}:
                    pieces[event["index"], name].append(event["delta"][name])
            elif kind == "message_delta":
                usage = {**(message.get("usage") or {}), **present(**event.get("usage") or {})}
                message.update(event["delta"], usage=usage)
            elif kind == "message_stop":
                break
        if not message.get("stop_reason"):
            raise broken_stream()
        for (index, name), texts in pieces.items():
            if name == "partial_json":
                blocks[index]["input"] = arguments_of("".join(texts))
            else:
                blocks[index][name] = (blocks[index].get(name) or "") + "".join(texts)
        return {**message, "content": [blocks[index] for index in sorted(blocks)]}

    def read(self, document: JsonObject) -> Turn:
        content = document["content"]
        reason = str(document.get("stop_reason") or "")
        return Turn(
            text="".join(block["text"] for block in content if block["type"] == "text"),
            ending=ENDINGS.get(reason, "unknown"),
            ending_name=reason,
            reasoning=texts_of(content, "thinking"),
            calls=tuple(
                ToolCall(str(block.get("id") or ""), str(block["name"]), arguments_of(block.get("input")))
                for block in content
                if block["type"] == "tool_use"
            ),
            replay=[{"role": "assistant", "content": content}],
            tokens=_tokens(document.get("usage")),
            served_model=str(document.get("model") or ""),
            request_id=str(document.get("id") or ""),
        )

    def model_messages(self, turn: Turn) -> list[JsonObject]:
        calls = iter(turn.calls)

        def mended(block: JsonObject) -> JsonObject:
            if block["type"] != "tool_use":
                return block
            call = next(calls)
            return {**block, "id": call.id, "input": call.arguments}

        blocks = [block for message in turn.replay for block in message["content"]]
        kept = [mended(block) for block in blocks if block["type"] != "text" or block["text"].strip()]
        return [{"role": "assistant", "content": kept}]

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        blocks = [{"type": "tool_result", "tool_use_id": result.call.id, "content": result.text} for result in results]
        return [{"role": "user", "content": blocks}]

    def list_models(self) -> list[str]:
        def read(page: JsonObject) -> tuple[list[str], str | None]:
            following = f"{_LISTING}&after_id={quote(page['last_id'], safe='')}" if page.get("has_more") else None
            return [str(model["id"]) for model in page["data"]], following

        return self.pages(_LISTING, read)


def _with_last_turn_marked(messages: Sequence[JsonObject]) -> list[JsonObject]:
    """Mark where the request before this one ended, which is what the cache holds.

    The server looks for that only within 20 blocks of a mark, and one turn can add more.
    """
    marked = list(messages)
    for position in [index for index, message in enumerate(messages) if message["role"] == "user"][-2:-1]:
        content = messages[position]["content"]
        *others, last = [{"type": "text", "text": content}] if isinstance(content, str) else content
        marked[position] = {"role": "user", "content": [*others, {**last, "cache_control": _CACHE_MARK}]}
    return marked


def _thinking(budget: int | None) -> JsonObject | None:
    if budget is None:
        return None
    return {"type": "enabled", "budget_tokens": budget} if budget else {"type": "disabled"}


def _tokens(usage: object) -> Tokens:
    """This API counts what its cache read and wrote apart from the input."""
    cache_read = count(usage, "cache_read_input_tokens")
    cache_write = count(usage, "cache_creation_input_tokens")
    output = count(usage, "output_tokens")
    return Tokens(
        input_tokens=count(usage, "input_tokens") + cache_read + cache_write,
        output_tokens=output,
        reasoning_tokens=min(output, count(usage, "output_tokens_details", "thinking_tokens")),
        cache_read_tokens=cache_read,
        cache_write_tokens=cache_write,
    )
