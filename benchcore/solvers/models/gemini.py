"""Google's generateContent API."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import TemporaryFault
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

_REFUSALS = "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII ESCALATION PUP_LIMITED_DISABLED MODEL_ARMOR"
_ENDINGS: dict[str, Ending] = {
    "MAX_TOKENS": "length",
    "TOO_MANY_TOOL_CALLS": "length",
    "CONTINUATION": "unfinished",
    **dict.fromkeys(_REFUSALS.split(), "refusal"),
}


def _models_path() -> str:
    # New models tend to appear on v1beta first.
    return f"/{quote(os.environ.get('GOOGLE_GENAI_API_VERSION', '').strip() or 'v1beta', safe='')}/models"


class Gemini(Wire):
    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return present(**{"x-goog-api-key": key})

    def user_message(self, text: str) -> JsonObject:
        return {"role": "user", "parts": [{"text": text}]}

    def request(self, ask: Ask) -> tuple[str, JsonObject]:
        method = "streamGenerateContent?alt=sse" if self.stream else "generateContent"
        thinking = present(thinkingLevel=(ask.settings.effort or "").upper())
        functions = [
            {"name": t.name, "description": t.description, "parametersJsonSchema": t.parameters} for t in ask.tools
        ]
        return f"{_models_path()}/{quote(ask.model.removeprefix('models/'), safe='')}:{method}", present(
            contents=list(ask.messages),
            generationConfig=present(maxOutputTokens=ask.settings.max_output_tokens, thinkingConfig=thinking),
            tools=[{"functionDeclarations": functions}] if functions else None,
            continuationToken=ask.continuation,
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
        candidate, usage = (document.get("candidates") or [{}])[0], document.get("usageMetadata")
        if not candidate and not _is_blocked(document):
            raise TemporaryFault("a reply without a candidate")
        parts = (candidate.get("content") or {}).get("parts") or []
        calls = [part["functionCall"] for part in parts if part.get("functionCall")]
        return Turn(
            text="".join(part.get("text") or "" for part in parts if not part.get("thought")),
            ending="refusal" if _is_blocked(document) else _ENDINGS.get(str(candidate.get("finishReason")), "stop"),
            calls=tuple(ToolCall(str(c.get("id") or ""), str(c["name"]), arguments_of(c.get("args"))) for c in calls),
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


def _is_blocked(document: JsonObject) -> bool:
    return bool((document.get("promptFeedback") or {}).get("blockReason"))
