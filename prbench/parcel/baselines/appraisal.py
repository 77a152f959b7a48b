"""Sales comparison by rules of thumb. Only + - * / and sqrt, which round alike on every machine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from benchcore.schema import JsonObject
from prbench.parcel.baselines.reading import Building
from prbench.parcel.key import Jurisdiction

# The share of its value that a house gains by being a year newer or having an acre more, up to a limit.
GAIN_PER_YEAR = 0.003
MOST_YEARS = 100
GAIN_PER_ACRE = 0.05
MOST_ACRES = 5
# No indication counts for less or more than these multiples of the median.
LOWEST_TO_MEDIAN = 0.85
HIGHEST_TO_MEDIAN = 1.15
# 80% of a normal distribution lies within this many standard deviations of its mean.
Z_80 = 1.2816
# Five comps say little about their own spread, so it is pooled with this much of a usual one.
USUAL_WEIGHT = 3


@dataclass(frozen=True)
class Opinion:
    """`relative_margin` is half of the 80% interval, as a share of the value."""

    value: float
    relative_margin: float


def adjusted(price: float, comp: Building, subject: Building) -> float:
    """The comp's indication: what its price says about the subject's value."""
    price *= _size_factor(comp, subject)
    if subject.built and comp.built:
        years_newer = _clamped(subject.built - comp.built, -MOST_YEARS, MOST_YEARS)
        price *= 1 + GAIN_PER_YEAR * years_newer
    if subject.acres and comp.acres:
        acres_more = _clamped(subject.acres - comp.acres, -MOST_ACRES, MOST_ACRES)
        price *= 1 + GAIN_PER_ACRE * acres_more
    return price


def _size_factor(comp: Building, subject: Building) -> float:
    """Value grows in step with assessed value, or as living area to the power 3/4."""
    root = math.sqrt(subject.size / comp.size)
    if subject.is_assessed:
        return root * root
    return root * math.sqrt(root)


def _clamped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def reconcile(indications: Sequence[float], usual_spread: float, *, one_price: bool) -> Opinion:
    """The mean of the indications, once the far ones are pulled in, and an interval from their spread."""
    count = len(indications)
    middle = median(indications)
    tamed = [_clamped(value, LOWEST_TO_MEDIAN * middle, HIGHEST_TO_MEDIAN * middle) for value in indications]
    mean = math.fsum(tamed) / count
    variance = _pooled_variance([value / mean - 1 for value in tamed], usual_spread)
    error_variance = variance / count
    if one_price:
        # A single sale strays from the subject's value as far as any comp does.
        error_variance += variance
    return Opinion(mean, Z_80 * math.sqrt(error_variance))


def _pooled_variance(deviations: Sequence[float], usual_spread: float) -> float:
    own_squares = math.fsum(deviation * deviation for deviation in deviations)
    usual_squares = USUAL_WEIGHT * usual_spread * usual_spread
    return (own_squares + usual_squares) / (len(deviations) - 1 + USUAL_WEIGHT)


def answer(
    opinion: Opinion, place: Jurisdiction, *, excluded: Iterable[str] = (), flags: Iterable[str] = ()
) -> JsonObject:
    return {
        "estimate_usd": round(opinion.value),
        "p10_usd": round(opinion.value * (1 - opinion.relative_margin)),
        "p90_usd": round(opinion.value * (1 + opinion.relative_margin)),
        "jurisdiction": {"state": place.state, "county": place.county},
        "excluded_comps": sorted(excluded),
        "flags": sorted(set(flags)),
    }
