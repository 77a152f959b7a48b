"""Chat Completions, as llama.cpp, Ollama, vLLM and OpenRouter speak it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.events import DONE
from benchcore.solvers.models.failures import failure_for
from benchcore.solvers.models.turn import Ending, Request, ToolResult, Turn
from benchcore.solvers.models.usage import openai_tokens
from benchcore.solvers.models.wire import Wire, arguments_of, broken_stream, present, texts_of, tool_json

# Servers that copy this format have added words of their own.
ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence"), "stop"),
    **dict.fromkeys(("length", "max_tokens", "model_length", "model_context_window_exceeded"), "length"),
    **dict.fromkeys(("content_filter", "refusal", "safety", "sensitive", "recitation"), "refusal"),
    **dict.fromkeys(("error", "abort", "aborted", "cancelled", "timeout", "network_error"), "fault"),
    "insufficient_system_resource": "fault",
}
_TEXT_FIELDS = ("content", "refusal", "reasoning_content", "reasoning")
_TEXTS_OF_A_DETAIL = ("text", "summary", "data")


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
        message = _StreamedMessage()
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

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        return [{"role": "tool", "tool_call_id": result.call.id, "content": result.text} for result in results]


def read_completion(document: JsonObject) -> Turn:
    choice = document["choices"][0]
    if choice.get("error"):
        raise failure_for(200, choice, "")
    message = choice["message"]
    name = str(choice.get("finish_reason") or "")
    return Turn(
        text=_text(message.get("content")) or _text(message.get("refusal")),
        ending="refusal" if message.get("refusal") else ENDINGS.get(name.lower(), "unknown"),
        ending_name=name,
        calls=tuple(
            ToolCall(str(call.get("id")), str(call["function"]["name"]), arguments_of(call["function"]["arguments"]))
            for call in message.get("tool_calls") or []
        ),
        replay=[{"role": "assistant", "content": None, **message}],
        tokens=openai_tokens(document.get("usage"), "prompt_tokens", "completion_tokens"),
        reasoning=_reasoning(message),
        is_split_by_a_parser=True,
        served_model=str(document.get("model") or ""),
        request_id=str(document.get("id") or ""),
    )


def _text(content: Any) -> str:
    """Some servers send typed parts, with the thinking among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content if isinstance(content, str) else ""


def _thinking_parts(content: Any) -> str:
    thoughts = [part.get("thinking") for part in content] if isinstance(content, list) else []
    return "".join(thought if isinstance(thought, str) else texts_of(thought) for thought in thoughts)


def _reasoning(message: JsonObject) -> str:
    """A server may send the same text under several names, so the first is taken."""
    details = message.get("reasoning_details")
    named = _text(message.get("reasoning_content")) or _text(message.get("reasoning"))
    return named or texts_of(details) or texts_of(details, "summary") or _thinking_parts(message.get("content"))


@dataclass
class _StreamedMessage:
    """The message that a stream's deltas add up to. It goes back to the server, which checks what it signed."""

    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    calls: list[JsonObject] = field(default_factory=list)
    calls_by_index: dict[object, JsonObject] = field(default_factory=dict)
    details: dict[tuple[object, object], JsonObject] = field(default_factory=dict)
    extras: JsonObject = field(default_factory=dict)

    def add(self, delta: JsonObject) -> None:
        for name in _TEXT_FIELDS:
            if delta.get(name) is not None:
                self.texts[name].append(_text(delta[name]))
        if thinking := _thinking_parts(delta.get("content")):
            self.texts["reasoning_content"].append(thinking)
        for fragment in delta.get("reasoning_details") or []:
            self._add_detail(fragment)
        for fragment in delta.get("tool_calls") or []:
            self._add_call(fragment)
        self.extras.update(present(extra_content=delta.get("extra_content")))

    def _add_detail(self, fragment: JsonObject) -> None:
        detail = self.details.setdefault((fragment.get("index", len(self.details)), fragment.get("type")), {})
        for name, value in fragment.items():
            if name in _TEXTS_OF_A_DETAIL:
                detail[name] = detail.get(name, "") + (value or "")
            elif value or name not in detail:
                detail[name] = value

    def _add_call(self, fragment: JsonObject) -> None:
        call = self.calls_by_index.get(fragment.get("index"))
        # Some servers give every call the same index, or none. A new id then shows where the next begins.
        if call is None or (call["id"] and fragment.get("id") not in (None, "", call["id"])):
            call = {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
            self.calls.append(call)
            self.calls_by_index[fragment.get("index")] = call
        call.update(present(id=fragment.get("id"), extra_content=fragment.get("extra_content")))
        piece = fragment.get("function") or {}
        function = call["function"]
        if piece.get("name") != function["name"]:
            function["name"] += piece.get("name") or ""
        function["arguments"] += piece.get("arguments") or ""

    def whole(self) -> JsonObject:
        texts = {name: "".join(pieces) for name, pieces in self.texts.items()}
        message = present(**texts, tool_calls=self.calls, reasoning_details=list(self.details.values()), **self.extras)
        # A server that sent this field may demand it back, even if it was empty.
        if "reasoning_content" in texts:
            message["reasoning_content"] = texts["reasoning_content"]
        return message
