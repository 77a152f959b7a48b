"""From a county's rows to sales, with a reason for each row that is dropped."""

from __future__ import annotations

import contextlib
import datetime
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from benchcore.base.errors import BenchError
from benchcore.scoring.spelling import squash
from prbench.parcel.real import cells, guess
from prbench.parcel.real.buildings import Buildings, parcel_key
from prbench.parcel.real.column_map import BETWEEN_CELLS, ColumnMap, Columns, Role, Row
from prbench.parcel.real.conventions import Conventions, find_conventions
from prbench.parcel.real.labels import Label, ValidLabels, code
from prbench.parcel.real.package_deeds import Transfer, lines_of_packages
from prbench.parcel.real.table import Table

SQFT_PER_ACRE = 43_560
MICRODEGREES_PER_DEGREE = 10**6
LONGEST_TEXT = 300
LARGEST_AMOUNT = 10**11
SMALLEST_SIZE = 100
CREDIBLE_SALE_YEARS = range(1901, 2200)
CREDIBLE_BUILDING_YEARS = range(1501, 2200)
# A sale is usable without these.
OPTIONAL_NUMBERS: tuple[Role, ...] = ("built", "acres", "lot_sqft")
BETWEEN_PARCEL_PARTS = " / "
# What stands for a missing parcel number, and what a spreadsheet leaves of a long one. Many parcels share such a cell.
_NO_PARCEL_NUMBER = re.compile(r"[\W0]*|#?n/?a|null|none|unknown|\d[.,]\d+e\+\d+", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Position:
    """In microdegrees."""

    latitude: int
    longitude: int


@dataclass(frozen=True, order=True)
class Sale:
    """Zero and empty stand for unknown. `size` is living area, or else assessed value.

    Sales are sorted by their fields in this order, which thus decides the packets that a seed gives. Either all sales
    of a file have a position or none has. In a file without labels, every sale counts as `valid`.
    """

    date: datetime.date
    price: int
    size: int
    built: int
    centiacres: int
    position: Position | None
    county: str
    area: str
    kind: str
    parcel: str
    deed: str
    grantor: str
    grantee: str
    remarks: str
    valid: bool
    line: int = field(default=0, compare=False)

    @property
    def parcel_key(self) -> tuple[str, ...]:
        return parcel_key(self.parcel.split(BETWEEN_PARCEL_PARTS))


@dataclass
class Intake:
    """Line numbers: of `dropped` rows by reason, and of kept rows by the number that stayed `unread`.

    `labels` are those of the kept rows.
    """

    sales: list[Sale] = field(default_factory=list)
    dropped: dict[str, list[int]] = field(default_factory=dict)
    unread: dict[Role, list[int]] = field(default_factory=dict)
    labels: set[Label] = field(default_factory=set)

    def drop(self, line: int, reason: str) -> None:
        self.dropped.setdefault(reason, []).append(line)


class _UnusableRow(Exception):
    """Its message is the reason for dropping the row."""


def read_sales(table: Table, mapping: ColumnMap, buildings: Table | None = None) -> Intake:
    """The sales come sorted, so that the order of the file's rows changes nothing."""
    intake = Intake()
    # A deed's number is never shown, and only finds package deeds. So it is used even where the map is silent.
    instrument = mapping.columns.instrument or guess.guess_columns(table.headers).instrument
    columns = replace(mapping.columns, instrument=instrument)
    rows = _rows_by_line(table, columns, Buildings(buildings, table, mapping) if buildings else None, intake)
    reader = _RowReader(mapping, find_conventions(table.path, mapping, list(rows.values())))
    packages = lines_of_packages(reader.transfers(rows))
    seen: dict[Hashable, Sale] = {}
    unjoined = {line for lines in intake.dropped.values() for line in lines}
    for line, row in rows.items():
        if line in unjoined:
            continue
        try:
            sale = reader.sale(row, line)
        except _UnusableRow as reason:
            intake.drop(line, str(reason))
            continue
        identity = _identity(sale)
        if identity in seen:
            difference = "" if seen[identity].valid == sale.valid else ", with the opposite verdict"
            intake.drop(line, f"it repeats an earlier row's sale{difference}")
            continue
        seen[identity] = sale
        if sale.valid and line in packages:
            intake.drop(line, "its price seems to be that of one deed for several parcels")
            continue
        intake.sales.append(sale)
        intake.labels.add(_label(row))
        for role in reader.unread_roles(row):
            intake.unread.setdefault(role, []).append(line)
    intake.sales.sort()
    return intake


def _rows_by_line(table: Table, columns: Columns, buildings: Buildings | None, intake: Intake) -> dict[int, Row]:
    """The rows that fit the header, each with its one building. The others are dropped."""
    positions = _positions(table, columns, elsewhere=buildings.roles if buildings else ())
    last_position = max(max(places) for places in positions.values())
    rows = {}
    for line, record in table.rows():
        is_short = len(record) <= last_position
        spills_over = any(record[len(table.headers) :])
        if is_short or spills_over:
            intake.drop(line, "its cells don't fit the header")
            continue
        row: Row = defaultdict(str)
        for role, places in positions.items():
            row[role] = BETWEEN_CELLS.join(record[place] for place in places)
        found = buildings.on(row["parcel"]) if buildings else [{}]
        if len(found) == 1:
            row.update(found[0])
        else:  # The row stays for now, as it may show that another is part of a package.
            intake.drop(line, f"its parcel has {'several different rows' if found else 'no row'} in the second file")
        rows[line] = row
    return rows


def _positions(table: Table, columns: Columns, elsewhere: Collection[Role]) -> dict[Role, list[int]]:
    here = {role: headers for role, headers in columns.headers_by_role.items() if role not in elsewhere}
    positions = {role: list(map(table.position, headers)) for role, headers in here.items()}
    label_places = set(positions.get("label", ()))
    for role, places in positions.items():
        if role not in ("label", "instrument") and label_places.intersection(places):
            cause = f"the map's columns.label is its columns.{role} too, which would show it"
            raise BenchError(table.path, cause, "Leave one of them out of the map.")
    return positions


def _identity(sale: Sale) -> Hashable:
    """Without a parcel number, only a row that is alike in everything is a repeat."""
    if sale.parcel:
        return sale.county.casefold(), sale.parcel_key, sale.date, sale.price
    return sale


def _label(row: Row) -> Label:
    return tuple(row["label"].split(BETWEEN_CELLS))


def _parcel(row: Row) -> str:
    parts = row["parcel"].split(BETWEEN_CELLS)
    if all(_NO_PARCEL_NUMBER.fullmatch(part) for part in parts):
        return ""
    return _text(BETWEEN_PARCEL_PARTS.join(parts))


def _joined(row: Row, role: Role, separator: str) -> str:
    filled = [cell for cell in row[role].split(BETWEEN_CELLS) if cell]
    return _text(separator.join(filled))


def _text(cell: str) -> str:
    printable = "".join(letter for letter in cell[:LONGEST_TEXT] if letter.isprintable())
    # A bar would start a new field of the packet.
    return printable.replace("|", "/")


class _RowReader:
    def __init__(self, mapping: ColumnMap, conventions: Conventions) -> None:
        self._mapping = mapping
        self._conventions = conventions
        self._valid_labels = ValidLabels(mapping.valid_labels)
        self._kinds = {code(kind) for kind in mapping.kinds}

    def sale(self, row: Row, line: int) -> Sale:
        """A row with several faults is dropped for the first that is met here."""
        price = self._price(row)
        size = self._size(row)
        county = self._county(row)
        position = self._position(row)
        kind = self._kind(row)
        date = self._date(row)
        return Sale(
            date=date,
            price=price,
            size=size,
            built=self._built(row),
            centiacres=self._centiacres(row),
            position=position,
            county=county,
            area=_text(row["area"]),
            kind=kind,
            parcel=_parcel(row),
            deed=_text(row["deed"]),
            grantor=_joined(row, "grantor", " "),
            grantee=_joined(row, "grantee", " "),
            remarks=_joined(row, "remarks", "; "),
            valid=not self._mapping.columns.label or self._valid_labels.include(_label(row)),
            line=line,
        )

    def transfers(self, rows: Mapping[int, Row]) -> list[Transfer]:
        """One for each parcel's sale, even where its row is of no other use, as that of a vacant lot is."""
        found: dict[Hashable, Transfer] = {}
        for line, row in rows.items():
            with contextlib.suppress(_UnusableRow):
                transfer = Transfer(
                    line=line,
                    county=self._county(row).casefold(),
                    day=self._date(row),
                    has_a_day=bool(row["date"]),
                    price=self._price(row),
                    area=row["area"],
                    instrument=row["instrument"],
                    parties=(squash(row["grantor"]), squash(row["grantee"])),
                )
                parcel = (
                    parcel_key(row["parcel"].split(BETWEEN_CELLS))
                    if _parcel(row)
                    else row[self._mapping.columns.size_role]
                )
                found.setdefault((transfer.county, transfer.day, transfer.price, parcel), transfer)
        return list(found.values())

    def unread_roles(self, row: Row) -> list[Role]:
        """The optional numbers, the parcel's among them, whose cell holds something else."""
        unread = [role for role in OPTIONAL_NUMBERS if row[role] and self._written_number(row, role) is None]
        if row["parcel"].strip() and not _parcel(row):
            unread.append("parcel")
        return unread

    def _written_number(self, row: Row, role: Role) -> Fraction | None:
        return cells.read_number(
            row[role],
            decimal_comma=self._conventions.decimal_comma,
            implied_decimals=self._mapping.implied_decimals.get(role, 0),
        )

    def _number_or_zero(self, row: Row, role: Role) -> Fraction:
        number = self._written_number(row, role)
        if number is None or abs(number) >= LARGEST_AMOUNT:
            return Fraction(0)
        return number

    def _price(self, row: Row) -> int:
        price = round(self._number_or_zero(row, "price"))
        if price < 1:
            raise _UnusableRow("its price is missing, zero or can't be read")
        return price

    def _size(self, row: Row) -> int:
        role = self._mapping.columns.size_role
        size = round(self._number_or_zero(row, role))
        if size < SMALLEST_SIZE:
            raise _UnusableRow(f"its {role} is missing, under {SMALLEST_SIZE} or can't be read")
        return size

    def _county(self, row: Row) -> str:
        county = _text(row["county"] if self._mapping.columns.county else cells.tidy(self._mapping.county))
        if not county:
            raise _UnusableRow("its county is missing")
        return county

    def _position(self, row: Row) -> Position | None:
        if not self._mapping.columns.latitude:
            return None
        latitude = round(self._number_or_zero(row, "latitude") * MICRODEGREES_PER_DEGREE)
        longitude = round(self._number_or_zero(row, "longitude") * MICRODEGREES_PER_DEGREE)
        if not latitude or not longitude:
            raise _UnusableRow("its position is missing or can't be read")
        return Position(latitude, longitude)

    def _kind(self, row: Row) -> str:
        if self._kinds and code(row["kind"]) not in self._kinds:
            raise _UnusableRow("its kind is not among the map's kinds")
        return _text(row["kind"])

    def _date(self, row: Row) -> datetime.date:
        written = row["date"] or self._first_of_the_month(row)
        date = cells.read_date(written, self._conventions.date_order, self._conventions.date_digits)
        if date is None or date.year not in CREDIBLE_SALE_YEARS:
            raise _UnusableRow("its date is missing or can't be read")
        return date

    def _first_of_the_month(self, row: Row) -> str:
        year = int(self._number_or_zero(row, "year"))
        month = cells.month_number(row["month"])
        return f"{year}-{month}-1" if month else ""

    def _built(self, row: Row) -> int:
        year = int(self._number_or_zero(row, "built"))
        return year if year in CREDIBLE_BUILDING_YEARS else 0

    def _centiacres(self, row: Row) -> int:
        acres = self._number_or_zero(row, "acres")
        if not acres:
            acres = self._number_or_zero(row, "lot_sqft") / SQFT_PER_ACRE
        return max(0, round(100 * acres))
