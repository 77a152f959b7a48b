"""From real sales to items and keys. A subject is a valid sale whose price is withheld as the truth."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from benchcore.base import codec
from benchcore.benchmark import Generated
from benchcore.rng import Stream
from benchcore.schema import Item
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.real.column_map import ColumnMap
from prbench.parcel.real.comps import (
    MECHANICAL_TRAPS,
    Comp,
    labelled,
    looks_ordinary,
    with_only_traps_scored,
    with_planted_traps,
)
from prbench.parcel.real.neighbours import Neighbours
from prbench.parcel.real.privacy import Pseudonyms
from prbench.parcel.real.prompt import render
from prbench.parcel.real.sales import Sale
from prbench.parcel.standard.prompt import comp_id

MOST_COMPS = 7
FEWEST_COMPS = 5
FEWEST_VALID_COMPS = 4
LOWEST_SUBJECT_PRICE = 1_000
# Many a sale has too few neighbours to be a subject.
TRIES_PER_PACKET = 25


@dataclass(frozen=True)
class Builder:
    """`name` is the split's. With `plant`, mechanical traps are added to the real sales."""

    name: str
    mapping: ColumnMap
    seed: str
    plant: bool

    def build(self, sales: Sequence[Sale], size: int) -> tuple[Generated, list[int]]:
        """Up to `size` packets, from sales in the order of their dates; and the file's line of each one's subject."""
        neighbours = Neighbours(sales)
        pseudonyms = Pseudonyms(sales)
        items: list[Item] = []
        keys = []
        lines = []
        for subject in self._candidate_subjects(sales, size):
            nearby = neighbours.of(subject, MOST_COMPS)
            if not _are_enough(nearby) or not self._is_fair_subject(subject, nearby):
                continue
            rng = Stream(self.seed, "packet", len(items))
            comps = self._comps_by_id(rng, [pseudonyms.applied(sale, rng) for sale in nearby])
            item_id = f"{self.name}-{len(items) + 1:04d}"
            items.append(Item(item_id, render(item_id, subject, comps, self.mapping, planted=self.plant)))
            keys.append(codec.encode(self._key(item_id, subject, comps)))
            lines.append(subject.line)
            if len(items) == size:
                break
        return Generated(items, keys), lines

    def _candidate_subjects(self, sales: Sequence[Sale], size: int) -> list[Sale]:
        eligible = [sale for sale in sales if sale.valid and sale.price >= LOWEST_SUBJECT_PRICE]
        count = min(len(eligible), TRIES_PER_PACKET * size)
        return Stream(self.seed, "subjects").sample(eligible, count)

    def _is_fair_subject(self, subject: Sale, nearby: Sequence[Sale]) -> bool:
        """Where no assessor has vouched for its price, its record has to."""
        return bool(self.mapping.columns.label) or looks_ordinary(subject, nearby, self.mapping.telltales)

    def _comps_by_id(self, rng: Stream, sales: Sequence[Sale]) -> dict[str, Comp]:
        comps = labelled(sales, self.mapping.telltales)
        if self.plant:
            comps = with_planted_traps(rng, comps)
        if not self.mapping.columns.label:
            comps = with_only_traps_scored(comps)
        return {comp_id(position): comp for position, comp in enumerate(rng.shuffled(comps), start=1)}

    def _key(self, item_id: str, subject: Sale, comps: Mapping[str, Comp]) -> Key:
        faults = {name: comp.fault for name, comp in comps.items() if comp.scored and comp.fault}
        traps = sorted(set(faults.values()))
        return Key(
            id=item_id,
            truth_value=subject.price,
            jurisdiction=Jurisdiction(self.mapping.state.upper(), subject.county),
            traps=tuple(traps),
            # A price in cents is to be decoded, and its sale kept.
            excluded=tuple(name for name, fault in faults.items() if fault != "price_scale"),
            dup_pairs=_duplicate_pairs(comps),
            trap_comps={trap: _comps_with(trap, faults) for trap in traps},
            comps=len(comps),
            flag_names=self._scored_flags(traps, comps.values()),
            unscored=tuple(name for name, comp in comps.items() if not comp.scored),
        )

    def _scored_flags(self, traps: Sequence[str], comps: Collection[Comp]) -> tuple[str, ...]:
        """A flag that the key lacks, but that a careful reader might raise, counts neither way."""
        arguable = set()
        if "outlier" in traps or not all(comp.scored for comp in comps):
            arguable.add(INVALID_SALE)
        if any(comp.had_wild_price for comp in comps):
            arguable.add("outlier")
        offered = [INVALID_SALE, *MECHANICAL_TRAPS] if self.plant else [INVALID_SALE]
        return tuple(flag for flag in offered if flag in traps or flag not in arguable)


def _are_enough(nearby: Sequence[Sale]) -> bool:
    valid = [sale for sale in nearby if sale.valid]
    return len(nearby) >= FEWEST_COMPS and len(valid) >= FEWEST_VALID_COMPS


def _comps_with(trap: str, faults: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(name for name, fault in faults.items() if fault == trap)


def _duplicate_pairs(comps: Mapping[str, Comp]) -> tuple[tuple[str, ...], ...]:
    pairs = []
    for copy in comps.values():
        if copy.fault == "duplicate_record":
            pairs.append(tuple(name for name, comp in comps.items() if comp.sale_number == copy.sale_number))
    return tuple(pairs)
