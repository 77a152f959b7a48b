"""The hidden market of one packet. Only its comps can tell a solver the price level.

The released tiers draw from these figures, in this order, so they never change.
"""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from benchcore.rng import Stream
from benchcore.stats import divide, round_to

BASIS_POINTS = 10_000
# Dollars per square foot, 3% apart: evenly spread in ratio from 65 to about 430.
PRICE_LEVELS = tuple(65 * 103**step // 100**step for step in range(65))
TYPICAL_SQFT = 1_800
SMALLEST_LOT_CENTIACRES = 10
VALUATION_YEAR = 2026


@dataclass(frozen=True)
class House:
    sqft: int
    built: int
    centiacres: int

    @property
    def acres(self) -> str:
        return f"{self.centiacres // 100}.{self.centiacres % 100:02d}"


@dataclass(frozen=True)
class Market:
    """The weights are basis points of value: per doubling of size, per year newer, per acre."""

    subject: House
    subject_value: int
    size_weight: int
    year_weight: int
    acre_weight: int

    def value_of(self, house: House) -> int:
        subject = self.subject
        size_factor = BASIS_POINTS + divide(self.size_weight * (house.sqft - subject.sqft), subject.sqft)
        age_factor = BASIS_POINTS + self.year_weight * (house.built - subject.built)
        land_factor = BASIS_POINTS + divide(self.acre_weight * (house.centiacres - subject.centiacres), 100)
        return divide(self.subject_value * size_factor * age_factor * land_factor, BASIS_POINTS**3)


def draw_market(rng: Stream) -> Market:
    subject = House(sqft=rng.between(960, 3200), built=rng.between(1925, 2008), centiacres=rng.between(15, 160))
    return Market(
        subject=subject,
        subject_value=_draw_value(rng, subject),
        size_weight=rng.between(6500, 9000),
        year_weight=rng.between(18, 42),
        acre_weight=rng.between(400, 900),
    )


def _draw_value(rng: Stream, house: House) -> int:
    dollars_per_sqft = rng.choice(PRICE_LEVELS)
    # Up to 1.5% either way fills the gaps between the levels.
    jitter_per_mille = rng.between(985, 1015)
    # A large house is worth less by the foot, so two tenths of the size that is priced are a typical house's.
    priced_tenths_of_sqft = 8 * house.sqft + 2 * TYPICAL_SQFT
    value = dollars_per_sqft * jitter_per_mille * priced_tenths_of_sqft // (1000 * 10)
    return round_to(value, 100)


def draw_valuation_date(rng: Stream) -> datetime.date:
    return datetime.date(VALUATION_YEAR, month=rng.between(1, 9), day=1)


def similar_house(rng: Stream, subject: House) -> House:
    return House(
        sqft=subject.sqft * rng.between(860, 1140) // 1000,
        built=subject.built + rng.between(-12, 12),
        centiacres=max(SMALLEST_LOT_CENTIACRES, subject.centiacres * rng.between(65, 135) // 100),
    )
