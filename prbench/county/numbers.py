"""Arithmetic that gives the same bits on every machine.

The C library's `log` and `exp` differ between processors, and `sum()` of floats between Pythons. The four basic
operations, square roots and `fsum` don't, so everything here is made of those.
"""

from __future__ import annotations

from collections.abc import Collection
from math import fsum, sqrt

# Both functions shrink their argument by 2 to this power, where a short series is exact to eight digits or more.
_HALVINGS = 10
_SHRINK = 1 << _HALVINGS


def exp(x: float) -> float:
    small = x / _SHRINK
    result = 1 + small * (1 + small / 2 * (1 + small / 3 * (1 + small / 4)))
    for _ in range(_HALVINGS):
        result *= result
    return result


def ln(x: float) -> float:
    for _ in range(_HALVINGS):
        x = sqrt(x)
    z = (x - 1) / (x + 1)
    return 2 * _SHRINK * (z + z * z * z / 3)


def mean(values: Collection[float]) -> float:
    return fsum(values) / len(values)


def standard_error(values: Collection[float]) -> float:
    """Of the mean."""
    centre = mean(values)
    squares = fsum((value - centre) * (value - centre) for value in values)
    return sqrt(squares / (len(values) - 1) / len(values))


def fit_line(points: Collection[tuple[float, float]]) -> tuple[float, float]:
    """The intercept and the slope, by least squares."""
    mean_x = mean([x for x, _ in points])
    mean_y = mean([y for _, y in points])
    slope = fsum((x - mean_x) * (y - mean_y) for x, y in points) / fsum((x - mean_x) * (x - mean_x) for x, _ in points)
    return mean_y - slope * mean_x, slope


def present_value_share(rate: float, market_rate: float, months: int) -> float:
    """What each dollar of a level-payment loan is worth when money costs `market_rate`. Rates are in percent."""

    def annuity(percent: float) -> float:
        monthly = percent / 1200
        return (1 - exp(-months * ln(1 + monthly))) / monthly

    return annuity(market_rate) / annuity(rate)
