"""A model's answer, with equivalent spellings made equal. A malformed field becomes None."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold, fold_keys, read_number, squash, words

# A price that is written as a rate reads as its number. Refusing it would change recorded scores.
IGNORED_RATES = r" *(?:/|per |a ) *(?:mo|month|sq\.? ?ft|sf)\.?| *psf"
ANSWER_FIELDS = frozenset(
    ("estimate_usd", "p10_usd", "p90_usd", "jurisdiction", "excluded_comps", "corrected_comps", "flags")
)
_COMP = re.compile(r"(?:comp)?c?0*(\d{1,3})")
_STATES = {"indiana": "in", "ind": "in", "michigan": "mi", "mich": "mi", "iowa": "ia", "connecticut": "ct"}
_NOTHING = ("", "none", "na")


@dataclass
class Answer:
    """Money is in cents. `place` is the state and the county."""

    estimate: int | None
    p10: int | None
    p90: int | None
    place: tuple[str, str] | None
    excluded: set[str] | None
    corrected: dict[str, int | None]
    flags: set[str] | None


def read_answer(fields: JsonObject) -> Answer:
    excluded, flags = _names(fields.get("excluded_comps", False)), _names(fields.get("flags", False))
    return Answer(
        estimate=cents(fields.get("estimate_usd")),
        p10=cents(fields.get("p10_usd")),
        p90=cents(fields.get("p90_usd")),
        place=_place(fields.get("jurisdiction")),
        excluded=None if excluded is None else set(map(comp_name, excluded)),
        corrected=_corrections(fields.get("corrected_comps")),
        flags=None if flags is None else set(map(squash, flags)),
    )


def cents(value: object) -> int | None:
    dollars = read_number(value, IGNORED_RATES)
    return None if dollars is None else round(dollars * 100)


def comp_name(text: str) -> str:
    """`c3`, `3` and `Comp 03` as `C03`."""
    return _comp_name(text[:40])


@lru_cache(maxsize=1024)
def _comp_name(text: str) -> str:
    match = _COMP.fullmatch(squash(text))
    return f"C{int(match[1]):02d}" if match else fold(text)


@lru_cache(maxsize=1024)
def place_name(state: str, county: str) -> tuple[str, str]:
    code = squash(state)
    code = _STATES.get(code, code)
    parts = ["st" if word == "saint" else word for word in words(county) if word not in ("county", "co", "of")]
    if len(parts) > 1 and _STATES.get(parts[-1], parts[-1]) == code:
        parts.pop()
    return code, "".join(parts)


def _place(value: Any) -> tuple[str, str] | None:
    if isinstance(value, str):
        county, _, state = value.rpartition(",")
    elif isinstance(value, dict):
        fields = value if "state" in value and "county" in value else fold_keys(value)
        state, county = fields.get("state", 0), fields.get("county", 0)
    else:
        return None
    return place_name(state[:80], county[:80]) if isinstance(state, str) and isinstance(county, str) else None


def _name(entry: Any) -> str | None:
    if isinstance(entry, dict):
        fields = fold_keys(entry)
        entry = next((fields[name] for name in ("id", "comp", "comp_id", "flag", "name") if name in fields), None)
    return str(entry) if type(entry) in (str, int) else None


def _names(value: Any) -> list[str] | None:
    """A list of names. Null means none; leaving the field out is no answer."""
    if value is None:
        return []
    if isinstance(value, str):
        return [name for name in re.split("[,;]", value) if squash(name) not in _NOTHING]
    if not isinstance(value, list):
        return None
    names = [name for entry in value if (name := entry if type(entry) is str else _name(entry)) is not None]
    return names if len(names) == len(value) else None


def _corrections(value: Any) -> dict[str, int | None]:
    """`{"C03": 180000}`, or a list of objects with an id and a price."""
    if isinstance(value, list):
        value = {_name(entry) or "": entry for entry in value}
    if not isinstance(value, dict):
        return {}
    return {comp_name(str(name)): cents(_price_in(price)) for name, price in value.items()}


def _price_in(value: Any) -> Any:
    if isinstance(value, dict):
        return next((each for name, each in fold_keys(value).items() if "price" in name), None)
    return value
