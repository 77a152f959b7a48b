"""Find the answer in a reply: the last complete JSON object with an answer field, outside any thinking."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold_keys

MAX_REPLY_CHARS = 2_000_000
MAX_FALSE_STARTS = 2_000
MAX_RESCANS = 3
SPARE_CHARACTERS = 100_000
_LANDMARK = re.compile(r'\{(?=[ \t\r\n]*")|<(?P<closing>/?)(?:think|thinking|reasoning)>', re.IGNORECASE | re.ASCII)
_END_OF_THINKING = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Extracted:
    answer: JsonObject | None
    cut_off: bool = False


def extract_answer(text: str, fields: frozenset[str]) -> Extracted:
    """The answer's keys come back folded (`Estimate USD` as `estimate_usd`)."""
    if len(text) > MAX_REPLY_CHARS:
        return Extracted(None)
    answer = None
    position = 0
    # Broken objects are rescanned from the inside; these allowances keep that linear.
    characters_left = MAX_RESCANS * len(text) + SPARE_CHARACTERS
    false_starts_left = MAX_FALSE_STARTS
    while landmark := _LANDMARK.search(text, position):
        position = landmark.end()
        if landmark[0] == "{":
            value, end = _object_at(text, landmark.start())
            if value is not None:
                answer = _last_answer(value, fields) or answer
                position = end
                continue
            characters_left -= end - position
            false_starts_left -= 1
            if characters_left < 0 or false_starts_left < 0:
                return Extracted(None)
        elif landmark["closing"]:
            answer = None  # Some chat templates open the thinking themselves, so only its end shows.
        elif closing := _END_OF_THINKING.search(text, position):
            position = closing.end()
        else:
            return Extracted(answer, cut_off=answer is None)
    return Extracted(answer)


def _object_at(text: str, start: int) -> tuple[JsonObject | None, int]:
    """The object that opens at `start`, if it is sound, and where the scan of it ended."""
    end, depth = jsontext.scan_brackets(text, start)
    if depth == 0:
        for repair in (str, jsontext.without_trailing_commas):
            try:
                return jsontext.DECODER.decode(repair(text[start:end])), end
            except ValueError:
                continue
    return None, end


def _last_answer(value: Any, fields: frozenset[str]) -> JsonObject | None:
    """The object itself, or the answer inside a wrapper such as `{"answer": {...}}`."""
    if isinstance(value, dict):
        folded = fold_keys(value)
        if not fields.isdisjoint(folded):
            return folded
        value = list(value.values())
    if isinstance(value, list):
        for inner in reversed(value):
            if found := _last_answer(inner, fields):
                return found
    return None
