"""Chat Completions, as llama.cpp, Ollama, vLLM and OpenRouter speak it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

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

_ENDINGS: dict[str, Ending] = {"length": "length", "content_filter": "refusal"}
_TEXT_FIELDS = ("content", "refusal", "reasoning_content", "reasoning")


class Chat(Wire):
    def encode(self, request: Request) -> tuple[str, JsonObject]:
        return "/chat/completions", present(
            model=request.model,
            messages=list(request.messages),
            max_tokens=request.settings.max_output_tokens,
            reasoning_effort=request.settings.effort,
            tools=[{"type": "function", "function": tool_json(tool, "parameters")} for tool in request.tools],
            stream=self.stream or None,
            stream_options={"include_usage": True} if self.stream else None,
        )

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        document: JsonObject = {}
        texts: dict[str, list[str]] = defaultdict(list)
        calls: dict[int, JsonObject] = {}
        details: list[JsonObject] = []
        finish = None
        for event in events:
            document.update(present(model=event.get("model"), usage=event.get("usage"), id=event.get("id")))
            for choice in event.get("choices") or []:
                delta = choice.get("delta") or {}
                finish = choice.get("finish_reason") or finish
                for name in _TEXT_FIELDS:
                    texts[name].append(_text(delta.get(name)))
                details += delta.get("reasoning_details") or []
                for fragment in delta.get("tool_calls") or []:
                    _add_fragment(calls, fragment)
        if finish is None:
            raise broken_stream()
        joined = {name: "".join(pieces) for name, pieces in texts.items()}
        message = present(**joined, tool_calls=list(calls.values()), reasoning_details=details)
        return {**document, "choices": [{"message": message, "finish_reason": finish}]}

    def read(self, document: JsonObject) -> Turn:
        return read_completion(document)

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        return [{"role": "tool", "tool_call_id": result.call.id, "content": result.text} for result in results]


def read_completion(document: JsonObject) -> Turn:
    choice = document["choices"][0]
    message = choice["message"]
    if choice.get("error") or choice.get("finish_reason") in ("error", "abort"):
        raise TemporaryFault("the server failed in mid-reply", str(choice.get("error") or ""))
    return Turn(
        text=_text(message.get("content")) or _text(message.get("refusal")),
        ending="refusal" if message.get("refusal") else _ENDINGS.get(choice.get("finish_reason"), "stop"),
        calls=tuple(
            ToolCall(str(call.get("id")), str(call["function"]["name"]), arguments_of(call["function"]["arguments"]))
            for call in message.get("tool_calls") or []
        ),
        replay=[{"role": "assistant", "content": None, **message}],
        input_tokens=tokens(document.get("usage"), "prompt_tokens"),
        output_tokens=tokens(document.get("usage"), "completion_tokens"),
        served_model=str(document.get("model") or ""),
        request_id=str(document.get("id") or ""),
    )


def _text(content: Any) -> str:
    """Some servers send typed parts, with the thinking among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content if isinstance(content, str) else ""


def _add_fragment(calls: dict[int, JsonObject], fragment: JsonObject) -> None:
    blank = {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
    call = calls.setdefault(fragment.get("index", len(calls)), blank)
    call["id"] = fragment.get("id") or call["id"]
    for name in ("name", "arguments"):
        call["function"][name] += (fragment.get("function") or {}).get(name) or ""
