"""How one file writes its dates and numbers. Where its rows can't tell, the map has to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore.base.errors import BenchError
from prbench.parcel.real import cells
from prbench.parcel.real.column_map import NUMERIC_ROLES, ColumnMap, Role, Row

LONGEST_QUOTED_PRICE = 20
_ROLES_WITH_DECIMALS: tuple[Role, ...] = (*NUMERIC_ROLES, "latitude")
# Bare digits that are padded with zeros, or that would be a million dollars or more.
_PERHAPS_CENTS = re.compile(r"0\d{9,}|[1-9]\d{6,}")
# No house sells for 185 dollars, so the point in 185.000 marks the thousands.
_THOUSANDS_POINT = re.compile(r"\D*\d{1,3}\.\d{3}")


@dataclass(frozen=True)
class Conventions:
    date_order: cells.DateOrder
    decimal_comma: bool


def find_conventions(path: Path, mapping: ColumnMap, rows: Sequence[Row]) -> Conventions:
    date_order = mapping.date_order or _date_order(path, mapping, rows)
    prices = [row["price"] for row in rows if row["price"].strip("0")]
    if "price" not in mapping.implied_decimals:
        _check_prices_are_dollars(path, mapping, prices)
    numbers = (row[role] for row in rows for role in _ROLES_WITH_DECIMALS)
    decimal_comma = cells.has_decimal_commas(numbers) or _most_match(_THOUSANDS_POINT, prices)
    return Conventions(date_order, decimal_comma)


def _date_order(path: Path, mapping: ColumnMap, rows: Sequence[Row]) -> cells.DateOrder:
    orders = cells.possible_orders(row["date"] for row in rows)
    if len(orders) > 1:
        cause = f"the dates in {mapping.columns.date!r} could have the month or the day first"
        raise BenchError(path, cause, 'Add "date_order": "mdy" or "dmy" to the map.')
    return orders[0]


def _check_prices_are_dollars(path: Path, mapping: ColumnMap, prices: Sequence[str]) -> None:
    if _most_match(_PERHAPS_CENTS, prices):
        example = prices[0][:LONGEST_QUOTED_PRICE]
        cause = f"the prices in {mapping.columns.price!r}, such as {example}, could be dollars or cents"
        raise BenchError(path, cause, 'Add "implied_decimals": {"price": 2} to the map, or 0 for dollars.')


def _most_match(pattern: re.Pattern[str], prices: Sequence[str]) -> bool:
    matching = [price for price in prices if pattern.fullmatch(price)]
    return len(matching) > len(prices) / 2
