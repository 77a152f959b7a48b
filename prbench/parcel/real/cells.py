"""Dates and numbers as counties write them. What one cell leaves open, its whole column decides."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

DateOrder = Literal["mdy", "dmy"]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LONGEST_CELL = 60
# Excel counts days from its epoch, which takes five digits from 1927 to 2173.
EXCEL_EPOCH = datetime.date(1899, 12, 30)
EXCEL_SERIAL_DIGITS = 5
# A year of two digits lies in the 1900s from this one on, and in the 2000s below it.
FIRST_SHORT_YEAR_OF_THE_1900S = 70

_TIME_OF_DAY = re.compile(r"[T ]+\d\d?:\d\d.*", re.ASCII)
_NUMBER_OR_WORD = re.compile(r"\d{1,8}|[a-z]{3,}", re.ASCII)
_ONLY_WITH_A_DECIMAL_COMMA = re.compile(r",(\d\d?|\d{4,})$|\d\.\d{3}[.,]\d", re.ASCII)
_NO_PART_OF_A_NUMBER = re.compile(r"[\s$']|USD")
_STARTS_AS_A_NUMBER = re.compile(r"-?\.?\d")
_NUMBER = re.compile(
    r"""
    -?
    (?: \d{1,3} (?:,\d{3}){1,5} | \d{1,20} )?  # the whole part, with or without thousands marks
    (?: \. \d{0,20} )?                         # the fraction
    (?: [eE] [-+]? \d\d? )?                    # the exponent
    """,
    re.ASCII | re.VERBOSE,
)


# Dates


def read_date(cell: str, order: DateOrder) -> datetime.date | None:
    parts = _date_parts(cell)
    if len(parts) == 1 and parts[0].isdigit():
        digits = parts[0]
        if len(digits) == EXCEL_SERIAL_DIGITS:
            return EXCEL_EPOCH + datetime.timedelta(days=int(digits))
        parts = _unpacked(digits)
    if len(parts) != 3:
        return None

    first, second, _ = parts
    if len(first) == 4 and first.isdigit():
        year, month, day = parts
    elif second.isalpha() or (order == "dmy" and first.isdigit()):
        day, month, year = parts
    else:
        month, day, year = parts
    number_of_month = month_number(month)
    if number_of_month is None:
        return None
    try:
        return datetime.date(_full_year(year), number_of_month, int(day))
    except ValueError:
        return None


def _date_parts(cell: str) -> list[str]:
    """Numbers and names of months, without a weekday or a time."""
    text = _TIME_OF_DAY.sub("", cell[:LONGEST_CELL]).lower()
    return [part for part in _NUMBER_OR_WORD.findall(text) if part.isdigit() or part[:3] in MONTHS]


def _unpacked(digits: str) -> list[str]:
    """The parts of `20240131` or `01312024`. A spreadsheet may have dropped the leading zero."""
    digits = digits.zfill(8)
    is_year_first = digits.startswith(("19", "20")) and int(digits[4:6]) <= len(MONTHS)
    if is_year_first:
        return [digits[:4], digits[4:6], digits[6:]]
    return [digits[:2], digits[2:4], digits[4:]]


def _full_year(written: str) -> int:
    year = int(written)
    if len(written) > 2:
        return year
    century = 1900 if year >= FIRST_SHORT_YEAR_OF_THE_1900S else 2000
    return century + year


def month_number(cell: str) -> int | None:
    name = cell[:3].lower()
    if name in MONTHS:
        return MONTHS.index(name) + 1
    number = read_number(cell, decimal_comma=False)
    if number is None or not 1 <= number <= len(MONTHS):
        return None
    return int(number)


def possible_orders(cells: Iterable[str]) -> list[DateOrder]:
    """Of month-first and day-first, those that fit the column best. One, where the order makes no difference."""
    distinct = set(cells)
    month_first = [read_date(cell, "mdy") for cell in distinct]
    day_first = [read_date(cell, "dmy") for cell in distinct]
    if month_first == day_first or month_first.count(None) < day_first.count(None):
        return ["mdy"]
    if day_first.count(None) < month_first.count(None):
        return ["dmy"]
    return ["mdy", "dmy"]


# Numbers


def read_number(cell: str, *, decimal_comma: bool, implied_decimals: int = 0) -> Fraction | None:
    """A written decimal point outranks implied ones."""
    text = _NO_PART_OF_A_NUMBER.sub("", cell[:LONGEST_CELL]).replace("\N{MINUS SIGN}", "-")
    if decimal_comma:
        text = _swap_commas_and_points(text)
    if not _NUMBER.fullmatch(text) or not _STARTS_AS_A_NUMBER.match(text):
        return None
    number = Fraction(text.replace(",", ""))
    if "." in text:
        return number
    return number / Fraction(10) ** implied_decimals


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """True where most of the cells that can tell have a decimal comma, as in `1.234,50`."""
    commas = 0
    points = 0
    for cell in cells:
        if _ONLY_WITH_A_DECIMAL_COMMA.search(cell):
            commas += 1
        if _ONLY_WITH_A_DECIMAL_COMMA.search(_swap_commas_and_points(cell)):
            points += 1
    return commas > points


def _swap_commas_and_points(cell: str) -> str:
    return cell.translate(str.maketrans(",.", ".,"))
