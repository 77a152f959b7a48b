"""Differences between runs, with 95% intervals. Two runs are tied where the interval holds zero."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isqrt

from benchcore import stats
from benchcore.schema import FULL_MARKS, Grade, Summary, Tally


@dataclass(frozen=True)
class Difference:
    """The first minus the second, in millionths. `bounds` is None where the data give no spread."""

    value: int
    bounds: tuple[int, int] | None
    n: int
    paired: bool

    @property
    def sign(self) -> int:
        """1 or -1 where the data separate the two, else 0."""
        return 0 if self.bounds is None else (self.bounds[0] > 0) - (self.bounds[1] < 0)


def _around(value: int, stderr: int | None, n: int, *, paired: bool) -> Difference:
    margin = None if stderr is None else stats.margin(stderr, n)
    return Difference(value, None if margin is None else (value - margin, value + margin), n, paired)


def paired(first: Mapping[str, int], second: Mapping[str, int]) -> Difference:
    """Of two runs' scores by packet or by world. Pairing cancels the luck of the items."""
    gaps = [score - second[cluster] for cluster, score in first.items()]
    return _around(stats.mean(gaps), stats.standard_error(gaps), len(gaps), paired=True)


def unpaired(first: Summary, second: Summary) -> Difference:
    """From totals alone: for a sealed set, or for runs on different sets."""
    stderr = None if first.stderr is None or second.stderr is None else isqrt(first.stderr**2 + second.stderr**2)
    return _around(first.composite - second.composite, stderr, min(first.clusters, second.clusters), paired=False)


def paired_rates(first: Sequence[Grade], second: Sequence[Grade], trap: str) -> Difference | None:
    """Agresti and Min's interval, which keeps a width where two runs never disagree."""
    results = [(a.traps.get(trap), b.traps.get(trap)) for a, b in zip(first, second)]
    pairs = Counter((a != "missed", b != "missed") for a, b in results if {a, b} & {"handled", "missed"})
    if not (n := sum(pairs.values())):
        return None
    lead, discordant, m = pairs[True, False] - pairs[False, True], pairs[True, False] + pairs[False, True] + 1, n + 2
    z = round(stats.Z_95 * FULL_MARKS)
    centre, margin = stats.share(lead, m), isqrt(z * z * (discordant * m - lead * lead) // m**3)
    value = stats.share(lead, n)
    bounds = max(-FULL_MARKS, min(value, centre - margin)), min(FULL_MARKS, max(value, centre + margin))
    return Difference(value, bounds, n, paired=True)


def unpaired_rates(first: Tally | None, second: Tally | None) -> Difference | None:
    """Newcombe's interval, from the two Wilson intervals."""
    if not (first and first.n and second and second.n):
        return None
    a, b = stats.share(first.handled, first.n), stats.share(second.handled, second.n)
    (a_low, a_high), (b_low, b_high) = stats.wilson(first.handled, first.n), stats.wilson(second.handled, second.n)
    below, above = isqrt((a - a_low) ** 2 + (b_high - b) ** 2), isqrt((a_high - a) ** 2 + (b - b_low) ** 2)
    return Difference(a - b, (a - b - below, a - b + above), min(first.n, second.n), paired=False)
