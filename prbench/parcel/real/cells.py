"""Text, dates and numbers as counties write them. What one cell leaves open, its whole column decides."""

from __future__ import annotations

import calendar
import datetime
import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

DateOrder = Literal["mdy", "dmy", "ymd"]
# What a date of bare digits, such as 24015, may be.
DateDigits = Literal["excel", "year_day", "mmddyy"]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LONGEST_CELL = 60
LONGEST_TIDIED_CELL = 500
# Excel counts days from its epoch, which takes five digits from 1927 to 2173.
EXCEL_EPOCH = datetime.date(1899, 12, 30)
EXCEL_SERIAL_DIGITS = 5
# A year of two digits lies in the 1900s from this one on, and in the 2000s below it.
FIRST_SHORT_YEAR_OF_THE_1900S = 70

_TIME_OF_DAY = re.compile(r"[T ]+\d\d?:\d\d.*", re.ASCII)
_BARE_DIGITS = re.compile(r"(\d{4,8})(?:\.\d+)?", re.ASCII)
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


def tidy(cell: str) -> str:
    """With single spaces and ordinary letters. It is cut first: normalising a run of accents takes quadratic time."""
    shortened = " ".join(cell.split())[:LONGEST_TIDIED_CELL]
    return unicodedata.normalize("NFKC", shortened)


# Dates


def read_date(cell: str, order: DateOrder, digits_are: DateDigits = "excel") -> datetime.date | None:
    digits = bare_digits(cell)
    if not digits:
        return _from_parts(_date_parts(cell), order)
    if digits_are == "year_day" and len(digits) <= len("YYYYDDD"):
        return _from_year_and_day(digits)
    if digits_are == "mmddyy" and len(digits) <= len("MMDDYY"):
        digits = digits.zfill(6)
        return _from_parts([digits[:2], digits[2:4], digits[4:]], "mdy")
    if len(digits) == EXCEL_SERIAL_DIGITS:
        return EXCEL_EPOCH + datetime.timedelta(days=int(digits))
    return _from_parts(_unpacked(digits), order)


def bare_digits(cell: str) -> str:
    """Of a date that is written as one number, without the fraction that is its time of day. Empty for any other."""
    match = _BARE_DIGITS.fullmatch(cell) or _BARE_DIGITS.fullmatch(" ".join(_date_parts(cell)))
    return match[1] if match else ""


def _from_year_and_day(digits: str) -> datetime.date | None:
    """`24032` and `2024032` are the 32nd day of 2024."""
    new_year = _from_parts([digits[:-3], "1", "1"], "ymd")
    if new_year is None:
        return None
    day = int(digits[-3:])
    days_in_the_year = 366 if calendar.isleap(new_year.year) else 365
    return new_year + datetime.timedelta(days=day - 1) if 1 <= day <= days_in_the_year else None


def _from_parts(parts: list[str], order: DateOrder) -> datetime.date | None:
    if len(parts) != 3:
        return None
    first, second, _ = parts
    if first.isdigit() and (len(first) == 4 or order == "ymd"):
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
    """The orders that fit the column best. One, where the order makes no difference."""
    distinct = set(cells)
    month_first = [read_date(cell, "mdy") for cell in distinct]
    day_first = [read_date(cell, "dmy") for cell in distinct]
    if month_first == day_first or month_first.count(None) < day_first.count(None):
        return ["mdy"]
    orders: list[DateOrder] = ["dmy"] if day_first.count(None) < month_first.count(None) else ["mdy", "dmy"]
    # 24/01/15 reads as well from either end.
    year_first = [read_date(cell, "ymd") for cell in distinct]
    if count_past(year_first) >= max(1, count_past(day_first)):
        orders.append("ymd")
    return orders


def count_past(dates: Iterable[datetime.date | None]) -> int:
    """A reading that puts sales in years to come is no rival to another. This decides only whether to ask."""
    this_year = datetime.date.today().year
    return sum(1 for date in dates if date and date.year <= this_year)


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
