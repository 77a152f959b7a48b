"""The one error that users see: where, what, and what to do about it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

LONGEST_PART = 600
SHOWN_CHOICES = 16


def _short(text: str) -> str:
    if len(text) <= LONGEST_PART:
        return text
    return f"{text[: LONGEST_PART // 2]} ... {text[-LONGEST_PART // 3 :]}"


class BenchError(Exception):
    """Bad usage or input."""

    exit_status = 2

    def __init__(self, place: object, cause: str, remedy: str = "") -> None:
        self.place = _short(str(place))
        self.cause = _short(cause)
        self.remedy = _short(remedy)
        super().__init__(f"{self.place}: {self.cause}. {self.remedy}".rstrip())

    def __reduce__(self) -> tuple[type[BenchError], tuple[str, str, str]]:
        return type(self), (self.place, self.cause, self.remedy)


class CheckFailed(BenchError):
    """The input was understood, and a check on it failed."""

    exit_status = 1


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_lowercase = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word[:100].lower(), list(by_lowercase), n=1)
    return by_lowercase[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A remedy for a name that isn't among the known ones."""
    names = list(known)
    match = nearest(word, names)
    if match:
        return f"Did you mean {match!r}?"
    ending = ", ..." if len(names) > SHOWN_CHOICES else "."
    return f"Choose from: {', '.join(names[:SHOWN_CHOICES])}{ending}"


def excerpt(value: object, width: int = 60) -> str:
    """Someone else's value, quoted and short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."
