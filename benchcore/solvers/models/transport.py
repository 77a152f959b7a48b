"""HTTP over urllib: bounded replies, retries that all workers share, and keys that stay where they belong."""

from __future__ import annotations

import email.utils
import http.client
import ipaddress
import random
import ssl
import threading
import time
import urllib.error
import urllib.parse
import urllib.request
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Callable, TypeVar

from benchcore import __version__
from benchcore.base import console, jsontext
from benchcore.base.files import MIB
from benchcore.base.no_reply import Cancelled, Hopeless, NoReply
from benchcore.schema import JsonObject, LostCall
from benchcore.solvers.models.events import MAX_ERROR_BYTES, parsed, read_events
from benchcore.solvers.models.failures import TemporaryFault, failure_for
from benchcore.workspace.config import Network

T = TypeVar("T")
MAX_BODY_BYTES = 64 * MIB
LONGEST_DETAIL = 300
LONGEST_BACKOFF_SECONDS = 30
LONGEST_RETRY_AFTER_SECONDS = 300
CERTIFICATE_REMEDY = (
    "On macOS with Python from python.org, run `Install Certificates.command` in its Applications folder; "
    "or set SSL_CERT_FILE to a bundle such as /etc/ssl/cert.pem"
)


@dataclass(frozen=True)
class Response:
    """A successful reply, as a stream of events or as one document."""

    streamed: bool
    request_id: str
    events: Iterator[JsonObject]


class Transport:
    """One provider's address and key. Safe to share between threads.

    `lost` gets each request whose reply began and then failed, as it was probably billed.
    """

    def __init__(self, base_url: str, headers: Mapping[str, str], key: str, network: Network) -> None:
        self.halt = threading.Event()
        self.lost: deque[LostCall] = deque()
        self._base_url = base_url.rstrip("/")
        self._key = key
        self.redact = console.redactor(key)
        self._network = network
        # Some gateways refuse urllib's own agent string.
        self._headers = {**headers, "User-Agent": f"prbench/{__version__}", "Content-Type": "application/json"}
        self._opener = _opener(base_url)
        self._paused_until = 0.0

    def call(
        self,
        path: str,
        body: JsonObject | None,
        read: Callable[[Response], T],
        headers: Mapping[str, str] | None = None,
    ) -> tuple[T, int]:
        """POST `body`, or GET without one. Gives what `read` makes of the reply, and the attempts it took."""
        data = None if body is None else jsontext.canonical(body)
        attempt = 0
        not_before = 0.0
        while True:
            attempt += 1
            is_due = self._wait_until(not_before)
            # A first try that need not wait goes out even so: it may be the next turn of a paid conversation.
            if self.halt.is_set() and (attempt > 1 or not is_due):
                raise Cancelled("the run stopped")
            try:
                return self._try_once(path, data, read, headers or {}), attempt
            except TemporaryFault as failure:
                if failure.retry_after > LONGEST_RETRY_AFTER_SECONDS:
                    raise Hopeless(failure.brief, f"the server asks for {failure.retry_after:.0f} s of rest") from None
                self._paused_until = max(self._paused_until, time.monotonic() + failure.retry_after)
                if attempt >= self._network.attempts:
                    raise self._cleaned(failure) from None
                backoff = min(self._network.backoff_seconds * 2 ** (attempt - 1), LONGEST_BACKOFF_SECONDS)
                not_before = time.monotonic() + failure.retry_after + backoff * random.uniform(0.5, 1)
            except NoReply as failure:
                raise self._cleaned(failure) from None

    def _wait_until(self, moment: float) -> bool:
        """And for any pause that the server has asked of all workers. False if the run stops first."""
        while True:
            pause = max(moment, self._paused_until) - time.monotonic()
            if pause <= 0:
                return True
            if self.halt.wait(pause):
                return False

    def _cleaned(self, failure: NoReply) -> NoReply:
        # Masking comes before cutting, or half a key could survive.
        detail = console.redact_message(failure.detail, self._key)
        return type(failure)(failure.brief, " ".join(detail.split())[:LONGEST_DETAIL])

    def _try_once(self, path: str, data: bytes | None, read: Callable[[Response], T], headers: Mapping[str, str]) -> T:
        deadline = time.monotonic() + self._network.reply_seconds
        request = urllib.request.Request(self._base_url + path, data, {**self._headers, **headers})
        try:
            timeout = min(self._network.idle_seconds, self._network.reply_seconds)
            with self._opener.open(request, timeout=timeout) as reply:
                if reply.status != 200:
                    raise _http_failure(reply, deadline)
                streamed = reply.headers.get_content_type() == "text/event-stream"
                events = read_events(_chunks(reply, deadline), streamed=streamed)
                request_id = reply.headers.get("request-id") or reply.headers.get("x-request-id") or ""
                try:
                    return read(Response(streamed, request_id, events))
                except Exception as error:
                    failure = error if isinstance(error, NoReply) else NoReply("the reply broke")
                    if data and failure.may_be_billed:
                        self.lost.append(LostCall(len(data), failure.tokens))
                    raise
        except (OSError, http.client.HTTPException) as error:
            reason = error.reason if isinstance(error, urllib.error.URLError) else error
            if isinstance(reason, ssl.SSLCertVerificationError):
                raise Hopeless("the server's certificate can't be verified", CERTIFICATE_REMEDY) from None
            raise TemporaryFault(
                "the connection failed", f"{urllib.parse.urlsplit(self._base_url).netloc}: {reason}"
            ) from None
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise TemporaryFault("a reply in an unexpected shape", repr(error)) from None


def is_loopback(url: str) -> bool:
    host = urllib.parse.urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _opener(base_url: str) -> urllib.request.OpenerDirector:
    """Built by hand to leave out the redirect handler, which would carry the key to any host."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    if base_url.startswith("https:"):
        opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
    if not is_loopback(base_url):
        opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    return opener


def _chunks(reply: http.client.HTTPResponse, deadline: float) -> Iterator[bytes]:
    size = 0
    while chunk := reply.read1(65_536):
        size += len(chunk)
        if size > MAX_BODY_BYTES:
            raise NoReply(f"a reply larger than {MAX_BODY_BYTES // MIB} MiB")
        if time.monotonic() > deadline:
            raise TemporaryFault("the reply took too long", "raise network.reply_seconds to allow more")
        yield chunk


def _http_failure(reply: http.client.HTTPResponse, deadline: float) -> NoReply:
    body = b""
    try:
        for chunk in _chunks(reply, deadline):
            body += chunk
            if len(body) > MAX_ERROR_BYTES:
                break
    except (OSError, http.client.HTTPException):
        pass  # The status says enough.
    text = body.decode("utf-8", "replace")
    return failure_for(reply.status, parsed(body), text, _retry_after(reply), reply.headers.get("x-should-retry"))


def _retry_after(reply: http.client.HTTPResponse) -> float | None:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        value = (reply.headers.get(header) or "").strip()
        if value.isascii() and value.replace(".", "", 1).isdigit():
            return float(value) * unit
        if date := email.utils.parsedate_tz(value):
            return max(0.0, email.utils.mktime_tz(date) - time.time())
    return None
