"""The server's side of each wire format. `check` asserts what the real API demands of a request."""

import json
import re

THOUGHT = 'Perhaps {"estimate_usd": 1}'
SIGNATURE = "signed-thinking"
PAGE = 2
SAMPLING = {"temperature", "metadata"}


def halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def joined(content):
    """A prompt comes in parts where its start is marked for the cache."""
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


class Chat:
    listing_path, headers = "/v1/models", (("x-request-id", "req-1"),)

    def is_authorised(self, headers, key):
        return headers["Authorization"] == f"Bearer {key}"

    def listing(self, models, query):
        return {"data": [{"id": model} for model in models]}

    def check(self, path, body):
        assert path == "/v1/chat/completions"
        optional = {"max_tokens", "max_completion_tokens", "tool_choice", *SAMPLING}
        assert set(body) <= {"model", "messages", "reasoning_effort", "tools", "stream", "stream_options", *optional}
        assert all(
            set(tool["function"]) - {"strict"} == {"name", "description", "parameters"}
            for tool in body.get("tools", [])
        )
        calls = [call["id"] for message in body["messages"] for call in message.get("tool_calls", [])]
        results = [message for message in body["messages"] if message["role"] == "tool"]
        assert calls == [result["tool_call_id"] for result in results]
        prompt = next(message["content"] for message in body["messages"] if message["role"] == "user")
        return body["model"], prompt, [r["content"] for r in results], body.get("stream")

    def document(self, say, model):
        message = {"role": "assistant", "content": say.text or None, "reasoning_content": THOUGHT}
        message["tool_calls"] = [
            {
                "index": index,
                "id": f"c{index}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)},
            }
            for index, (name, arguments) in enumerate(say.calls)
        ]
        choice = {
            "index": 0,
            "message": message,
            "finish_reason": {"refusal": "content_filter"}.get(say.ending, say.ending),
        }
        usage = {"prompt_tokens": 100, "completion_tokens": 30, "total_tokens": 130}
        return {"model": model, "choices": [choice], "usage": usage}

    def events(self, document):
        choice = document["choices"][0]
        deltas = [{"reasoning_content": THOUGHT}, *({"content": t} for t in halves(choice["message"]["content"] or ""))]
        for call in choice["message"]["tool_calls"]:
            first, second = halves(call["function"]["arguments"])
            deltas.append({"tool_calls": [{**call, "function": {**call["function"], "arguments": first}}]})
            deltas.append({"tool_calls": [{"index": call["index"], "function": {"arguments": second}}]})
        yield from ({"model": document["model"], "choices": [{"delta": delta}]} for delta in deltas)
        yield {"choices": [{"delta": {}, "finish_reason": choice["finish_reason"]}]}
        yield {"choices": [], "usage": document["usage"]}


class Responses(Chat):
    def check(self, path, body):
        assert path == "/v1/responses" and body["store"] is False
        optional = {"prompt_cache_key", "prompt_cache_options", "instructions", "include", *SAMPLING}
        assert set(body) <= {"model", "input", "max_output_tokens", "reasoning", "tools", "store", "stream", *optional}
        assert all(tool["type"] == "function" and tool["name"] and "strict" in tool for tool in body.get("tools", []))
        calls, results, thoughts = (
            [item for item in body["input"] if item.get("type") == kind]
            for kind in ("function_call", "function_call_output", "reasoning")
        )
        assert [call["call_id"] for call in calls] == [result["call_id"] for result in results]
        assert not calls or thoughts[0]["encrypted_content"] == SIGNATURE
        return body["model"], joined(body["input"][0]["content"]), [r["output"] for r in results], body.get("stream")

    def document(self, say, model):
        part = (
            {"type": "refusal", "refusal": say.text}
            if say.ending == "refusal"
            else {"type": "output_text", "text": say.text}
        )
        output = [
            {"type": "reasoning", "encrypted_content": SIGNATURE, "summary": [{"text": THOUGHT}]},
            {"type": "message", "phase": "commentary", "content": [{"type": "output_text", "text": THOUGHT}]},
            *([{"type": "message", "phase": "final_answer", "content": [part]}] if say.text else []),
        ]
        for index, (name, arguments) in enumerate(say.calls):
            output.append(
                {"type": "function_call", "call_id": f"c{index}", "name": name, "arguments": json.dumps(arguments)}
            )
        status = "incomplete" if say.ending == "length" else "completed"
        usage = {"input_tokens": 100, "output_tokens": 30, "output_tokens_details": {"reasoning_tokens": 20}}
        return {"model": model, "status": status, "error": None, "output": output, "usage": usage}

    def events(self, document):
        yield from ({"type": "response.output_item.done", "item": item} for item in document["output"])
        yield {"type": f"response.{document['status']}", "response": document}


