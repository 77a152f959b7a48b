"""What is true of a packet: one row of `key.jsonl`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Optional

from benchcore.schema import JsonObject

BASE_FLAGS = (
    "price_scale",
    "non_arms_length",
    "multi_parcel_sale",
    "outlier",
    "duplicate_record",
    "cross_jurisdiction_comp",
    "jurisdiction_mismatch",
)


@dataclass(frozen=True)
class Jurisdiction:
    state: str
    county: str


@dataclass(frozen=True)
class Key:
    """`comps` is the number of rows; without it the share of valid comps excluded is unknown."""

    id: str
    truth_value: float
    jurisdiction: Jurisdiction
    traps: tuple[str, ...]
    excluded: tuple[str, ...]
    dup_pairs: tuple[tuple[str, ...], ...]
    trap_comps: dict[str, tuple[str, ...]]
    comps: Optional[int] = None
    flag_names: tuple[str, ...] = BASE_FLAGS
    corrections: dict[str, int] = field(default_factory=dict)
    decoys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unscored: tuple[str, ...] = ()


def key_row(key: Key) -> JsonObject:
    """The row as it is stored and hashed. An optional field is left out while it has its default."""
    row: JsonObject = {
        "id": key.id,
        "truth_value": key.truth_value,
        "jurisdiction": {"state": key.jurisdiction.state, "county": key.jurisdiction.county},
        "traps": list(key.traps),
        "excluded": list(key.excluded),
        "dup_pairs": [list(pair) for pair in key.dup_pairs],
        "trap_comps": {name: list(comps) for name, comps in key.trap_comps.items()},
    }
    if key.comps is not None:
        row["comps"] = key.comps
    if key.flag_names != BASE_FLAGS:
        row["flag_names"] = list(key.flag_names)
    if key.corrections:
        row["corrections"] = dict(key.corrections)
    if key.decoys:
        row["decoys"] = {name: list(comps) for name, comps in key.decoys.items()}
    if key.unscored:
        row["unscored"] = list(key.unscored)
    return row
