"""An answer's JSON as typed values. A field that can't be read costs its own part only."""

from __future__ import annotations

import re
from dataclasses import dataclass

from benchcore.schema import FULL_MARKS, JsonObject
from benchcore.scoring.credit import Interval
from benchcore.scoring.spelling import read_number
from prbench.county.tier import MOST_DISTRUSTED

ANSWER_FIELDS = frozenset(("estimate", "p10", "p90", "distrusted"))
_UNITS = r" *(?:x|(?:/|per ) *(?:sq\.? ?ft|sf)\.?)"
_ID_IN_TEXT = re.compile(r"[A-Z]\d\d-?\d{5}-?\d{3}", re.ASCII | re.IGNORECASE)
LONGEST_ENTRY = 4000


@dataclass(frozen=True)
class Answer:
    """Figures are in millionths. `distrusted` is None where the answer has no such list."""

    estimate: int | None
    interval: Interval | None
    distrusted: tuple[str, ...] | None


def millionths(figure: float) -> int:
    return round(figure * FULL_MARKS)


def read_answer(fields: JsonObject) -> Answer:
    low = _figure(fields.get("p10"))
    high = _figure(fields.get("p90"))
    interval = Interval(low, high) if low is not None and high is not None and low <= high else None
    return Answer(_figure(fields.get("estimate")), interval, _distrusted(fields.get("distrusted")))


def _figure(value: object) -> int | None:
    number = read_number(value, _UNITS)
    return millionths(number) if number is not None and number > 0 else None


def _distrusted(value: object) -> tuple[str, ...] | None:
    """Each id once, and no more than were asked for."""
    if not isinstance(value, (list, dict, str)):
        return None
    return tuple(dict.fromkeys(_entries(value)))[:MOST_DISTRUSTED]


def _entries(value: object) -> list[str]:
    """Ids may come grouped by kind, or with a word of explanation. An entry without any id counts as a wrong one."""
    if isinstance(value, list):
        return [entry for each in value for entry in _entries(each)]
    if isinstance(value, dict):
        inside = [entry for name, each in value.items() for entry in (*_entries(name), *_entries(each))]
        return [entry for entry in inside if _ID_IN_TEXT.fullmatch(entry)]
    text = "" if value is None else str(value)[:LONGEST_ENTRY].strip()
    found = [each.upper().replace("-", "") for each in _ID_IN_TEXT.findall(text)]
    return [f"{each[:3]}-{each[3:8]}-{each[8:]}" for each in found] or ([text] if text else [])
