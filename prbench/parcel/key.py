"""What is true of a packet: one row of `key.jsonl`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Optional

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
