"""OpenAI's Responses API."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from benchcore.base import files
from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import REFUSAL_CODES, failure_for
from benchcore.solvers.models.turn import Ending, Request, ToolResult, Turn
from benchcore.solvers.models.usage import openai_tokens
from benchcore.solvers.models.wire import (
    CACHING,
    SEALED_REASONING,
    Wire,
    arguments_text,
    broken_stream,
    present,
    texts_of,
    tool_json,
)
from benchcore.solvers.tool_arguments import arguments_of

_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
_BREAKPOINT = "breakpoint"
_CACHE_KEY_LENGTH = 32
# By the code of a response's error, else by the reason why it is incomplete, else by its status.
ENDINGS: dict[str, Ending] = {
    "completed": "stop",
    "incomplete": "length",
    "max_output_tokens": "length",
    "max_tokens": "length",
    "max_messages": "length",
    "content_filter": "refusal",
    **dict.fromkeys(REFUSAL_CODES, "refusal"),
    "reasoning_deadline_exceeded": "fault",
    "failed": "fault",
    "cancelled": "fault",
    "queued": "fault",
    "in_progress": "fault",
}


class Responses(Wire):
    bills_cache_writes = True
    optional_features: ClassVar[Mapping[str, str]] = {
        _BREAKPOINT: "prompt_cache_(breakpoint|options)",
        CACHING: "prompt_cache",
        SEALED_REASONING: r"(?i)\binclude\b|encrypted.content",
    }

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        prompt = request.prompt
        caches = CACHING not in request.avoid
        # Newer models cache only up to a breakpoint, and set their own at the end, which no other item shares.
        marks_the_shared = caches and bool(prompt.shared) and _BREAKPOINT not in request.avoid
        content: str | list[JsonObject] = prompt.text
        if marks_the_shared:
            shared = {"type": "input_text", "text": prompt.shared, "prompt_cache_breakpoint": {"mode": "explicit"}}
            content = [shared, {"type": "input_text", "text": prompt.own}]
        repeated = prompt.text if request.tools else prompt.shared
        needs_its_reasoning = request.tools and SEALED_REASONING not in request.avoid
        return "/responses", present(
            model=request.model,
            input=[{"role": "user", "content": content}, *request.later],
            instructions=request.system,
            temperature=request.settings.temperature,
            max_output_tokens=request.settings.max_output_tokens,
            reasoning=present(effort=request.settings.effort),
            tools=[{"type": "function", **tool_json(tool, "parameters"), "strict": False} for tool in request.tools],
            prompt_cache_key=_cache_key(request.system + repeated) if caches and repeated else None,
            prompt_cache_options={"mode": "explicit"} if marks_the_shared else None,
            store=False,  # Else the provider keeps holdout prompts for a month.
            include=["reasoning.encrypted_content"] if needs_its_reasoning else None,
            stream=self.stream or None,
        )

    def ends_the_reply(self, event: JsonObject) -> bool:
        return event.get("type") in _LAST_EVENTS

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        items = []
        for event in events:
            if event.get("type") == "response.output_item.done":
                items.append(event["item"])
            elif self.ends_the_reply(event):
                # The last event may repeat the reasoning without its encrypted content.
                finished = {item.get("id"): item for item in items if item.get("encrypted_content")}
                output = [finished.get(item.get("id") or "", item) for item in event["response"].get("output") or items]
                return {**event["response"], "output": output}
        raise broken_stream()

    def read(self, document: JsonObject) -> Turn:
        return read_response(document)

    def model_messages(self, turn: Turn) -> list[JsonObject]:
        """Nothing is stored, so reasoning that came as a bare id is left out, with the ids that refer to it."""
        items = [dict(item) for item in turn.replay if not _is_bare_reasoning(item)]
        if len(items) < len(turn.replay):
            for item in items:
                if item["type"] != "reasoning":
                    item.pop("id", None)
        for item, call in zip((item for item in items if item["type"] == "function_call"), turn.calls):
            item.update(call_id=call.id, arguments=arguments_text(call, item.get("arguments")))
        return items

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        return [{"type": "function_call_output", "call_id": each.call.id, "output": each.text} for each in results]


def _is_bare_reasoning(item: JsonObject) -> bool:
    return item["type"] == "reasoning" and not (item.get("encrypted_content") or item.get("content"))


def _cache_key(repeated_text: str) -> str:
    """Requests with one key go to the machine that has their start in its cache."""
    return files.sha256(repeated_text.encode("utf-8", "replace"))[:_CACHE_KEY_LENGTH]


def _ending_name(document: JsonObject) -> str:
    error = document.get("error")
    if error and not (isinstance(error, dict) and error.get("code") in REFUSAL_CODES):
        failure = failure_for(200, document, "")
        failure.may_be_billed |= bool(document.get("output"))
        raise failure
    reason = (document.get("incomplete_details") or {}).get("reason")
    return str((error or {}).get("code") or reason or document.get("status") or "")


def read_response(document: JsonObject) -> Turn:
    name = _ending_name(document)
    output = document.get("output") or []
    thoughts = [item for item in output if item["type"] == "reasoning"]
    messages = [item for item in output if item["type"] == "message"]
    final = [message for message in messages if message.get("phase") != "commentary"]
    parts = [part for message in final for part in message["content"]]
    refusal = "".join(part["refusal"] for part in parts if part["type"] == "refusal")
    return Turn(
        text="".join(part["text"] for part in parts if part["type"] == "output_text") or refusal,
        ending="refusal" if refusal else ENDINGS.get(name, "unknown"),
        ending_name=name,
        reasoning="\n\n".join(
            filter(None, (texts_of(item.get("content") or item.get("summary")) for item in thoughts))
        ),
        calls=tuple(
            ToolCall(str(item.get("call_id") or ""), str(item["name"]), arguments_of(item.get("arguments")))
            for item in output
            if item["type"] == "function_call"
        ),
        replay=output,
        tokens=openai_tokens(document.get("usage"), "input_tokens", "output_tokens"),
        served_model=str(document.get("model") or ""),
        request_id=str(document.get("id") or ""),
    )
