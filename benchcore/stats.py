"""Statistics in integers, which come out the same everywhere. Shares are millionths."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt

from benchcore.schema import FULL_MARKS

# Student's t for a two-sided 95% interval, in thousandths, by degrees of freedom.
T_95 = {
    1: 12706, 2: 4303, 3: 3182, 4: 2776, 5: 2571, 6: 2447, 7: 2365, 8: 2306, 9: 2262, 10: 2228, 12: 2179,
    15: 2131, 19: 2093, 24: 2064, 29: 2045, 39: 2023, 59: 2001, 99: 1984, 199: 1972, 999: 1962,
}  # fmt: skip
# The normal distribution's counterpart, in millionths.
Z_95 = 1_959_964


def divide(numerator: int, denominator: int) -> int:
    """The one rounding rule: to the nearest integer, halves up. The denominator is positive."""
    return (2 * numerator + denominator) // (2 * denominator)


def round_to(value: int, step: int) -> int:
    return divide(value, step) * step


def share(count: int, total: int) -> int:
    return divide(count * FULL_MARKS, total)


def mean(values: Sequence[int]) -> int:
    return divide(sum(values), len(values))


def median(values: Sequence[int]) -> int:
    ordered = sorted(values)
    return divide(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)


def f1(hits: int, given: int, wanted: int) -> int:
    return share(2 * hits, given + wanted) if given + wanted else FULL_MARKS


def standard_error(values: Sequence[int]) -> int | None:
    """Of the mean of independent values."""
    n = len(values)
    if n < 2:
        return None
    total = sum(values)
    sum_of_squares = sum(value**2 for value in values)
    variance_of_mean = (n * sum_of_squares - total**2) // (n**2 * (n - 1))
    return isqrt(variance_of_mean)


def standard_deviation(values: Sequence[int]) -> int:
    """Of a sample of two or more."""
    n = len(values)
    return isqrt((n * sum(value**2 for value in values) - sum(values) ** 2) // (n * (n - 1)))


def margin(stderr: int, clusters: int) -> int:
    """Half of a 95% interval. Between table rows it takes the wider one."""
    degrees_of_freedom = max(listed for listed in T_95 if listed < clusters)
    return divide(stderr * T_95[degrees_of_freedom], 1000)


def wilson(successes: int, n: int) -> tuple[int, int]:
    """The 95% Wilson interval of a rate, which stays honest at 0 and at n."""
    z = Z_95
    centre = 2 * successes * FULL_MARKS**2 + z * z
    spread = z * isqrt(z * z + 4 * successes * (n - successes) * FULL_MARKS**2 // n)
    scale = 2 * (n * FULL_MARKS**2 + z * z)
    return share(centre - spread, scale), share(centre + spread, scale)
