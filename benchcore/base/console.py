"""Results go to stdout; progress and warnings to stderr. Nobody's text can steer the terminal."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Literal, TextIO

Colour = Literal["", "green", "red", "yellow"]
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECRET_NAME = re.compile(r".*(?:KEY|TOKEN|SECRET|SALT|PASSWORD|KEYS_B64)")
_COLOURS = {"green": 32, "red": 31, "yellow": 33}
# Shorter values are placeholders such as "none" or "ollama"; masking those would garble honest text.
SHORTEST_SECRET = 8


def redact(text: str, *more_secrets: str) -> str:
    """Mask the value of every variable that is named like a secret."""
    named = [value for name, value in os.environ.items() if _SECRET_NAME.fullmatch(name)]
    for secret in sorted((value.strip() for value in (*named, *more_secrets)), key=len, reverse=True):
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "[redacted]")
    return text


def _shows_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _write(stream: TextIO, text: str, colour: Colour = "") -> None:
    text = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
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
    _write(sys.stderr, redact(text), colour)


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

    def show(self, done: int, errors: int) -> None:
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
