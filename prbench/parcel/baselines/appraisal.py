"""Sales comparison by rules of thumb. Only + - * / and sqrt, which round alike on every machine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from benchcore.schema import JsonObject
from prbench.parcel.baselines.reading import Building
from prbench.parcel.key import Jurisdiction

PER_YEAR, PER_ACRE = 0.003, 0.05
Z_80 = 1.2816
# Five comps say little about their own spread, so it is pooled with this much of a usual one.
USUAL_WEIGHT = 3


@dataclass(frozen=True)
class Opinion:
    value: float
    relative_margin: float


def adjusted(price: float, comp: Building, subject: Building) -> float:
    """What the comp's price says about the subject. Value grows as area to the power 3/4, or as assessed value."""
    root = math.sqrt(subject.size / comp.size)
    price *= root * root if subject.is_assessed else root * math.sqrt(root)
    if subject.built and comp.built:
        price *= 1 + PER_YEAR * max(-100, min(100, subject.built - comp.built))
    if subject.acres and comp.acres:
        price *= 1 + PER_ACRE * max(-5, min(5, subject.acres - comp.acres))
    return price


def reconcile(indications: Sequence[float], usual_spread: float, *, one_price: bool) -> Opinion:
    """A mean of values pulled in to 15% of their median, and an interval from their spread."""
    middle, n = median(indications), len(indications)
    tamed = [min(max(value, 0.85 * middle), 1.15 * middle) for value in indications]
    centre = math.fsum(tamed) / n
    squares = math.fsum((value / centre - 1) * (value / centre - 1) for value in tamed)
    variance = (squares + USUAL_WEIGHT * usual_spread * usual_spread) / (n - 1 + USUAL_WEIGHT)
    return Opinion(centre, Z_80 * math.sqrt(variance / n + (variance if one_price else 0)))


def answer(opinion: Opinion, place: Jurisdiction, excluded: Iterable[str], flags: Iterable[str]) -> JsonObject:
    return {
        "estimate_usd": round(opinion.value),
        "p10_usd": round(opinion.value * (1 - opinion.relative_margin)),
        "p90_usd": round(opinion.value * (1 + opinion.relative_margin)),
        "jurisdiction": vars(place),
        "excluded_comps": sorted(excluded),
        "flags": sorted(set(flags)),
    }
