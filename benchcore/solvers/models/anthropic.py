"""Anthropic's Messages API."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.wire import (
    Ending,
    Request,
    ToolResult,
    Turn,
    Wire,
    arguments_of,
    broken_stream,
    present,
    tokens,
    tool_json,
)

API_VERSION = "2026-10-21"
_LISTING = "/v1/models?limit=1000"
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
    "pause_turn": "unfinished",
}


class Anthropic(Wire):
    # The API demands a cap, and thinking counts against it.
    default_output_cap = 32_000

    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return {**Wire.headers(key), "anthropic-version": API_VERSION}

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        return "/v1/messages", present(
            model=request.model,
            max_tokens=request.settings.max_output_tokens,
            messages=list(request.messages),
            output_config=present(effort=request.settings.effort),
            tools=[tool_json(tool, "input_schema") for tool in request.tools],
            stream=self.stream or None,
        )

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
        usage = document.get("usage")
        reason = str(document.get("stop_reason"))
        if reason == "schema_enforcement_failed":
            raise TemporaryFault("the server discarded its reply")
        return Turn(
            text="".join(block["text"] for block in content if block["type"] == "text"),
            ending=_ENDINGS.get(reason, "stop"),
            calls=tuple(
                ToolCall(str(block["id"]), str(block["name"]), arguments_of(block.get("input")))
                for block in content
                if block["type"] == "tool_use"
            ),
            replay=[{"role": "assistant", "content": content}],
            input_tokens=tokens(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),
            output_tokens=tokens(usage, "output_tokens"),
            served_model=str(document.get("model") or ""),
            request_id=str(document.get("id") or ""),
        )

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        blocks = [{"type": "tool_result", "tool_use_id": result.call.id, "content": result.text} for result in results]
        return [{"role": "user", "content": blocks}]

    def list_models(self) -> list[str]:
        def read(page: JsonObject) -> tuple[list[str], str | None]:
            following = f"{_LISTING}&after_id={quote(page['last_id'], safe='')}" if page.get("has_more") else None
            return [str(model["id"]) for model in page["data"]], following

        return self.pages(_LISTING, read)
