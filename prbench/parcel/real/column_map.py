"""The map that says what a county's columns mean, and a first guess at one."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Optional

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.scoring.spelling import squash

NUMERIC = ("price", "sqft", "assessed", "acres", "lot_sqft")


@dataclass(frozen=True)
class Columns:
    """The header of each column. Empty where the file has none."""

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
    def named(self) -> list[tuple[str, str]]:
        """Pairs of a role and a header."""
        single = [(role, header) for role, header in vars(self).items() if isinstance(header, str) and header]
        return single + [("remarks", header) for header in self.remarks]


@dataclass(frozen=True)
class ColumnMap:
    state: str
    columns: Columns
    valid_labels: tuple[str, ...]
    county: str = ""
    kinds: tuple[str, ...] = ()
    implied_decimals: dict[str, int] = field(default_factory=dict)
    date_order: Optional[Literal["mdy", "dmy"]] = None
    telltales: tuple[str, ...] = ()
    notes: str = ""
    credit: str = ""


def load_map(path: Path) -> ColumnMap:
    found = codec.decode(ColumnMap, jsontext.parse(files.read_text(path, files.MIB), path, by_hand=True), path)
    columns, others = found.columns, [squash(header) for role, header in found.columns.named if role != "label"]
    needs = {
        "state: it needs two letters, such as IN": re.fullmatch("[A-Za-z]{2}", found.state),
        "county: it is needed, or else columns.county": found.county or columns.county,
        "columns.price: it is needed": columns.price,
        "columns.label: the assessor's verdict on each sale is needed": columns.label,
        "columns.label: it is mapped to another role too, which would show it": squash(columns.label) not in others,
        "columns.date: it is needed, or else year and month": columns.date or (columns.year and columns.month),
        "columns.sqft: it is needed, or else assessed": columns.sqft or columns.assessed,
        "columns.latitude and longitude: give both or neither": bool(columns.latitude) == bool(columns.longitude),
        'valid_labels: list those that mean a valid sale; "" is a blank': found.valid_labels,
        f"implied_decimals: it takes 0 to 6 for any of {', '.join(NUMERIC)}": all(
            role in NUMERIC and 0 <= digits <= 6 for role, digits in found.implied_decimals.items()
        ),
    }
    for cause in (cause for cause, is_met in needs.items() if not is_met):
        raise BenchError(path, cause, "See docs/real-data.md.")
    return found


# For each role, patterns over a header's letters and digits, the best first.
_GUESSES = {
    "price": "sales?(price|amount) consideration ^price$",
    "label": "nonuse salecondition validtrending termsofsale valid qualifi",
    "date": "saledate conveyancedate dateofsale daterecorded date",
    "year": "(yr|year)sold saleyear",
    "month": "(mo|month)sold salemonth",
    "sqft": "liv(ing)?area floorarea finished(area|sq) ^(sqft|squarefeet)$",
    "assessed": "assessedvalue totalav assessed ^sev$",
    "built": "(yr|year)built ^built$",
    "acres": "acre",
    "lot_sqft": "lot(area|size|sqft)",
    "county": "^county(name)?$ ^town$",
    "area": "neighbou?rhood township city",
    "latitude": "^lat(itude)?$",
    "longitude": "^(lon|lng|long|longitude)$",
    "kind": "bldgtype residentialtype prop(erty)?(class|type)",
    "parcel": "parcel(number|id|no)|^parcel$ ^(pin|apn)$ address",
    "deed": "^(deed|instrument)(type)?$ saletype",
    "grantor": "grantor|seller(name)?$",
    "grantee": "grantee|buyer(name)?$",
}
_VALID_WORDS = re.compile(r"|normal|y|yes|valid|q|qualified|usable|good|0*3?armslength")


def guess_columns(headers: Sequence[str]) -> Columns:
    guessed: dict[str, str] = {}
    for role, patterns in _GUESSES.items():
        fitting = [
            h
            for pattern in patterns.split()
            for h in headers
            if re.search(pattern, squash(h)) and h not in guessed.values()
        ]
        guessed[role] = fitting[0] if fitting else ""
    remarks = tuple(header for header in headers if re.search("remark|comment|specialcircum", squash(header)))
    return dataclasses.replace(Columns(remarks=remarks), **guessed)  # type: ignore[arg-type]


def propose(columns: Columns, labels: Sequence[str]) -> str:
    valid = [label for label in labels if _VALID_WORDS.fullmatch(squash(label))]
    place = {"state": "", **({} if columns.county else {"county": ""})}
    shown = {"price": "", "label": "", **codec.encode(columns, defaults=False)}
    return jsontext.pretty({**place, "columns": shown, "valid_labels": [label for label in valid if label] or valid})
