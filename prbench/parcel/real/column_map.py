"""The map that says what a county's columns mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Optional, get_args

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError
from prbench.parcel.real.cells import DateDigits, DateOrder

Role = Literal[
    "price", "label", "date", "year", "month", "sqft", "assessed", "built", "acres", "lot_sqft", "county", "area",
    "latitude", "longitude", "kind", "parcel", "deed", "grantor", "grantee", "remarks", "instrument",
]  # fmt: skip
# One row of a county's file. A role that the map leaves out has an empty cell. The cells of a role with several
# columns are joined by a tab, which no tidied cell holds.
Row = dict[Role, str]
BETWEEN_CELLS = "\t"

NUMERIC_ROLES: tuple[Role, ...] = ("price", "sqft", "assessed", "acres", "lot_sqft")
ROLES_OF_SEVERAL_COLUMNS: tuple[Role, ...] = ("label", "parcel", "grantor", "grantee", "remarks", "instrument")
MOST_IMPLIED_DECIMALS = 6


@dataclass(frozen=True)
class Columns:
    """The header of the column in each role, or the headers of its columns. Empty where the file has none."""

    price: str = ""
    label: tuple[str, ...] = ()
    date: str = ""
    year: str = ""
    month: str = ""
    sqft: str = ""
    assessed: str = ""
    built: str = ""
    acres: str = ""
    lot_sqft: str = ""
    county: str = ""
    area: str = ""
    latitude: str = ""
    longitude: str = ""
    kind: str = ""
    parcel: tuple[str, ...] = ()
    deed: str = ""
    grantor: tuple[str, ...] = ()
    grantee: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    instrument: tuple[str, ...] = ()

    @property
    def size_role(self) -> Role:
        return "sqft" if self.sqft else "assessed"

    @property
    def has_a_place(self) -> bool:
        return bool(self.area or self.latitude)

    @property
    def headers_by_role(self) -> dict[Role, tuple[str, ...]]:
        """Of the roles that the file has."""
        found = {}
        for role in get_args(Role):
            headers = getattr(self, role) if role in ROLES_OF_SEVERAL_COLUMNS else (getattr(self, role),)
            if any(headers):
                found[role] = headers
        return found

    @property
    def headers(self) -> list[str]:
        return [header for headers in self.headers_by_role.values() for header in headers]


@dataclass(frozen=True)
class ColumnMap:
    """A map file, whose keys docs/real-data.md describes."""

    state: str
    columns: Columns
    valid_labels: tuple[tuple[str, ...], ...] = ()
    county: str = ""
    kinds: tuple[str, ...] = ()
    implied_decimals: dict[str, int] = field(default_factory=dict)
    date_order: Optional[DateOrder] = None
    date_digits: Optional[DateDigits] = None
    telltales: tuple[str, ...] = ()
    notes: str = ""
    credit: str = ""
    building_parcel: tuple[str, ...] = ()


def load_map(path: Path) -> ColumnMap:
    text = files.read_text(path, files.MIB)
    written = jsontext.parse(text, path, by_hand=True)
    _make_lists(written)
    mapping = codec.decode(ColumnMap, written, path)
    if fault := next(_faults(mapping), None):
        raise BenchError(path, fault, "See docs/real-data.md.")
    return mapping


def _make_lists(written: object) -> None:
    """Where several headers or labels may stand, one needs no brackets. Any other shape is for the codec to refuse."""
    if not isinstance(written, dict):
        return
    columns = written.get("columns")
    if isinstance(columns, dict):
        for role in ROLES_OF_SEVERAL_COLUMNS:
            columns[role] = [header for header in _as_list(columns.get(role, "")) if header != ""]
    if "building_parcel" in written:
        written["building_parcel"] = _as_list(written["building_parcel"])
    if isinstance(written.get("valid_labels"), list):
        written["valid_labels"] = [_as_list(entry) for entry in written["valid_labels"]]


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _faults(mapping: ColumnMap) -> Iterator[str]:
    columns = mapping.columns
    if not re.fullmatch("[A-Za-z]{2}", mapping.state):
        yield "state: it needs two letters, such as IN"
    if not mapping.county and not columns.county:
        yield "county: it is needed, or else columns.county"
    if not columns.price:
        yield "columns.price: it is needed"
    if not columns.date and not (columns.year and columns.month):
        yield "columns.date: it is needed, or else year and month"
    if not columns.sqft and not columns.assessed:
        yield "columns.sqft: it is needed, or else assessed"
    if bool(columns.latitude) != bool(columns.longitude):
        yield "columns.latitude and longitude: give both or neither"
    if columns.label and not mapping.valid_labels:
        yield 'valid_labels: list those that mean a valid sale; "" is a blank'
    if columns.label and any(len(entry) not in (1, len(columns.label)) for entry in mapping.valid_labels):
        yield "valid_labels: a list among them needs one label for each column of columns.label"
    for role, digits in mapping.implied_decimals.items():
        if role not in NUMERIC_ROLES or not 0 <= digits <= MOST_IMPLIED_DECIMALS:
            yield f"implied_decimals: it takes 0 to {MOST_IMPLIED_DECIMALS} for any of {', '.join(NUMERIC_ROLES)}"
