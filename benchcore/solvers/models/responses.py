"""OpenAI's Responses API."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import TemporaryFault, failure_for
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

_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class Responses(Wire):
    def encode(self, request: Request) -> tuple[str, JsonObject]:
        return "/responses", present(
            model=request.model,
            input=list(request.messages),
            max_output_tokens=request.settings.max_output_tokens,
            reasoning=present(effort=request.settings.effort),
            tools=[{"type": "function", **tool_json(tool, "parameters"), "strict": False} for tool in request.tools],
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

    def send(self, request: Request) -> Turn:
        turn = super().send(request)
        cap = request.settings.max_output_tokens
        # llama.cpp calls a reply completed even where the cap has cut it off.
        if turn.ending == "stop" and cap and turn.output_tokens >= cap:
            return replace(turn, ending="length")
        return turn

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
