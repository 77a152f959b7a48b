"""What is true of a packet: one row of `key.jsonl`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Optional

# The traps of the standard and hard tiers. Their stored keys list no flags and are scored against these, so this
# tuple never changes. A tier with other traps writes its own `flag_names` into each key.
ORIGINAL_FLAGS = (
    "price_scale",
    "non_arms_length",
    "multi_parcel_sale",
    "outlier",
    "duplicate_record",
    "cross_jurisdiction_comp",
    "jurisdiction_mismatch",
)
# A packet of real sales offers some of these flags, and no other.
REAL_FLAGS = ("invalid_sale", "price_scale", "outlier", "duplicate_record")


@dataclass(frozen=True)
class Jurisdiction:
    state: str
    county: str


@dataclass(frozen=True)
class Key:
    """All that scoring needs. Comps are named by their ids, such as `C01`.

    `traps` are the flags to raise, out of the `flag_names` on offer. `trap_comps` and `decoys` have the comps of each
    trap and decoy. Of each of the `dup_pairs`, either comp may be the one that is excluded. `corrections` has the
    right price of each comp that must be corrected, and `unscored` comps may be kept or excluded.
    `comps` is the number of rows; without it the share of valid comps excluded is unknown.
    """

    id: str
    truth_value: float
    jurisdiction: Jurisdiction
    traps: tuple[str, ...]
    excluded: tuple[str, ...]
    dup_pairs: tuple[tuple[str, ...], ...]
    trap_comps: dict[str, tuple[str, ...]]
    comps: Optional[int] = None
    flag_names: tuple[str, ...] = ORIGINAL_FLAGS
    corrections: dict[str, int] = field(default_factory=dict)
    decoys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unscored: tuple[str, ...] = ()

    @property
    def is_of_real_sales(self) -> bool:
        return set(self.flag_names) <= set(REAL_FLAGS)
