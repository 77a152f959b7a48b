"""JSON in and out, with our own limits so that every Python version accepts the same texts."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from benchcore.base.errors import BenchError, excerpt

MAX_DEPTH = 64
MAX_DIGITS = 30
# An unclosed string runs to the end of the text, which keeps scanning linear.
STRING = r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)'
_STRUCTURE = re.compile(STRING + r"|[\[\]{}]", re.DOTALL)
_NOT_A_BRACKET = re.compile(f"(?:{STRING}|" + r'[^"\[\]{}]+){1,1000}', re.DOTALL)
_DEPTH_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_TRAILING_COMMA = re.compile(f"({STRING})" + r"|,(?=[ \t\r\n]*[\]}])", re.DOTALL)
_REMEDIES = {
    **dict.fromkeys("\u201c\u201d", 'Use straight quotes (") instead of curly ones.'),
    **dict.fromkeys("/#", "Remove the comment; JSON has none."),
    "$": "Write the number without a dollar sign.",
    "`": "Remove the code fence.",
    "": "The file is empty, or ends too early.",
}
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False)


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MAX_DIGITS else math.inf


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the key {excerpt(name)} stands twice in one object")
        fields[name] = value
    return fields


DECODER = json.JSONDecoder(parse_int=_integer, strict=False)
_UNIQUE_DECODER = json.JSONDecoder(parse_int=_integer, strict=False, object_pairs_hook=_unique_keys)


def canonical(value: object) -> bytes:
    """ASCII, sorted keys, no spaces."""
    return _CANONICAL.encode(value).encode("ascii")


def lines(rows: Iterable[object]) -> bytes:
    """JSON Lines, each canonical."""
    return b"".join(canonical(row) + b"\n" for row in rows)


def pretty(value: object) -> str:
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def is_shallow(text: str) -> bool:
    """True where the text has too few brackets to nest past the limit."""
    return text.count("{") + text.count("[") <= MAX_DEPTH


def _nests_too_deeply(text: str) -> bool:
    brackets = _NOT_A_BRACKET.sub("", text)
    depths = accumulate(_DEPTH_STEPS[bracket] for bracket in brackets)
    return max(depths, default=0) > MAX_DEPTH


def scan_brackets(text: str, start: int) -> tuple[int, int]:
    """Follow the value that opens at `start`. Gives where the scan stopped, and the depth there.

    Depth 0 means that the value closed; more than MAX_DEPTH that it nests too deeply.
    """
    depth = 0
    for token in _STRUCTURE.finditer(text, start):
        first = text[token.start()]
        if first != '"':
            depth += _DEPTH_STEPS[first]
            if not 0 < depth <= MAX_DEPTH:
                return token.end(), depth
    return len(text), depth


def without_trailing_commas(text: str) -> str:
    return _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)


def parse_stored(data: bytes, place: object, first_line: int = 1) -> Any:
    """What we store is ASCII. Latin-1 lets any other byte through, to be reported as bad JSON or a wrong hash."""
    return parse(data.decode("latin-1"), place, first_line)


def _decode_by_hand(text: str) -> Any:
    try:
        return _UNIQUE_DECODER.decode(text)
    except json.JSONDecodeError:
        return _UNIQUE_DECODER.decode(without_trailing_commas(text))


def parse(text: str, place: object, first_line: int = 1, *, by_hand: bool = False) -> Any:
    """One JSON value. A text written `by_hand` may have trailing commas, and may not repeat a key."""
    if not is_shallow(text) and _nests_too_deeply(text):
        raise BenchError(f"{place}:{first_line}", f"JSON nested more than {MAX_DEPTH} deep", "Flatten it.")
    try:
        return _decode_by_hand(text) if by_hand else DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise BenchError(
            f"{place}:{first_line + error.lineno - 1}",
            f"not valid JSON at column {error.colno}, near {excerpt(text[error.pos : error.pos + 30])}",
            _REMEDIES.get(text[error.pos : error.pos + 1], "Check its quotes, commas and brackets."),
        ) from None
    except ValueError as error:
        raise BenchError(place, str(error), "Keep one.") from None
