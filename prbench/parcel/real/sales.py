"""From a county's rows to sales, with a reason for each row that is dropped."""

from __future__ import annotations

import datetime
import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from benchcore.base.errors import BenchError
from benchcore.scoring.spelling import squash
from prbench.parcel.real import cells
from prbench.parcel.real.column_map import NUMERIC, ColumnMap
from prbench.parcel.real.table import Table

Row = dict[str, str]
SQFT_PER_ACRE = 43_560
LONGEST_TEXT = 300
LARGEST_AMOUNT = 10**11
SMALLEST_SIZE = 100


@dataclass(frozen=True, order=True)
class Sale:
    """Zero and empty stand for unknown. `size` is living area, or else assessed value. Positions are microdegrees."""

    date: datetime.date
    price: int
    size: int
    built: int
    centiacres: int
    position: tuple[int, ...]
    county: str
    area: str
    kind: str
    parcel: str
    deed: str
    grantor: str
    grantee: str
    remarks: str
    valid: bool


@dataclass
class Intake:
    """Line numbers: of `dropped` rows by reason, and of kept rows by the number that stayed `unread`."""

    sales: list[Sale] = field(default_factory=list)
    dropped: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    unread: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))


class _Unusable(Exception):
    pass


def read_sales(table: Table, mapping: ColumnMap) -> Intake:
    """The sales come sorted, so that the order of the file's rows changes nothing."""
    intake, rows = Intake(), {}
    positions = [(role, table.position(header)) for role, header in mapping.columns.named]
    needed, width = max(position for _, position in positions) + 1, len(table.headers)
    for line, found in table.rows():
        if len(found) < needed or any(found[width:]):
            intake.dropped["its cells don't fit the header"].append(line)
            continue
        row: Row = defaultdict(str)
        for role, position in positions:
            row[role] = "; ".join(filter(None, (row[role], found[position])))
        rows[line] = row
    reader, seen = _Reader(table, mapping, list(rows.values())), set()
    for line, row in rows.items():
        try:
            sale = reader.sale(row)
            identity = (squash(sale.parcel), sale.date, sale.price) if sale.parcel else sale
            if identity in seen:
                raise _Unusable("it repeats an earlier row's sale")
            seen.add(identity)
            intake.sales.append(sale)
            for role in ("built", "acres", "lot_sqft"):
                if row[role] and cells.read_number(row[role], decimal_comma=reader.decimal_comma) is None:
                    intake.unread[role].append(line)
        except _Unusable as reason:
            intake.dropped[str(reason)].append(line)
    intake.sales.sort()
    return intake


def _text(cell: str) -> str:
    """A bar would start a new field of the packet."""
    return "".join(letter for letter in cell[:LONGEST_TEXT] if letter.isprintable()).replace("|", "/")


class _Reader:
    def __init__(self, table: Table, mapping: ColumnMap, rows: list[Row]) -> None:
        self.mapping, self.size_role = mapping, "sqft" if mapping.columns.sqft else "assessed"
        self.valid_labels, self.kinds = set(map(squash, mapping.valid_labels)), set(map(squash, mapping.kinds))
        self.decimal_comma = cells.has_decimal_commas(row[role] for row in rows for role in (*NUMERIC, "latitude"))
        orders = [mapping.date_order] if mapping.date_order else cells.possible_orders(row["date"] for row in rows)
        if len(orders) > 1:
            cause = f"the dates in {mapping.columns.date!r} could have the month or the day first"
            raise BenchError(table.path, cause, 'Add "date_order": "mdy" or "dmy" to the map.')
        self.order = orders[0]
        prices = [row["price"] for row in rows if row["price"].strip("0")]
        padded = sum(bool(re.fullmatch(r"0\d{9,}|[1-9]\d{6,}", price)) for price in prices)
        if 2 * padded > len(prices) and "price" not in mapping.implied_decimals:
            cause = f"the prices in {mapping.columns.price!r}, such as {prices[0][:20]}, could be dollars or cents"
            raise BenchError(table.path, cause, 'Add "implied_decimals": {"price": 2} to the map, or 0 for dollars.')
        if not self.decimal_comma and 2 * sum(
            bool(re.fullmatch(r"\D*\d{1,3}\.\d{3}", price)) for price in prices
        ) > len(prices):
            self.decimal_comma = True  # No house sells for 185.000 dollars and no thousands.

    def number(self, row: Row, role: str) -> Fraction:
        implied = self.mapping.implied_decimals.get(role, 0)
        found = cells.read_number(row[role], decimal_comma=self.decimal_comma, implied=implied) if row[role] else None
        return found if found and abs(found) < LARGEST_AMOUNT else Fraction(0)

    def date(self, row: Row) -> datetime.date:
        written = row["date"] or f"{int(self.number(row, 'year'))}-{cells.month_number(row['month'])}-1"
        date = cells.read_date(written, self.order)
        if date is None or not 1900 < date.year < 2200:
            raise _Unusable("its date is missing or can't be read")
        return date

    def sale(self, row: Row) -> Sale:
        price, size = round(self.number(row, "price")), round(self.number(row, self.size_role))
        county = _text(row["county"] if self.mapping.columns.county else self.mapping.county)
        position = tuple(round(self.number(row, role) * 10**6) for role in ("latitude", "longitude"))
        faults = {
            "its price is missing, zero or can't be read": price < 1,
            f"its {self.size_role} is missing, under {SMALLEST_SIZE} or can't be read": size < SMALLEST_SIZE,
            "its county is missing": not county,
            "its position is missing or can't be read": self.mapping.columns.latitude and not all(position),
            "its kind is not among the map's kinds": self.kinds and squash(row["kind"]) not in self.kinds,
        }
        for reason in (reason for reason, applies in faults.items() if applies):
            raise _Unusable(reason)
        acres, built = (
            self.number(row, "acres") or self.number(row, "lot_sqft") / SQFT_PER_ACRE,
            int(self.number(row, "built")),
        )
        area, kind, parcel, deed, grantor, grantee, remarks = (
            _text(row[role]) for role in ("area", "kind", "parcel", "deed", "grantor", "grantee", "remarks")
        )
        return Sale(
            self.date(row), price, size, built if 1500 < built < 2200 else 0, max(0, round(100 * acres)),
            position if all(position) else (), county, area, kind, parcel, deed, grantor, grantee, remarks,
            valid=squash(row["label"]) in self.valid_labels,
        )  # fmt: skip
