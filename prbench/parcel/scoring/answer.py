"""A model's answer, with equivalent spellings made equal. A malformed field becomes None."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold, fold_keys, read_number, squash, words

ANSWER_FIELDS = frozenset(
    ("estimate_usd", "p10_usd", "p90_usd", "jurisdiction", "excluded_comps", "corrected_comps", "flags")
)
LONGEST_COMP_NAME = 40
LONGEST_PLACE_NAME = 80

_COMP_NUMBER = re.compile(r"(?:comp)?c?0*(\d{1,3})")
_STATE_CODES = {"indiana": "in", "ind": "in", "michigan": "mi", "mich": "mi", "iowa": "ia", "connecticut": "ct"}
_WORDS_AROUND_A_COUNTY = ("county", "co", "of")
_WORDS_FOR_NOTHING = ("", "none", "na")
_FIELDS_THAT_HOLD_A_NAME = ("id", "comp", "comp_id", "flag", "name")


@dataclass(frozen=True)
class Place:
    """A state and a county in the one spelling that `place_name` gives."""

    state: str
    county: str


@dataclass(frozen=True)
class Answer:
    """Money is in cents."""

    estimate: int | None
    p10: int | None
    p90: int | None
    place: Place | None
    excluded: set[str] | None
    corrected: dict[str, int | None]
    flags: set[str] | None


def read_answer(fields: JsonObject) -> Answer:
    excluded = _names_in(fields, "excluded_comps")
    flags = _names_in(fields, "flags")
    return Answer(
        estimate=_cents(fields.get("estimate_usd")),
        p10=_cents(fields.get("p10_usd")),
        p90=_cents(fields.get("p90_usd")),
        place=_place(fields.get("jurisdiction")),
        excluded=None if excluded is None else {_comp_name(name) for name in excluded},
        corrected=_corrections(fields.get("corrected_comps")),
        flags=None if flags is None else {squash(name) for name in flags},
    )


@lru_cache(maxsize=1024)
def place_name(state: str, county: str) -> Place:
    """`Indiana` and `County of Saint Joseph, IN` as `in` and `stjoseph`."""
    code = _state_code(squash(state))
    parts = [word for word in words(county) if word not in _WORDS_AROUND_A_COUNTY]
    parts = ["st" if word == "saint" else word for word in parts]
    repeats_the_state = len(parts) > 1 and _state_code(parts[-1]) == code
    if repeats_the_state:
        parts.pop()
    return Place(code, "".join(parts))


def _state_code(name: str) -> str:
    return _STATE_CODES.get(name, name)


def _place(value: object) -> Place | None:
    """`"Cass, MI"`, or an object with a state and a county."""
    if isinstance(value, str):
        county, _, state = value.rpartition(",")
        value = {"state": state, "county": county}
    if not isinstance(value, dict):
        return None
    is_spelled_as_asked = "state" in value and "county" in value
    fields = value if is_spelled_as_asked else fold_keys(value)
    if not isinstance(fields.get("state"), str) or not isinstance(fields.get("county"), str):
        return None
    return place_name(fields["state"][:LONGEST_PLACE_NAME], fields["county"][:LONGEST_PLACE_NAME])


def _cents(value: object) -> int | None:
    dollars = read_number(value)
    return None if dollars is None else round(dollars * 100)


def _comp_name(text: str) -> str:
    """`c3`, `3` and `Comp 03` as `C03`."""
    return _short_comp_name(text[:LONGEST_COMP_NAME])


@lru_cache(maxsize=1024)
def _short_comp_name(text: str) -> str:
    match = _COMP_NUMBER.fullmatch(squash(text))
    return f"C{int(match[1]):02d}" if match else fold(text)


def _names_in(fields: JsonObject, field: str) -> list[str] | None:
    """A list of names. Null means none; leaving the field out is no answer."""
    if field not in fields:
        return None
    value = fields[field]
    if value is None:
        return []
    if isinstance(value, str):
        return [name for name in re.split("[,;]", value) if squash(name) not in _WORDS_FOR_NOTHING]
    if not isinstance(value, list):
        return None
    names = []
    for entry in value:
        name = _name(entry)
        if name is None:
            return None
        names.append(name)
    return names


def _name(entry: object) -> str | None:
    """Text or a whole number, bare or in an object such as `{"id": "C03", "reason": "a gift"}`."""
    if isinstance(entry, dict):
        fields = fold_keys(entry)
        candidates = [fields[field] for field in _FIELDS_THAT_HOLD_A_NAME if field in fields]
        entry = candidates[0] if candidates else None
    # To isinstance, true and false would be whole numbers.
    return str(entry) if type(entry) in (str, int) else None


def _corrections(value: object) -> dict[str, int | None]:
    """`{"C03": 180000}`, or a list of objects with an id and a price."""
    if isinstance(value, list):
        value = {_name(entry) or "": entry for entry in value}
    if not isinstance(value, dict):
        return {}
    return {_comp_name(str(name)): _corrected_price(entry) for name, entry in value.items()}


def _corrected_price(entry: object) -> int | None:
    if not isinstance(entry, dict):
        return _cents(entry)
    for field, value in fold_keys(entry).items():
        if "price" in field:
            return _cents(value)
    return None
