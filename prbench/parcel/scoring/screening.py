"""Judge what an answer did with the comps. Excluding one and correcting one both count as treating it."""

from __future__ import annotations

from dataclasses import dataclass

from prbench.parcel.key import Key
from prbench.parcel.scoring.answer import Answer

CORRECTION_TOLERANCE_PERCENT = 1


@dataclass(frozen=True)
class Screening:
    """The comps that an answer treated rightly, treated wrongly, and should have treated."""

    hits: set[str]
    wrong: set[str]
    missed: set[str]


def screen(key: Key, answer: Answer) -> Screening:
    excluded = (answer.excluded or set()).difference(key.unscored)
    to_exclude = _comps_to_exclude(key, excluded)
    hits = excluded & to_exclude
    wrong = excluded - to_exclude
    if _asks_for_corrections(key):
        for comp, price in answer.corrected.items():
            if comp in excluded:
                continue
            if _is_right_correction(key, comp, price):
                hits.add(comp)
            else:
                wrong.add(comp)
    to_treat = to_exclude.union(key.corrections)
    return Screening(hits, wrong, missed=to_treat - hits)


def _comps_to_exclude(key: Key, excluded: set[str]) -> set[str]:
    """The key names one copy of each duplicate, but the copy that the answer chose is as good."""
    to_exclude = set(key.excluded)
    for pair in key.dup_pairs:
        chosen = [comp for comp in pair if comp in excluded]
        if chosen and to_exclude.isdisjoint(chosen):
            to_exclude.difference_update(pair)
            to_exclude.add(chosen[0])
    return to_exclude


def _asks_for_corrections(key: Key) -> bool:
    """Only a frontier packet does, so offering a correction anywhere else costs nothing."""
    return bool(key.decoys or key.corrections)


def _is_right_correction(key: Key, comp: str, cents: int | None) -> bool:
    if cents is None or comp not in key.corrections:
        return False
    right_cents = 100 * key.corrections[comp]
    return 100 * abs(cents - right_cents) < CORRECTION_TOLERANCE_PERCENT * right_cents
