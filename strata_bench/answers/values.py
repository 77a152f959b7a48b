"""Readers for the kinds of value that an answer is made of: text, numbers, words, quarters, lists and objects.

A reader is called with a piece of JSON, its place (such as `tasks.GEO-01.series[3].value`) and the remarks so far.
It returns what it read. Where it can read nothing it returns None, and says why in the remarks.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Callable, Generic, Optional, TypeVar

from benchcore.scoring.spelling import fold, fold_keys, read_number, squash
from strata_bench.answers.remarks import Remarks
from strata_bench.answers.vocabulary import Vocabulary, Word, first_clause
from strata_bench.world.quarters import read_quarter, read_quarters, split_quarter

T = TypeVar("T")
Reader = Callable[[object, str, Remarks], Optional[T]]

MAX_ENTRIES = 1_000
RENT_UNITS = r" *(?:/|per |a ) *(?:mo|month|sq\.? ?ft|sf)\.?| *psf"
_BLANKS = ("", "na", "null", "none")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FIELDS_IN_A_HINT = 3
_LONGEST_PHRASE = 100
_NUMBER_IN_A_PHRASE = re.compile(r"(?<![\w.,-])[-+−–]?\$?\d[\d,]*(?:\.\d+)?k?(?![\w-])", re.ASCII)
_DOWNWARD = re.compile(r"\b(?:down|fall|fell|drop|decline|decrease|lower|below|minus)", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Scalar(Generic[T]):
    """Reads one value. `expected` tells the author what to write where `convert` gives None.

    The value may stand in an object under one of `keys`, as the rent does in `{"period": ..., "value": 2190}`.
    """

    convert: Callable[[object], T | None]
    expected: str
    keys: Sequence[str] = ("value",)

    def __call__(self, value: object, place: str, remarks: Remarks) -> T | None:
        if isinstance(value, dict):
            fields = fold_keys(value)
            value = next((fields[key] for key in self.keys if key in fields), value)
        result = self.convert(value)
        if result is None and not is_blank(value):
            remarks.unreadable(place, value, self.expected)
        return result


@dataclass(frozen=True)
class ListOf(Generic[T]):
    """Reads a list, without its nulls and the entries that can't be read."""

    read_entry: Reader[T]

    def __call__(self, value: object, place: str, remarks: Remarks) -> tuple[T, ...] | None:
        entries = as_list(value)
        if len(entries) > MAX_ENTRIES:
            remarks.errors.append(f"{place}: {len(entries):,} entries. The limit is {MAX_ENTRIES:,}.")
            return None
        results = []
        for index, entry in enumerate(entries):
            if entry is None:
                continue
            result = self.read_entry(entry, f"{place}[{index}]", remarks)
            if result is not None:
                results.append(result)
        return tuple(results)


@dataclass(frozen=True)
class ObjectOf(Generic[T]):
    """Reads an object into the dataclass `kind`. A field that is null or can't be read keeps its default.

    `unscored` names fields that are allowed and not read. An open-ended object may have any others too, and
    any other object draws a warning for them. `aliases` gives the field that each other name stands for.
    """

    kind: Callable[..., T]
    fields: Mapping[str, Reader[object]]
    unscored: Sequence[str] = ()
    open_ended: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, value: object, place: str, remarks: Remarks) -> T | None:
        if not isinstance(value, dict):
            first_fields = list(self.fields)[:_FIELDS_IN_A_HINT]
            remarks.unreadable(place, value, f"an object with {', '.join(first_fields)}, ...")
            return None
        results = {}
        for given_name, content in value.items():
            name = fold(str(given_name))
            is_alias = name in self.aliases
            name = self.aliases.get(name, name)
            if name not in self.fields:
                if not self.open_ended and name not in self.unscored:
                    remarks.unknown(place, "field", str(given_name), [*self.fields, *self.unscored])
            elif content is not None:
                # The author may have meant something else by an alias, so what it holds is never an error.
                result = self.fields[name](content, f"{place}.{name}", Remarks() if is_alias else remarks)
                if result is None and is_alias:
                    remarks.unknown(place, "field", str(given_name), ())
                elif result is not None and not (is_alias and name in results):
                    results[name] = result
        return self.kind(**results)


def as_list(value: object) -> list[object]:
    """A lone value stands for a list of one."""
    return value if isinstance(value, list) else [value]


def as_text(value: object) -> str | None:
    # The exact type is tested because `isinstance` takes True and False for numbers.
    return str(value) if type(value) in (str, int, float) else None


def is_blank(value: object) -> bool:
    """Writing `n/a` is a way to leave a field out, and no error."""
    return value is None or (isinstance(value, str) and squash(value) in _BLANKS)


def _as_truth(value: object) -> bool | None:
    return _TRUTHS.get(squash(str(value)))


def _as_code(value: object) -> str | None:
    """A word of the task's own, such as a verdict: `Source gap` as `source_gap`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return fold(first_clause(value)) or None
    return None


def number(scale: int, keys: Sequence[str] = ()) -> Scalar[int]:
    """Reads a number as a whole count of parts, `scale` of which make one."""

    def convert(value: object) -> int | None:
        amount = read_number(value, RENT_UNITS)
        if amount is None and isinstance(value, str):
            amount = _number_in(value)
        return None if amount is None else round(amount * scale)

    return Scalar(convert, "a number", keys=("value", *keys))


def _number_in(phrase: str) -> float | None:
    """The only number of `$2,190 (2023-Q4)`, `20 quarters` or `down 26%`."""
    if len(phrase) > _LONGEST_PHRASE:
        return None
    before_brackets = phrase.partition("(")[0]
    _, rest = split_quarter(before_brackets)
    _, rest = split_quarter(rest)
    numbers = _NUMBER_IN_A_PHRASE.findall(rest)
    amount = read_number(numbers[0].rstrip(",")) if len(numbers) == 1 else None
    return -abs(amount) if amount and _DOWNWARD.search(rest) else amount


def word_from(vocabulary: Vocabulary[Word]) -> Scalar[Word]:
    def convert(value: object) -> Word | None:
        # A whole number can be a spelling too, as in `"bedrooms": 1`.
        return vocabulary.word_for(str(value)) if type(value) in (str, int) else None

    return Scalar(convert, "one of " + ", ".join(vocabulary.words))


TEXT = Scalar(as_text, "text")
CODE = Scalar(_as_code, "one word")
TRUTH = Scalar(_as_truth, "true or false")
WHOLE_NUMBER = number(scale=1, keys=("count", "quarters", "sqft"))
MONEY = number(scale=100, keys=("rent", "amount", "dollars", "cad"))
PERCENT = number(scale=100, keys=("pct", "percent", "change_pct"))
QUARTER = Scalar(read_quarter, "a quarter such as 2021-Q3", keys=("period", "quarter", "value"))
_QUARTER_RANGES = ListOf(Scalar(read_quarters, QUARTER.expected, QUARTER.keys))


def quarter_set(value: object, place: str, remarks: Remarks) -> frozenset[int] | None:
    """Reads a list of quarters, in which `2021-Q4 to 2023-Q2` stands for all that it spans."""
    if isinstance(value, str) and read_quarters(value) is None:
        value = re.split(r",|;| and ", value)
    ranges = _QUARTER_RANGES(value, place, remarks)
    if ranges is None:
        return None
    return frozenset(quarter for quarters in ranges for quarter in quarters)
