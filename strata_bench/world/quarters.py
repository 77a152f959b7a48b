"""Quarters as integers: 0 is 2021-Q3, the first of every world's twenty."""

from __future__ import annotations

import re
from collections.abc import Iterable

from benchcore.scoring.spelling import words

_FIRST = 2021 * 4 + 2
WINDOW = range(20)
LAST = WINDOW[-1]
START_OF_2026 = 2026 * 4 - _FIRST
_YEAR_FIRST = r"(?P<year>20\d\d)[-_ /.,:]{0,2}Q(?P<q>[1-4])"
_YEAR_LAST = r"(?:Q(?P<q2>[1-4])|(?P<q3>[1-4])Q)[-_ /.,]{0,2}(?P<year2>20\d\d|['’]?2\d)"
_QUARTER = re.compile(rf"(?<![\dA-Z])(?:{_YEAR_FIRST}|{_YEAR_LAST})(?!\d)", re.ASCII | re.IGNORECASE)
_DATE = re.compile(r"(20\d\d)-(0[1-9]|1[0-2])(?:-\d\d)?", re.ASCII)


def quarter_at(year: int, number: int) -> int:
    return year * 4 + number - 1 - _FIRST


def year_and_number(quarter: int) -> tuple[int, int]:
    year, index = divmod(quarter + _FIRST, 4)
    return year, index + 1


def period(quarter: int) -> str:
    return "{}-Q{}".format(*year_and_number(quarter))


_PLAIN = {period(quarter): quarter for quarter in WINDOW}


def periods(quarters: Iterable[int]) -> list[str]:
    return [period(quarter) for quarter in sorted(quarters)]


def listed(quarters: Iterable[int], most: int = 4) -> str:
    names = periods(quarters)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "") or "none"


def split_quarter(text: str) -> tuple[int | None, str]:
    """The first quarter named in a text, and the text without it."""
    match = _QUARTER.search(text[:300])
    if not match:
        return None, text
    year = 2000 + int((match["year"] or match["year2"])[-2:])
    return quarter_at(
        year, int(match["q"] or match["q2"] or match["q3"])
    ), f"{text[: match.start()]} {text[match.end() :]}"


def read_quarter(value: object) -> int | None:
    """`2021-Q3`, `Q3 2021`, `2021q3*`, or a date in the quarter."""
    if not isinstance(value, str):
        return None
    if value in _PLAIN:
        return _PLAIN[value]
    if date := _DATE.fullmatch(value.strip()):
        return quarter_at(int(date[1]), (int(date[2]) + 2) // 3)
    quarter, rest = split_quarter(value)
    return None if words(rest) else quarter


def read_quarters(value: object) -> list[int] | None:
    """One quarter, or a range such as `2021-Q4 to 2023-Q2`."""
    if (single := read_quarter(value)) is not None:
        return [single]
    first, rest = split_quarter(value) if isinstance(value, str) else (None, "")
    last, rest = split_quarter(rest)
    if first is None or last is None or "," in rest or words(rest) not in ([], ["to"], ["through"]):
        return None
    return list(range(first, last + 1))
