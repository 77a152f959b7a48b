"""Google's generateContent API."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from benchcore.base.tokens import Tokens
from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.failures import TemporaryFault
from benchcore.solvers.models.turn import Ending, Request, ToolResult, Turn
from benchcore.solvers.models.usage import count
from benchcore.solvers.models.wire import Wire, broken_stream, present, texts_of, tool_json
from benchcore.solvers.tool_arguments import arguments_of

ENDINGS: dict[str, Ending] = {
    "STOP": "stop",
    "MALFORMED_FUNCTION_CALL": "calling",
    "UNEXPECTED_TOOL_CALL": "calling",
    "MAX_TOKENS": "length",
    "TOO_MANY_TOOL_CALLS": "length",
    "SAFETY": "refusal",
    "RECITATION": "refusal",
    "LANGUAGE": "refusal",
    "BLOCKLIST": "refusal",
    "PROHIBITED_CONTENT": "refusal",
    "SPII": "refusal",
    "ESCALATION": "refusal",
    "MODEL_ARMOR": "refusal",
    "CONTINUATION": "unfinished",
    "OTHER": "fault",
    "MALFORMED_RESPONSE": "fault",
    "MISSING_THOUGHT_SIGNATURE": "fault",
    "PUP_LIMITED_DISABLED": "account",
}


def _models_path() -> str:
    # New models tend to appear on v1beta first. The vendor's SDK lets `beta` stand for it.
    version = os.environ.get("GOOGLE_GENAI_API_VERSION", "").strip()
    return f"/{quote('v1beta' if version in ('', 'beta') else version, safe='')}/models"


class Gemini(Wire):
    """The server caches the start of a prompt by itself."""

    takes_a_thinking_budget = True
    needs_call_ids = False

    @staticmethod
    def headers(key: str) -> dict[str, str]:
        return present(**{"x-goog-api-key": key})

    def encode(self, request: Request) -> tuple[str, JsonObject]:
        method = "streamGenerateContent?alt=sse" if self.stream else "generateContent"
        thinking = present(
            thinkingLevel=(request.settings.effort or "").upper(), thinkingBudget=request.settings.thinking_budget
        )
        functions = [tool_json(tool, "parametersJsonSchema") for tool in request.tools]
        model = quote(request.model.removeprefix("models/"), safe="")
        return f"{_models_path()}/{model}:{method}", present(
            contents=[{"role": "user", "parts": [{"text": request.prompt.text}]}, *request.later],
            systemInstruction={"parts": [{"text": request.system}]} if request.system else None,
            generationConfig=present(
                maxOutputTokens=request.settings.max_output_tokens,
                temperature=request.settings.temperature,
                thinkingConfig=thinking,
            ),
            tools=[{"functionDeclarations": functions}] if functions else None,
            continuationToken=request.continuation,
        )

    def ends_the_reply(self, event: JsonObject) -> bool:
        return any(candidate.get("finishReason") for candidate in event.get("candidates") or [])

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
        reason = str(candidate.get("finishReason") or "")
        if not candidate and not _is_blocked(document):
            raise TemporaryFault("a reply without a candidate")
        parts = (candidate.get("content") or {}).get("parts") or []
        calls = [part["functionCall"] for part in parts if part.get("functionCall")]
        return Turn(
            text="".join(part.get("text") or "" for part in parts if not part.get("thought")),
            ending="refusal" if _is_blocked(document) else ENDINGS.get(reason, "unknown"),
            ending_name=reason,
            reasoning=texts_of([part for part in parts if part.get("thought")]),
            calls=tuple(map(_tool_call, calls)),
            replay=[{"role": "model", "parts": parts}],
            tokens=_tokens(document.get("usageMetadata")),
            served_model=str(document.get("modelVersion") or ""),
            request_id=str(document.get("responseId") or ""),
            continuation=str(candidate.get("continuationToken") or ""),
        )

    def model_messages(self, turn: Turn) -> list[JsonObject]:
        """A stream may end with a part of no text. One that carries a signature has to stay."""
        parts = [part for message in turn.replay for part in message["parts"]]
        return [{"role": "model", "parts": [part for part in parts if set(part) != {"text"} or part["text"].strip()]}]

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


def _tokens(usage: object) -> Tokens:
    """This API counts thoughts apart from the output."""
    prompt = count(usage, "promptTokenCount")
    thoughts = count(usage, "thoughtsTokenCount")
    return Tokens(
        input_tokens=prompt + count(usage, "toolUsePromptTokenCount"),
        output_tokens=count(usage, "candidatesTokenCount") + thoughts,
        reasoning_tokens=thoughts,
        cache_read_tokens=min(prompt, count(usage, "cachedContentTokenCount")),
    )


def _tool_call(call: JsonObject) -> ToolCall:
    return ToolCall(str(call.get("id") or ""), str(call["name"]), arguments_of(call.get("args")))


def _is_blocked(document: JsonObject) -> bool:
    return bool((document.get("promptFeedback") or {}).get("blockReason"))
