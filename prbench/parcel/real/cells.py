"""Dates and numbers as counties write them. What one cell leaves open, its whole column decides."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable
from fractions import Fraction

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T ]+\d\d?:\d\d.*", re.ASCII)
_PARTS = re.compile(r"\d{1,8}|[a-z]{3,}", re.ASCII)
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_ONLY_WITH_A_DECIMAL_COMMA = re.compile(r",(\d\d?|\d{4,})$|\d\.\d{3}[.,]\d", re.ASCII)
_NUMBER = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,20})?(?:\.\d{0,20})?(?:[eE][-+]?\d\d?)?", re.ASCII)


def _parts(cell: str) -> list[str]:
    return _PARTS.findall(_TIME.sub("", cell[:60]).lower())


def month_number(cell: str) -> int | None:
    name = cell[:3].lower()
    number = MONTHS.index(name) + 1 if name in MONTHS else read_number(cell, decimal_comma=False)
    return int(number) if number and 1 <= number <= 12 else None


def possible_orders(cells: Iterable[str]) -> list[str]:
    """Of month-first and day-first, those that fit the column best. One, where the order makes no difference."""
    distinct = set(cells)
    readings = {order: [read_date(cell, order) for cell in distinct] for order in ("mdy", "dmy")}
    misses = {order: dates.count(None) for order, dates in readings.items()}
    if readings["mdy"] == readings["dmy"]:
        return ["mdy"]
    return [order for order in readings if misses[order] == min(misses.values())]


def read_date(cell: str, order: str) -> datetime.date | None:
    parts = [part for part in _parts(cell) if part.isdigit() or part[:3] in MONTHS]
    if len(parts) == 1 and parts[0].isdigit():
        digits = parts[0]
        if len(digits) == 5:
            return _EXCEL_EPOCH + datetime.timedelta(int(digits))
        digits = digits.zfill(8)
        year_first = digits[:2] in ("19", "20") and digits[4:6] <= "12"
        parts = [digits[:4], digits[4:6], digits[6:]] if year_first else [digits[:2], digits[2:4], digits[4:]]
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[1].isalpha() or (order == "dmy" and parts[0].isdigit()):
        day, month, year = parts
    else:
        month, day, year = parts
    try:
        century = 0 if len(year) > 2 else 2000 if int(year) < 70 else 1900
        return datetime.date(century + int(year), month_number(month) or 0, int(day))
    except ValueError:
        return None


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """True where most of the cells that can tell have a decimal comma, as in `1.234,50`."""
    commas = points = 0
    for cell in cells:
        commas += bool(_ONLY_WITH_A_DECIMAL_COMMA.search(cell))
        points += bool(_ONLY_WITH_A_DECIMAL_COMMA.search(_swapped(cell)))
    return commas > points


def _swapped(cell: str) -> str:
    return cell.translate({ord(","): ".", ord("."): ","})


def read_number(cell: str, *, decimal_comma: bool, implied: int = 0) -> Fraction | None:
    """A written decimal point outranks implied ones."""
    text = re.sub(r"[\s$']|USD", "", cell[:60]).replace("−", "-")
    text = _swapped(text) if decimal_comma else text
    if not _NUMBER.fullmatch(text) or not re.match(r"-?\.?\d", text):
        return None
    return Fraction(text.replace(",", "")) / (1 if "." in text else int(10**implied))
