"""The path of prices and of interest rates, month by month."""

from __future__ import annotations

from dataclasses import dataclass

from prbench.county.numbers import exp, mean
from prbench.county.world.draws import Draws
from prbench.county.years import FIRST_YEAR, LAST_YEAR, MONTHS, STUDY_YEAR, month_of

EARLIEST_YEAR = 1998
_SEASON = (-0.008, -0.007, -0.003, 0.002, 0.006, 0.008, 0.007, 0.005, 0.001, -0.002, -0.004, -0.005)


@dataclass(frozen=True)
class Market:
    """By year and month. All homes share one path, on which the start of the first year is about 1."""

    levels: dict[tuple[int, int], float]
    rates: dict[tuple[int, int], float]

    def level(self, day: int) -> float:
        return self.levels[month_of(day)]

    def yearly_level(self, year: int) -> float:
        return mean([self.levels[year, month] for month in MONTHS])

    def rate(self, day: int) -> float:
        """What banks charge, in percent."""
        return self.rates[month_of(day)]


def draw_market(draws: Draws, *, booms: bool) -> Market:
    """A boom is a true jump in the years that the questions are about."""
    logs = {}
    rates = {}
    log = 0.0
    rate = draws.uniform(5.8, 7.2)
    for year in range(EARLIEST_YEAR, LAST_YEAR + 1):
        is_boom_year = booms and year >= STUDY_YEAR - 1
        growth = draws.uniform(0.105, 0.135) if is_boom_year else draws.uniform(0.025, 0.08)
        for month in MONTHS:
            log += growth / 12 + draws.normal(0.0015)
            logs[year, month] = log + _SEASON[month - 1]
            rate += (6.5 - rate) / 20 + draws.normal(0.1)
            rates[year, month] = rate
    start = logs[FIRST_YEAR, 1]
    return Market({month: exp(value - start) for month, value in logs.items()}, rates)
