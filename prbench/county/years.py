"""The years of a county's records. A day is its ordinal number, as `datetime.date` counts them."""

from __future__ import annotations

from datetime import date
from functools import cache

FIRST_YEAR = 2019
LAST_YEAR = 2025
YEARS = range(FIRST_YEAR, LAST_YEAR + 1)
# The questions are about this year. The one after it holds what was filed late, and what became of its sales.
STUDY_YEAR = 2024
MONTHS = range(1, 13)


@cache
def day_of(year: int, month: int = 1, day: int = 1) -> int:
    return date(year, month, day).toordinal()


@cache
def year_of(day: int) -> int:
    return date.fromordinal(day).year


@cache
def month_of(day: int) -> tuple[int, int]:
    """The year and the month."""
    when = date.fromordinal(day)
    return when.year, when.month


@cache
def written(day: int) -> str:
    return date.fromordinal(day).isoformat()


@cache
def read_day(text: str) -> int:
    return date.fromisoformat(text).toordinal()


FIRST_DAY = day_of(FIRST_YEAR)
LAST_DAY = day_of(LAST_YEAR, 12, 31)
