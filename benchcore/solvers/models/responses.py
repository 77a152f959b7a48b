"""OpenAI's Responses API."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import TemporaryFault, failure_for
from benchcore.solvers.models.wire import (
    Ask,
    Ending,
    ToolResult,
    Turn,
    Wire,
    arguments_of,
    broken_stream,
    present,
    tokens,
)

_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class Responses(Wire):
    def request(self, ask: Ask) -> tuple[str, JsonObject]:
        return "/responses", present(
            model=ask.model,
            input=list(ask.messages),
            max_output_tokens=ask.settings.max_output_tokens,
            reasoning=present(effort=ask.settings.effort),
            tools=[{"type": "function", **vars(tool), "strict": False} for tool in ask.tools],
            store=False,  # Else the provider keeps holdout prompts for a month.
            stream=self.stream or None,
        )

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        items = []
        for event in events:
            if event.get("type") == "response.output_item.done":
                items.append(event["item"])
            elif event.get("type") in _LAST_EVENTS:
                return {**event["response"], "output": event["response"].get("output") or items}
        raise broken_stream()

    def read(self, document: JsonObject) -> Turn:
        return read_response(document)

    def send(self, ask: Ask) -> Turn:
        turn, cap = super().send(ask), ask.settings.max_output_tokens
        # llama.cpp calls a reply completed even where the cap has cut it off.
        return replace(turn, ending="length") if cap and turn.output_tokens >= cap and turn.ending == "stop" else turn

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        return [{"type": "function_call_output", "call_id": each.call.id, "output": each.text} for each in results]


def read_response(document: JsonObject) -> Turn:
    if document.get("error"):
        raise failure_for(200, document, "")
    if document.get("status") in ("failed", "cancelled", "queued", "in_progress"):
        raise TemporaryFault(f"the response is {document['status']}")
    output = document["output"]
    messages = [item for item in output if item["type"] == "message"]
    final = [message for message in messages if message.get("phase") != "commentary"]
    parts = [part for message in final for part in message["content"]]
    refusal = "".join(part["refusal"] for part in parts if part["type"] == "refusal")
    ending: Ending = "length" if document.get("status") == "incomplete" else "stop"
    if refusal or (document.get("incomplete_details") or {}).get("reason") == "content_filter":
        ending = "refusal"
    return Turn(
        text="".join(part["text"] for part in parts if part["type"] == "output_text") or refusal,
        ending=ending,
        calls=tuple(
            ToolCall(str(item["call_id"]), str(item["name"]), arguments_of(item.get("arguments")))
            for item in output
            if item["type"] == "function_call"
        ),
        replay=output,
        input_tokens=tokens(document.get("usage"), "input_tokens"),
        output_tokens=tokens(document.get("usage"), "output_tokens"),
        served_model=str(document.get("model") or ""),
        request_id=str(document.get("id") or ""),
    )
