"""How one file writes its dates and numbers. Where its rows can't tell, the map has to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore.base.errors import BenchError, excerpt
from prbench.parcel.real import cells
from prbench.parcel.real.column_map import NUMERIC_ROLES, ColumnMap, Role, Row

LONGEST_QUOTED_PRICE = 20
# A reading of bare digits that fits this share of the dates is a rival to Excel's. A few slips don't rule it out.
RIVAL_PERCENT = 75
_RIVALS_OF_EXCEL: dict[cells.DateDigits, str] = {"year_day": "a year and its day", "mmddyy": "month, day and year"}
_FIRST_PARTS = {"mdy": "the month", "dmy": "the day", "ymd": "the year"}
_ROLES_WITH_DECIMALS: tuple[Role, ...] = (*NUMERIC_ROLES, "latitude")
# Bare digits that are padded with zeros, or that would be a million dollars or more.
_PERHAPS_CENTS = re.compile(r"0\d{9,}|[1-9]\d{6,}")
# No house sells for 185 dollars, so the point in 185.000 marks the thousands.
_THOUSANDS_POINT = re.compile(r"\D*\d{1,3}\.\d{3}")


@dataclass(frozen=True)
class Conventions:
    date_order: cells.DateOrder
    date_digits: cells.DateDigits
    decimal_comma: bool


def find_conventions(path: Path, mapping: ColumnMap, rows: Sequence[Row]) -> Conventions:
    dates = list(dict.fromkeys(row["date"] for row in rows))
    date_digits = mapping.date_digits or _date_digits(path, mapping, dates)
    date_order = mapping.date_order or _date_order(path, mapping, dates)
    prices = [row["price"] for row in rows if row["price"].strip("0")]
    if "price" not in mapping.implied_decimals:
        _check_prices_are_dollars(path, mapping, prices)
    numbers = (row[role] for row in rows for role in _ROLES_WITH_DECIMALS)
    decimal_comma = cells.has_decimal_commas(numbers) or _most_match(_THOUSANDS_POINT, prices)
    return Conventions(date_order, date_digits, decimal_comma)


def _date_digits(path: Path, mapping: ColumnMap, dates: Sequence[str]) -> cells.DateDigits:
    like_serials = [date for date in dates if len(cells.bare_digits(date)) == cells.EXCEL_SERIAL_DIGITS]
    rivals = [rival for rival in _RIVALS_OF_EXCEL if _fits(rival, like_serials)]
    if rivals:
        meanings = " or ".join(_RIVALS_OF_EXCEL[rival] for rival in rivals)
        choices = " or ".join(f'"{rival}"' for rival in rivals)
        example = excerpt(like_serials[0])
        cause = f"the dates in {mapping.columns.date!r}, such as {example}, could be Excel serials or {meanings}"
        raise BenchError(path, cause, f'Which are they? Add "date_digits": "excel" or {choices} to the map.')
    return "excel"


def _fits(digits_are: cells.DateDigits, dates: Sequence[str]) -> bool:
    fitting = cells.count_past(cells.read_date(date, "mdy", digits_are) for date in dates)
    return fitting > 0 and 100 * fitting >= RIVAL_PERCENT * len(dates)


def _date_order(path: Path, mapping: ColumnMap, dates: Sequence[str]) -> cells.DateOrder:
    orders = cells.possible_orders(dates)
    if len(orders) > 1:
        firsts = " or ".join(_FIRST_PARTS[order] for order in orders)
        choices = " or ".join(f'"{order}"' for order in orders)
        cause = f"the dates in {mapping.columns.date!r} could have {firsts} first"
        raise BenchError(path, cause, f'Add "date_order": {choices} to the map.')
    return orders[0]


def _check_prices_are_dollars(path: Path, mapping: ColumnMap, prices: Sequence[str]) -> None:
    if _most_match(_PERHAPS_CENTS, prices):
        example = prices[0][:LONGEST_QUOTED_PRICE]
        cause = f"the prices in {mapping.columns.price!r}, such as {example}, could be dollars or cents"
        raise BenchError(path, cause, 'Add "implied_decimals": {"price": 2} to the map, or 0 for dollars.')


def _most_match(pattern: re.Pattern[str], prices: Sequence[str]) -> bool:
    matching = [price for price in prices if pattern.fullmatch(price)]
    return len(matching) > len(prices) / 2
