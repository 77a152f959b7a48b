"""A loopback server that speaks the four wire formats, and rejects what the real APIs reject."""

import json
import re
import socket
import struct
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import fake_wires

from prbench.parcel.baselines import rules
from prbench.parcel.baselines.reading import read_packet

KEY = "sk-test-0123456789abcdef"
PROVIDERS = ("anthropic", "openai", "gemini", "local")


@dataclass
class Say:
    """A model's turn. `ending` is stop, length, refusal or paused; a call is a name and its arguments."""

    text: str = ""
    ending: str = "stop"
    calls: tuple = ()


@dataclass
class Fail:
    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A successful reply's body, byte for byte."""

    body: str
    kind: str = "text/event-stream"


@dataclass
class Request:
    provider: str
    model: str
    body: dict
    prompt: str
    results: list
    time: float
    headers: object = None

    @property
    def item(self):
        return re.search(r"(?:PACKET|TASK) ([\w-]+-\d+)", self.prompt)[1]


def solved(request):
    return Say(json.dumps(rules.solve(read_packet(request.prompt))))


class FakeApi(ThreadingHTTPServer):
    """`respond` gives a Say, a Fail, a Raw, or one of: reset, stall, broken, html."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond, self.requests, self.listings = solved, [], []
        self.models = {provider: [] for provider in PROVIDERS}
        self.down = set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # Clients get killed on purpose.

    @property
    def environment(self):
        return {
            "ANTHROPIC_BASE_URL": f"{self.url}/anthropic",
            "OPENAI_BASE_URL": f"{self.url}/openai/v1",
            "GOOGLE_GEMINI_BASE_URL": f"{self.url}/gemini",
            "LOCAL_BASE_URL": f"{self.url}/local/v1",
            **dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "LOCAL_API_KEY"), KEY),
        }


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send(self, status, data, kind="application/json", headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data.encode() if isinstance(data, str) else json.dumps(data).encode())

    def admit(self):
        _, provider, path = self.path.split("/", 2)
        wire = fake_wires.WIRES[provider]
        if provider in self.server.down:
            self.send(503, {"error": {"message": "down"}})
        elif not wire.is_authorised(self.headers, KEY):
            self.send(401, {"error": {"message": f"bad key: {dict(self.headers)}"}})
        else:
            return provider, wire, f"/{path}"
        return None, None, None

    def do_GET(self):
        provider, wire, path = self.admit()
        if provider:
            self.server.listings.append(provider)
            query = {name: values[0] for name, values in parse_qs(urlsplit(path).query).items()}
            found = urlsplit(path).path == wire.listing_path
            self.send(200 if found else 404, wire.listing(self.server.models[provider], query))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        provider, wire, path = self.admit()
        if not provider:
            return
        try:
            model, prompt, results, streams = wire.check(path, body)
        except (AssertionError, LookupError) as error:
            self.send(400, {"error": {"type": "invalid_request_error", "message": repr(error)}})
            return
        request = Request(provider, model, body, prompt, results, time.monotonic(), self.headers)
        self.server.requests.append(request)
        self.answer(wire, request, streams, self.server.respond(request))

    def answer(self, wire, request, streams, action):
        if isinstance(action, Fail):
            self.send(action.status, action.body or {"error": {"message": "failed"}}, headers=action.headers)
        elif isinstance(action, Raw):
            self.send(200, action.body, action.kind)
        elif action == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
        elif action == "stall":
            time.sleep(1)
        elif action == "html":
            self.send(200, "<html>Please sign in to the guest network</html>", "text/html")
        else:
            document = wire.document(solved(request) if action == "broken" else action, f"{request.model}-served")
            events = [f"data: {json.dumps(event)}\r\n\r\n" for event in wire.events(document)]
            text = ": hello\n\n" + "".join(events) if streams else json.dumps(document)
            kind = "text/event-stream" if streams else "application/json"
            self.send(200, text[: len(text) // 3] if action == "broken" else text, kind, wire.headers)
