"""Google's generateContent API."""

from __future__ import annotations

import os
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

_REFUSALS = "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII ESCALATION PUP_LIMITED_DISABLED MODEL_ARMOR"
_ENDINGS: dict[str, Ending] = {
    "MAX_TOKENS": "length",
    "TOO_MANY_TOOL_CALLS": "length",
    "CONTINUATION": "unfinished",
    **dict.fromkeys(_REFUSALS.split(), "refusal"),
}


def _models_path() -> str:
    # New models tend to appear on v1beta first.
    version = os.environ.get("GOOGLE_GENAI_API_VERSION", "").strip() or "v1beta"
    return f"/{quote(version, safe='')}/models"


class Gemini(Wire):
    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return present(**{"x-goog-api-key": key})

    def user_message(self, text: str) -> JsonObject:
        return {"role": "user", "parts": [{"text": text}]}

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        method = "streamGenerateContent?alt=sse" if self.stream else "generateContent"
        thinking = present(thinkingLevel=(request.settings.effort or "").upper())
        functions = [tool_json(tool, "parametersJsonSchema") for tool in request.tools]
        model = quote(request.model.removeprefix("models/"), safe="")
        return f"{_models_path()}/{model}:{method}", present(
            contents=list(request.messages),
            generationConfig=present(maxOutputTokens=request.settings.max_output_tokens, thinkingConfig=thinking),
            tools=[{"functionDeclarations": functions}] if functions else None,
            continuationToken=request.continuation,
        )

    def assemble(self, events: Iterator[JsonObject]) -> JsonObject:
        document: JsonObject = {}
        candidate: JsonObject = {}
        parts: list[JsonObject] = []
        for event in events:
            document.update(present(**event))
            for piece in (event.get("candidates") or [])[:1]:
                candidate.update(present(**piece))
                parts += (piece.get("content") or {}).get("parts") or []
        if not candidate.get("finishReason") and not _is_blocked(document):
            raise broken_stream()
        return {**document, "candidates": [{**candidate, "content": {"parts": parts}}]}

    def read(self, document: JsonObject) -> Turn:
        candidate = (document.get("candidates") or [{}])[0]
        usage = document.get("usageMetadata")
        if not candidate and not _is_blocked(document):
            raise TemporaryFault("a reply without a candidate")
        parts = (candidate.get("content") or {}).get("parts") or []
        calls = [part["functionCall"] for part in parts if part.get("functionCall")]
        return Turn(
            text="".join(part.get("text") or "" for part in parts if not part.get("thought")),
            ending="refusal" if _is_blocked(document) else _ENDINGS.get(str(candidate.get("finishReason")), "stop"),
            calls=tuple(map(_tool_call, calls)),
            replay=[{"role": "model", "parts": parts}],
            input_tokens=tokens(usage, "promptTokenCount", "toolUsePromptTokenCount"),
            output_tokens=tokens(usage, "candidatesTokenCount", "thoughtsTokenCount"),
            served_model=str(document.get("modelVersion") or ""),
            request_id=str(document.get("responseId") or ""),
            continuation=str(candidate.get("continuationToken") or ""),
        )

    def joined(self, replay: Sequence[JsonObject]) -> list[JsonObject]:
        return [{"role": "model", "parts": [part for message in replay for part in message["parts"]]}]

    def result_messages(self, results: Sequence[ToolResult]) -> list[JsonObject]:
        answers = [present(id=each.call.id, name=each.call.name, response={"output": each.text}) for each in results]
        return [{"role": "user", "parts": [{"functionResponse": answer} for answer in answers]}]

    def list_models(self) -> list[str]:
        first = f"{_models_path()}?pageSize=1000"

        def read(page: JsonObject) -> tuple[list[str], str | None]:
            names = [
                str(model["name"]).removeprefix("models/")
                for model in page.get("models") or []
                if "generateContent" in model.get("supportedGenerationMethods", ["generateContent"])
            ]
            token = page.get("nextPageToken")
            return names, f"{first}&pageToken={quote(token, safe='')}" if token else None

        return self.pages(first, read)


def _tool_call(call: JsonObject) -> ToolCall:
    return ToolCall(str(call.get("id") or ""), str(call["name"]), arguments_of(call.get("args")))


def _is_blocked(document: JsonObject) -> bool:
    return bool((document.get("promptFeedback") or {}).get("blockReason"))
