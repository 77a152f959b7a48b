"""Quarters as integers: 0 is 2021-Q3, the first of every world's twenty."""

from __future__ import annotations

import re
from collections.abc import Iterable

from benchcore.scoring.spelling import words

QUARTERS_A_YEAR = 4
_FIRST_YEAR = 2021
_FIRST_NUMBER = 3


def quarter_at(year: int, number: int) -> int:
    return (year - _FIRST_YEAR) * QUARTERS_A_YEAR + number - _FIRST_NUMBER


def year_and_number(quarter: int) -> tuple[int, int]:
    years, quarters = divmod(quarter - quarter_at(_FIRST_YEAR, 1), QUARTERS_A_YEAR)
    return _FIRST_YEAR + years, quarters + 1


WINDOW = range(20)
LAST = WINDOW[-1]
START_OF_2026 = quarter_at(2026, 1)


# Writing quarters


def period(quarter: int) -> str:
    year, number = year_and_number(quarter)
    return f"{year}-Q{number}"


def periods(quarters: Iterable[int]) -> list[str]:
    return [period(quarter) for quarter in sorted(quarters)]


def listed(quarters: Iterable[int], most: int = 4) -> str:
    """For a message: `2021-Q3, 2021-Q4 and 5 more`."""
    names = periods(quarters)
    if not names:
        return "none"
    shown = ", ".join(names[:most])
    if len(names) > most:
        return f"{shown} and {len(names) - most} more"
    return shown


# Reading quarters

_YEAR_FIRST = r"(?P<year_before>20\d\d)[-_ /.,:]{0,2}Q(?P<after_year>[1-4])"
_YEAR_LAST = r"(?:Q(?P<after_q>[1-4])|(?P<before_q>[1-4])Q)[-_ /.,]{0,2}(?P<year_after>20\d\d|['’]?2\d)"
_QUARTER = re.compile(rf"(?<![\dA-Z])(?:{_YEAR_FIRST}|{_YEAR_LAST})(?!\d)", re.ASCII | re.IGNORECASE)
_DATE = re.compile(r"(?P<year>20\d\d)-(?P<month>0[1-9]|1[0-2])(?:-\d\d)?", re.ASCII)
_CHARACTERS_SEARCHED = 300
_RANGE_CONNECTIVES: tuple[list[str], ...] = ([], ["to"], ["through"])


def split_quarter(text: str) -> tuple[int | None, str]:
    """The first quarter named near the start of a text, and the text without it."""
    match = _QUARTER.search(text[:_CHARACTERS_SEARCHED])
    if not match:
        return None, text
    return _matched_quarter(match), f"{text[: match.start()]} {text[match.end() :]}"


def quarters_named(text: str) -> list[int]:
    """In the order of the text."""
    return [_matched_quarter(match) for match in _QUARTER.finditer(text)]


def _matched_quarter(match: re.Match[str]) -> int:
    written_year = match["year_before"] or match["year_after"]
    number = int(match["after_year"] or match["after_q"] or match["before_q"])
    return quarter_at(2000 + int(written_year[-2:]), number)


def _quarter_of_month(year: int, month: int) -> int:
    return quarter_at(year, (month - 1) // 3 + 1)


def read_quarter(value: object) -> int | None:
    """`2021-Q3`, `Q3 2021`, `2021q3*`, or a date in the quarter."""
    if not isinstance(value, str):
        return None
    if date := _DATE.fullmatch(value.strip()):
        return _quarter_of_month(int(date["year"]), int(date["month"]))
    quarter, rest = split_quarter(value)
    return None if words(rest) else quarter


def read_quarters(value: object) -> list[int] | None:
    """One quarter, or a range such as `2021-Q4 to 2023-Q2`."""
    if not isinstance(value, str):
        return None
    single = read_quarter(value)
    if single is not None:
        return [single]
    first, rest = split_quarter(value)
    last, rest = split_quarter(rest)
    if first is None or last is None:
        return None
    # A comma makes a list of two quarters, which says nothing of those between them.
    if "," in rest or words(rest) not in _RANGE_CONNECTIVES:
        return None
    return list(range(first, last + 1))
