"""Certificates, proxies, and replies without an end."""

import shutil
import ssl
import subprocess
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from benchcore.solvers.models import transport

RUN = "run --solver local:m --split public --limit 1"


class Endless(BaseHTTPRequestHandler):
    def do_POST(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        while True:
            self.wfile.write(b": still thinking\n" * 100)
            time.sleep(0.005)


@pytest.fixture
def serve(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Endless)
    server.handle_error = lambda *_: None

    def start(context=None):
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LOCAL_BASE_URL", f"http{'s' if context else ''}://127.0.0.1:{server.server_port}/v1")

    yield start
    server.shutdown()
    server.server_close()


def test_a_reply_is_bounded_in_time_and_size(workspace, serve, monkeypatch):
    serve()
    workspace.configure(network={"attempts": 1, "reply_seconds": 0.3})
    assert "took too long" in workspace.refused(RUN, status=1)
    workspace.configure()
    monkeypatch.setattr(transport, "MAX_BODY_BYTES", 10_000)
    assert "larger than" in workspace.refused(RUN, status=1)


@pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl here")
def test_a_certificate_failure_names_the_remedy(workspace, serve, tmp_path):
    words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *words.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    serve(context)
    assert "Install Certificates.command" in workspace.refused(RUN, status=1)


@pytest.mark.parametrize(("host", "proxied"), [("lab.invalid", True), ("localhost:1", False), ("[::1]", False)])
def test_a_proxy_is_set_up_for_every_host_but_loopback(monkeypatch, host, proxied):
    """Nothing is sent."""
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:0")
    handlers = transport._opener(f"http://{host}/v1").handlers
    assert any(isinstance(handler, urllib.request.ProxyHandler) for handler in handlers) == proxied
