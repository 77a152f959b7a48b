"""The map that says what a county's columns mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Optional

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.scoring.spelling import squash
from prbench.parcel.real.cells import DateOrder

Role = Literal[
    "price", "label", "date", "year", "month", "sqft", "assessed", "built", "acres", "lot_sqft", "county", "area",
    "latitude", "longitude", "kind", "parcel", "deed", "grantor", "grantee", "remarks",
]  # fmt: skip
# One row of a county's file. A role that the map leaves out has an empty cell.
Row = dict[Role, str]

NUMERIC_ROLES: tuple[Role, ...] = ("price", "sqft", "assessed", "acres", "lot_sqft")
MOST_IMPLIED_DECIMALS = 6


@dataclass(frozen=True)
class Columns:
    """The header of the column in each role. Empty where the file has none."""

    price: str = ""
    label: str = ""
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
    parcel: str = ""
    deed: str = ""
    grantor: str = ""
    grantee: str = ""
    remarks: tuple[str, ...] = ()

    @property
    def size_role(self) -> Role:
        return "sqft" if self.sqft else "assessed"

    @property
    def single_headers(self) -> dict[Role, str]:
        """Of the roles that the file has, all but the remarks, which may have several columns."""
        headers: dict[Role, str] = {
            "price": self.price,
            "label": self.label,
            "date": self.date,
            "year": self.year,
            "month": self.month,
            "sqft": self.sqft,
            "assessed": self.assessed,
            "built": self.built,
            "acres": self.acres,
            "lot_sqft": self.lot_sqft,
            "county": self.county,
            "area": self.area,
            "latitude": self.latitude,
            "longitude": self.longitude,
            "kind": self.kind,
            "parcel": self.parcel,
            "deed": self.deed,
            "grantor": self.grantor,
            "grantee": self.grantee,
        }
        return {role: header for role, header in headers.items() if header}

    @property
    def roles_and_headers(self) -> list[tuple[Role, str]]:
        pairs = list(self.single_headers.items())
        for header in self.remarks:
            pairs.append(("remarks", header))
        return pairs


@dataclass(frozen=True)
class ColumnMap:
    """A map file, whose keys docs/real-data.md describes."""

    state: str
    columns: Columns
    valid_labels: tuple[str, ...]
    county: str = ""
    kinds: tuple[str, ...] = ()
    implied_decimals: dict[str, int] = field(default_factory=dict)
    date_order: Optional[DateOrder] = None
    telltales: tuple[str, ...] = ()
    notes: str = ""
    credit: str = ""


def load_map(path: Path) -> ColumnMap:
    text = files.read_text(path, files.MIB)
    mapping = codec.decode(ColumnMap, jsontext.parse(text, path, by_hand=True), path)
    if fault := next(_faults(mapping), None):
        raise BenchError(path, fault, "See docs/real-data.md.")
    return mapping


def _faults(mapping: ColumnMap) -> Iterator[str]:
    columns = mapping.columns
    if not re.fullmatch("[A-Za-z]{2}", mapping.state):
        yield "state: it needs two letters, such as IN"
    if not mapping.county and not columns.county:
        yield "county: it is needed, or else columns.county"
    if not columns.price:
        yield "columns.price: it is needed"
    if not columns.label:
        yield "columns.label: the assessor's verdict on each sale is needed"
    other_headers = [squash(header) for role, header in columns.roles_and_headers if role != "label"]
    if squash(columns.label) in other_headers:
        yield "columns.label: it is mapped to another role too, which would show it"
    if not columns.date and not (columns.year and columns.month):
        yield "columns.date: it is needed, or else year and month"
    if not columns.sqft and not columns.assessed:
        yield "columns.sqft: it is needed, or else assessed"
    if bool(columns.latitude) != bool(columns.longitude):
        yield "columns.latitude and longitude: give both or neither"
    if not mapping.valid_labels:
        yield 'valid_labels: list those that mean a valid sale; "" is a blank'
    for role, digits in mapping.implied_decimals.items():
        if role not in NUMERIC_ROLES or not 0 <= digits <= MOST_IMPLIED_DECIMALS:
            yield f"implied_decimals: it takes 0 to {MOST_IMPLIED_DECIMALS} for any of {', '.join(NUMERIC_ROLES)}"
