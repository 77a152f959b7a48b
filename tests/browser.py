"""Chromium through its WebDriver on loopback."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import urllib.request

import pytest

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Page:
    def __init__(self, url):
        self.url = url

    def send(self, path, body=None, method="POST"):
        request = urllib.request.Request(self.url + path, json.dumps(body or {}).encode(), method=method)
        with _OPENER.open(request, timeout=60) as reply:
            return json.load(reply)["value"]

    def open(self, url):
        self.send("/url", {"url": url})

    def run(self, script):
        return self.send("/execute/sync", {"script": script, "args": []})

    def _find(self, selector):
        (element,) = self.send("/element", {"using": "css selector", "value": selector}).values()
        return f"/element/{element}"

    def click(self, selector):
        self.send(self._find(selector) + "/click")

    def press_enter_on(self, selector):
        self.send(self._find(selector) + "/value", {"text": "\ue007"})


@contextlib.contextmanager
def browser():
    driver, chromium = shutil.which("chromedriver"), shutil.which("chromium") or shutil.which("chromium-browser")
    if not (driver and chromium):
        pytest.skip("no Chromium with chromedriver here")
    as_root = ["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []
    options = {"binary": chromium, "args": [*FLAGS.split(), "--disable-sync", "--disable-dev-shm-usage", *as_root]}
    with subprocess.Popen([driver, "--port=0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            port = next(
                found[1] for line in process.stdout if (found := re.search(r"successfully on port (\d+)", line))
            )
            sessions = Page(f"http://127.0.0.1:{port}/session")
            session = sessions.send("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})
            page = Page(f"{sessions.url}/{session['sessionId']}")
            try:
                yield page
            finally:
                page.send("", method="DELETE")
        finally:
            process.terminate()
