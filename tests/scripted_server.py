"""A loopback server that plays one of the scripts in cases/conversations/, and turns down what strict servers do.

A script's replies come in order, and the last is repeated. One with `until` is repeated for so many seconds, or until
the expected results have `reached` the server, the request has `changed`, or it `fits` the context.
"""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer

PROVIDERS = {"chat": "local", "anthropic": "anthropic", "gemini": "gemini", "responses": "openai"}


def chat_events(reply, sent, body):
    yield {"choices": [{"delta": {"role": "assistant", "content": reply["text"] or None}}]}
    for call in reply["calls"]:
        function = {name: call[name] for name in ("name", "arguments") if name in call}
        piece = {name: call[name] for name in ("index", "id") if name in call}
        yield {"choices": [{"delta": {"tool_calls": [{**piece, "function": function}]}}]}
    yield {"choices": [{"delta": {}, "finish_reason": reply["end"] or ("tool_calls" if reply["calls"] else "stop")}]}
    yield {"choices": [], "usage": {"prompt_tokens": sent, "completion_tokens": reply["tokens"]}}


def anthropic_events(reply, sent, body):
    yield {"type": "message_start", "message": {"usage": {"input_tokens": sent}}}
    blocks = [({"type": "text", "text": ""}, {"text": reply["text"]})] if reply["text"] else []
    for call in reply["calls"]:
        blocks.append(
            ({"type": "tool_use", "id": call["id"], "name": call["name"]}, {"partial_json": call["arguments"]})
        )
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
    reason = reply["end"] or ("tool_use" if reply["calls"] else "end_turn")
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": reply["tokens"]}}


def gemini_events(reply, sent, body):
    parts = [{"text": reply["text"]}]
    parts += [
        {"functionCall": {"name": call["name"], "args": json.loads(call["arguments"])}} for call in reply["calls"]
    ]
    yield {
        "candidates": [{"content": {"parts": parts}, "finishReason": reply["end"] or "STOP"}],
        "usageMetadata": {"promptTokenCount": sent, "candidatesTokenCount": reply["tokens"]},
    }


def responses_events(reply, sent, body):
    """The encrypted reasoning comes only on request, and only in its own event."""
    thought = {"type": "reasoning", "id": f"rs_{sent}", "summary": []}
    if "include" in body and not reply.get("withholds_reasoning"):
        yield {"type": "response.output_item.done", "item": {**thought, "encrypted_content": "sealed"}}
    output = [thought]
    if reply["text"]:
        output.append(
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply["text"]}]}
        )
    for call in reply["calls"]:
        output.append(
            {"type": "function_call", "call_id": call["id"], "name": call["name"], "arguments": call["arguments"]}
        )
    usage = {"input_tokens": sent, "output_tokens": reply["tokens"]}
    yield {"type": "response.completed", "response": {"status": "completed", "output": output, "usage": usage}}


EVENTS = {"chat": chat_events, "anthropic": anthropic_events, "gemini": gemini_events, "responses": responses_events}


def holds_an_object(text):
    try:
        return isinstance(json.loads(text), dict)
    except (TypeError, ValueError):
        return False


def faults_in(body):
    messages = body.get("messages") or body.get("contents") or body["input"]
    calls = [call for message in messages for call in message.get("tool_calls", [])]
    ids = [call.get("id") for call in calls]
    if not all(holds_an_object(call["function"]["arguments"]) for call in calls):
        yield "broken arguments"
    if not all(ids):
        yield "missing id"
    if len(set(ids)) < len(ids):
        yield "repeated id"
    if ids != [message["tool_call_id"] for message in messages if "tool_call_id" in message]:
        yield "unanswered call"
    for message in messages:
        content = message.get("content") or message.get("parts") or message.get("tool_calls")
        texts = [part["text"] for part in content if "text" in part] if isinstance(content, list) else []
        if ("role" in message and not content) or not all(map(str.strip, texts)):
            yield "blank message"
        if message.get("type") == "reasoning" and not message.get("encrypted_content"):
            yield "unstored reasoning"


class ScriptedServer(HTTPServer):
    def __init__(self, case, answer):
        super().__init__(("127.0.0.1", 0), Handler)
        self.case, self.answer, self.script = case, answer, list(case["script"])
        self.bodies, self.paid, self.began = [], 0, None
        self.awaited = set(case["expect"].get("reached", []))
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def most_tries(self):
        return max(Counter(self.bodies).values())

    def reply_to(self, text):
        self.bodies.append(text)
        fits = len(text) // 3 <= self.case.get("context", len(text))
        faults = {*faults_in(json.loads(text)), *([] if fits else ["too long"])}
        for fault, refusal in self.case.get("strict", {}).items():
            if fault in faults:
                return refusal or {"status": 400, "error": {"message": fault}}
        self.awaited = {result for result in self.awaited if result not in text}
        if self.began and self.script[1:] and self.is_over(self.script[0].get("until", 0), text, fits):
            self.script, self.began = self.script[1:], None
        self.began = self.began or (text, time.monotonic())
        return self.script[0]

    def is_over(self, until, text, fits):
        first_text, moment = self.began
        if isinstance(until, str):
            return {"reached": not self.awaited, "changed": text != first_text, "fits": fits}[until]
        return time.monotonic() >= moment + until

    def events(self, reply, text):
        if "events" in reply:
            return reply["events"]
        self.paid += 1
        reply = {
            "calls": [],
            "end": None,
            "tokens": 40,
            **reply,
            "text": reply.get("text", "").replace("ANSWER", self.answer),
        }
        sent = min(len(text) // 3, self.case.get("context", len(text)))
        return EVENTS[self.case.get("api", "chat")](reply, sent, json.loads(text))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        reply = self.server.reply_to(text)
        self.send_response_only(reply.get("status", 200))
        self.send_header("Content-Type", "application/json" if "status" in reply else "text/event-stream")
        self.end_headers()
        if "status" in reply:
            self.wfile.write(json.dumps({"error": reply["error"]}).encode())
            return
        for event in self.server.events(reply, text):
            self.wfile.write((event if isinstance(event, str) else f"data: {json.dumps(event)}\n\n").encode())
