"""The hidden market of one packet. Only its comps can tell a solver the price level."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.rng import Stream
from benchcore.stats import divide, round_to

BASIS_POINTS = 10_000
# Dollars per square foot, 3% apart: evenly spread in ratio from 65 to about 430.
PRICE_LEVELS = [65 * 103**step // 100**step for step in range(65)]


@dataclass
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
        size = BASIS_POINTS + divide(self.size_weight * (house.sqft - subject.sqft), subject.sqft)
        age = BASIS_POINTS + self.year_weight * (house.built - subject.built)
        land = BASIS_POINTS + divide(self.acre_weight * (house.centiacres - subject.centiacres), 100)
        return divide(self.subject_value * size * age * land, BASIS_POINTS**3)


def draw_market(rng: Stream) -> Market:
    subject = House(rng.between(960, 3200), rng.between(1925, 2008), rng.between(15, 160))
    level = rng.choice(PRICE_LEVELS) * rng.between(985, 1015)
    value = round_to(level * (8 * subject.sqft + 2 * 1800) // 10_000, 100)
    return Market(subject, value, rng.between(6500, 9000), rng.between(18, 42), rng.between(400, 900))


def similar_house(rng: Stream, subject: House) -> House:
    return House(
        sqft=subject.sqft * rng.between(860, 1140) // 1000,
        built=subject.built + rng.between(-12, 12),
        centiacres=max(10, subject.centiacres * rng.between(65, 135) // 100),
    )
