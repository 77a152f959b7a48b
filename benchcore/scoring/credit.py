"""Credit for a figure, and for an 80% interval around it, in integers."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore import stats
from benchcore.schema import FULL_MARKS

# Winkler's penalty is 2 / alpha, and an 80% interval has an alpha of 0.2.
MISS_PENALTY = 10


@dataclass(frozen=True)
class Interval:
    """From p10 to p90."""

    low: int
    high: int

    @property
    def width(self) -> int:
        return self.high - self.low

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high


def winkler_score(interval: Interval, truth: int) -> int:
    """The width, plus a penalty for the distance by which the interval misses. Lower is better."""
    miss = max(0, interval.low - truth, truth - interval.high)
    return interval.width + MISS_PENALTY * miss


def linear_credit(error: int, truth: int, tolerance_percent: int) -> int:
    """1 - error / tolerance, and not below 0. The tolerance is a percent of the truth."""
    lost = stats.share(100 * error, tolerance_percent * truth)
    return max(0, FULL_MARKS - lost)
