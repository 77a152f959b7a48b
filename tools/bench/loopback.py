"""A slow model on loopback, and the bare client that a run is measured against. Both run as programs."""

from __future__ import annotations

import json
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

LATENCY_SECONDS, IN_FLIGHT = 0.2, 32
_ANSWER = '{"estimate_usd": 200000, "p10_usd": 180000, "p90_usd": 220000, "excluded_comps": [], "flags": []}'
_REPLY = json.dumps({"choices": [{"message": {"content": _ANSWER}, "finish_reason": "stop"}]}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(LATENCY_SECONDS)
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n" + _REPLY)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


def _bare_client(url: str, items: str) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(line: bytes) -> object:
        body = {"model": "m", "messages": [{"role": "user", "content": json.loads(line)["prompt"]}]}
        with opener.open(f"{url}/chat/completions", json.dumps(body).encode()) as reply:
            return json.load(reply)

    with ThreadPoolExecutor(IN_FLIGHT) as pool:
        list(pool.map(ask, Path(items).read_bytes().splitlines()))


if __name__ == "__main__":
    if sys.argv[1:]:
        _bare_client(*sys.argv[1:])
    else:
        server = _Server(("127.0.0.1", 0), _Handler)
        print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()
