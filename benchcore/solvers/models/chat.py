"""Chat Completions, as llama.cpp, Ollama, vLLM and OpenRouter speak it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.chat_stream import StreamedMessage, text_of, thinking_in
from benchcore.solvers.models.events import DONE
from benchcore.solvers.models.failures import failure_for
from benchcore.solvers.models.turn import Ending, Request, ToolResult, Turn
from benchcore.solvers.models.usage import openai_tokens
from benchcore.solvers.models.wire import (
    Wire,
    arguments_text,
    broken_stream,
    present,
    texts_of,
    tool_json,
)
from benchcore.solvers.tool_arguments import arguments_of

# Servers that copy this format have added words of their own.
ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("stop", "eos", "eos_token", "end_turn", "stop_sequence"), "stop"),
    **dict.fromkeys(("tool_calls", "function_call", "malformed_function_call"), "calling"),
    **dict.fromkeys(("length", "max_tokens", "model_length", "model_context_window_exceeded"), "length"),
    **dict.fromkeys(("content_filter", "refusal", "safety", "sensitive", "recitation"), "refusal"),
    **dict.fromkeys(("error", "abort", "aborted", "cancelled", "timeout", "network_error"), "fault"),
    "insufficient_system_resource": "fault",
}


class Chat(Wire):
    """A server that caches finds the start that prompts share by itself."""

    optional_features: ClassVar[Mapping[str, str]] = {
        "stream_options": "stream_options|include_usage",
        "max_tokens": r"(?i)(?=.*max_tokens)(?=.*(unsupported|not supported|deprecated|unrecognized))",
    }

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        cap_name = "max_completion_tokens" if "max_tokens" in request.avoid else "max_tokens"
        asks_for_usage = self.stream and "stream_options" not in request.avoid
        system = [{"role": "system", "content": request.system}] if request.system else []
        return "/chat/completions", present(
            model=request.model,
            messages=[*system, {"role": "user", "content": request.prompt.text}, *request.later],
            temperature=request.settings.temperature,
            **{cap_name: request.settings.max_output_tokens},
            reasoning_effort=request.settings.effort,
            tools=[{"type": "function", "function": tool_json(tool, "parameters")} for tool in request.tools],
            stream=self.stream or None,
            stream_options={"include_usage": True} if asks_for_usage else None,
        )

    def ends_the_reply(self, event: JsonObject) -> bool:
        return any(choice.get("finish_reason") for choice in event.get("choices") or [])

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        document: JsonObject = {}
        last: JsonObject = {}
        message = StreamedMessage()
        is_closed = False
        for event in events:
            document.update(present(model=event.get("model"), usage=event.get("usage"), id=event.get("id")))
            # Some servers name no ending. Their closing events show that nothing is missing.
            is_closed = event is DONE or bool(event.get("usage") and not event.get("choices"))
            for choice in event.get("choices") or []:
                last.update(present(finish_reason=choice.get("finish_reason"), error=choice.get("error")))
                message.add(choice.get("delta") or {})
        if not last and not is_closed:
            raise broken_stream()
        return {**document, "choices": [{**last, "message": message.whole()}]}

    def read(self, document: JsonObject) -> Turn:
        return read_completion(document)

    def model_messages(self, turn: Turn) -> list[JsonObject]:
        message = turn.replay[-1]
        calls = [
            {
                **sent,
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": arguments_text(call, sent["function"].get("arguments"))},
            }
            for sent, call in zip(message["tool_calls"], turn.calls)
        ]
        return [{**message, "tool_calls": calls}]

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        return [{"role": "tool", "tool_call_id": result.call.id, "content": result.text} for result in results]


def read_completion(document: JsonObject) -> Turn:
    choice = document["choices"][0]
    if choice.get("error"):
        raise failure_for(200, choice, "")
    message = choice["message"]
    name = str(choice.get("finish_reason") or "")
    return Turn(
        text=text_of(message.get("content")) or text_of(message.get("refusal")),
        ending="refusal" if message.get("refusal") else ENDINGS.get(name.lower(), "unknown"),
        ending_name=name,
        calls=tuple(map(_tool_call, message.get("tool_calls") or [])),
        replay=[{"role": "assistant", "content": None, **message}],
        tokens=openai_tokens(document.get("usage"), "prompt_tokens", "completion_tokens"),
        reasoning=_reasoning(message),
        is_split_by_a_parser=True,
        served_model=str(document.get("model") or ""),
        request_id=str(document.get("id") or ""),
    )


def _tool_call(call: JsonObject) -> ToolCall:
    function = call["function"]
    return ToolCall(str(call.get("id") or ""), str(function["name"]), arguments_of(function.get("arguments")))


def _reasoning(message: JsonObject) -> str:
    """A server may send the same text under several names, so the first is taken."""
    details = message.get("reasoning_details")
    named = text_of(message.get("reasoning_content")) or text_of(message.get("reasoning"))
    return named or texts_of(details) or texts_of(details, "summary") or thinking_in(message.get("content"))