class Anthropic(Chat):
    headers = (("request-id", "req-1"),)

    def is_authorised(self, headers, key):
        return super().is_authorised(headers, key) and headers["anthropic-version"] in ("2026-10-21", "2023-06-01")

    def listing(self, models, query):
        start = models.index(query["after_id"]) + 1 if "after_id" in query else 0
        page = models[start : start + PAGE]
        return {**super().listing(page, query), "has_more": start + PAGE < len(models), "last_id": [None, *page][-1]}

    def check(self, path, body):
        assert path == "/v1/messages" and body["max_tokens"] > 0
        optional = {"output_config", "thinking", "cache_control", "system", *SAMPLING}
        assert set(body) <= {"model", "max_tokens", "messages", "tools", "stream", *optional}
        assert all(set(tool) == {"name", "description", "input_schema"} for tool in body.get("tools", []))
        turns = [message["content"] for message in body["messages"] if message["role"] == "assistant"]
        assert all(turn[0] == {"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE} for turn in turns)
        blocks = [block for message in body["messages"][1:] for block in message["content"]]
        results = [block for block in blocks if block["type"] == "tool_result"]
        assert [block["id"] for block in blocks if block["type"] == "tool_use"] == [r["tool_use_id"] for r in results]
        prompt = joined(body["messages"][0]["content"])
        return body["model"], prompt, [r["content"] for r in results], body.get("stream")

    def document(self, say, model):
        content = [{"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}]
        content += [{"type": "text", "text": say.text}] if say.text else []
        content += [{"type": "tool_use", "id": f"c{i}", "name": n, "input": a} for i, (n, a) in enumerate(say.calls)]
        reason = {"stop": "end_turn", "length": "max_tokens", "paused": "pause_turn"}.get(say.ending, say.ending)
        usage = {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 30}
        return {"model": model, "content": content, "stop_reason": reason, "usage": usage}

    def events(self, document):
        opening = {**document, "content": [], "stop_reason": None, "usage": {**document["usage"], "output_tokens": 1}}
        yield {"type": "message_start", "message": opening}
        for index, block in enumerate(document["content"]):
            streamed = {name: block[name] for name in ("text", "thinking", "signature") if name in block}
            start = {**block, **dict.fromkeys(streamed, ""), **({"input": {}} if "input" in block else {})}
            yield {"type": "content_block_start", "index": index, "content_block": start}
            for name, text in (streamed or {"partial_json": json.dumps(block["input"])}).items():
                yield from ({"type": "content_block_delta", "index": index, "delta": {name: t}} for t in halves(text))
        usage = {"input_tokens": None, "output_tokens": 30}
        yield {"type": "message_delta", "delta": {"stop_reason": document["stop_reason"]}, "usage": usage}
        yield {"type": "message_stop"}


class Gemini:
    listing_path, headers = "/v1beta/models", ()

    def is_authorised(self, headers, key):
        return headers["x-goog-api-key"] == key

    def listing(self, models, query):
        start = int(query.get("pageToken", 0))
        page = [
            {"name": f"models/{m}", "supportedGenerationMethods": ["generateContent"]} for m in models[start:][:PAGE]
        ]
        page.append({"name": "models/aqa", "supportedGenerationMethods": ["generateAnswer"]})
        return {"models": page, **({"nextPageToken": str(start + PAGE)} if start + PAGE < len(models) else {})}

    def check(self, path, body):
        route = re.fullmatch(r"/v1beta/models/([^/:]+):(generateContent|streamGenerateContent\?alt=sse)", path)
        optional = {"systemInstruction", "metadata"}
        assert route and set(body) <= {"contents", "generationConfig", "tools", "continuationToken", *optional}
        assert body["contents"][-1]["role"] == "user"
        assert body.get("generationConfig", {}).get("thinkingConfig", {}).get("thinkingLevel", "LOW").isupper()
        parts = [part for content in body["contents"] for part in content["parts"]]
        calls = [part for part in parts if "functionCall" in part]
        results = [part["functionResponse"] for part in parts if "functionResponse" in part]
        assert all(call["thoughtSignature"] == SIGNATURE for call in calls)
        assert [call["functionCall"]["id"] for call in calls] == [result["id"] for result in results]
        return route[1], parts[0]["text"], [result["response"]["output"] for result in results], "sse" in path

    def document(self, say, model):
        parts = [{"text": THOUGHT, "thought": True}, *({"text": text} for text in halves(say.text) if text)]
        for index, (name, arguments) in enumerate(say.calls):
            parts.append(
                {"functionCall": {"id": f"c{index}", "name": name, "args": arguments}, "thoughtSignature": SIGNATURE}
            )
        reason = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY", "paused": "CONTINUATION"}[say.ending]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": reason}
        candidate.update({"continuationToken": "go-on"} if say.ending == "paused" else {})
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 10, "thoughtsTokenCount": 20}
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": model, "responseId": "req-1"}

    def events(self, document):
        candidate = dict(document["candidates"][0])
        yield from ({"candidates": [{"content": {"parts": [part]}}]} for part in candidate.pop("content")["parts"])
        yield {**document, "candidates": [candidate]}


WIRES = {"anthropic": Anthropic(), "openai": Responses(), "gemini": Gemini(), "local": Chat()}
