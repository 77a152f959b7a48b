"""Results go to stdout; progress and warnings to stderr. Nobody's text can steer the terminal."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Callable, Literal, TextIO

Colour = Literal["", "green", "red", "yellow"]
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SECRET_NAME = re.compile(r".*(?:KEY|TOKEN|SECRET|SALT|PASSWORD|KEYS_B64)")
_API_KEY_NAME = re.compile(r".*_(?:API_KEY|AUTH_TOKEN)")
_HOLDOUT_SECRET_NAMES = ("PRBENCH_SALT", "HOLDOUT_KEYS_B64")
_WORD = r"(?:[A-Z]?[a-z]{1,13}|[A-Z]{1,14})"
_ONE_OR_TWO_WORDS = re.compile(rf"{_WORD}(?:[-_]{_WORD})?")
_COLOURS = {"green": 32, "red": 31, "yellow": 33}
# Shorter values are placeholders such as "none" or "ollama"; masking those would garble honest text.
SHORTEST_SECRET = 8
LONGEST_PLACEHOLDER = 14


def redact(text: str, *keys_in_use: str) -> str:
    """For text that is stored or scored. Only real secrets are masked, since `SORT_KEY=price` must change no reply."""
    return redactor(*keys_in_use)(text)


def redactor(*keys_in_use: str) -> Callable[[str], str]:
    """`redact` for many texts. Finding the secrets in the environment takes far longer than masking them."""
    secrets = [key for key in keys_in_use if not _is_placeholder(key)]
    secrets += [value for name, value in os.environ.items() if _is_real_secret(name, value.strip())]
    return lambda text: _masked(text, secrets)


def redact_message(text: str, *keys_in_use: str) -> str:
    """For a message, where masking too much does no harm: every variable that is named like a secret is masked."""
    named = [value for name, value in os.environ.items() if _SECRET_NAME.fullmatch(name)]
    return _masked(text, [*named, *keys_in_use])


def _is_real_secret(name: str, value: str) -> bool:
    if name in _HOLDOUT_SECRET_NAMES:
        return True
    if _API_KEY_NAME.fullmatch(name):
        return not _is_placeholder(value)
    return bool(_SECRET_NAME.fullmatch(name)) and _looks_like_a_credential(value)


def _is_placeholder(key: str) -> bool:
    """A local server takes any key, so people give it one such as "anything" or "not-needed"."""
    return len(key) <= LONGEST_PLACEHOLDER and bool(_ONE_OR_TWO_WORDS.fullmatch(key))


def _looks_like_a_credential(value: str) -> bool:
    """True if it has a stretch that no word or field name would have."""
    # Hugging Face's tokens are letters alone.
    if re.search(r"[A-Za-z]{28}", value):
        return True
    # The longer stretch may have marks in it, as a UUID or base64 does.
    stretches = re.findall(r"[A-Za-z0-9]{12,}", value) + re.findall(r"[A-Za-z0-9+/-]{32,}", value)
    return any(re.search(r"[0-9]", stretch) and re.search(r"[A-Za-z]", stretch) for stretch in stretches)


def _masked(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted((value.strip() for value in secrets), key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[redacted]")
    return text


def _shows_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _write(stream: TextIO, text: str, colour: Colour = "") -> None:
    text = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    if colour and _shows_colour(stream):
        text = f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"
    with _outliving_the_reader(stream):
        print(text, file=stream, flush=True)


@contextlib.contextmanager
def _outliving_the_reader(stream: TextIO) -> Iterator[None]:
    """The reader may have gone, as with `| head`. The work and the exit status still count."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "", colour: Colour = "") -> None:
    _write(sys.stdout, text, colour)


def note(text: str, colour: Colour = "") -> None:
    _write(sys.stderr, redact_message(text), colour)


def flush() -> None:
    """Of what others printed, such as argparse."""
    with _outliving_the_reader(sys.stdout):
        sys.stdout.flush()


def warn(text: str) -> None:
    note(f"warning: {text}", "yellow")


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    many = noun[:-1] + "ies" if noun.endswith(("ly", "ry", "ty")) else noun + "s"
    return f"{count:,} {many}"


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Progress:
    """One line that rewrites itself, on a terminal only."""

    def __init__(self, total: int, done: int) -> None:
        self._total = total
        self._done_before = done
        self._started = time.monotonic()
        self._width = 0

    def show(self, done: int, errors: int = 0) -> None:
        if not sys.stderr.isatty():
            return
        line = f"{done}/{self._total} done, {plural(errors, 'error')}"
        if tried := done - self._done_before + errors:
            seconds_each = (time.monotonic() - self._started) / tried
            minutes, seconds = divmod(round(seconds_each * (self._total - done - errors)), 60)
            line += f", {minutes}:{seconds:02d} left"
        print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
