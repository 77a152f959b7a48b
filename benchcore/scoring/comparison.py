"""Differences between runs, with 95% intervals. Two runs are tied where the interval holds zero."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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
        if self.bounds is None:
            return 0
        low, high = self.bounds
        if low > 0:
            return 1
        return -1 if high < 0 else 0


def _around(value: int, stderr: int | None, n: int, *, paired: bool) -> Difference:
    if stderr is None:
        return Difference(value, None, n, paired)
    margin = stats.margin(stderr, n)
    return Difference(value, (value - margin, value + margin), n, paired)


def _in_quadrature(first: int, second: int) -> int:
    """How two independent errors add."""
    return isqrt(first**2 + second**2)


def paired(first: Mapping[str, int], second: Mapping[str, int]) -> Difference:
    """Of two runs' scores by cluster. Pairing cancels the luck of the items."""
    gaps = [score - second[cluster] for cluster, score in first.items()]
    return _around(stats.mean(gaps), stats.standard_error(gaps), len(gaps), paired=True)


def unpaired(first: Summary, second: Summary) -> Difference:
    """From totals alone: for a sealed set, or for runs on different sets."""
    stderr = None
    if first.stderr is not None and second.stderr is not None:
        stderr = _in_quadrature(first.stderr, second.stderr)
    return _around(first.composite - second.composite, stderr, min(first.clusters, second.clusters), paired=False)


def paired_rates(first: Sequence[Grade], second: Sequence[Grade], trap: str) -> Difference | None:
    """Agresti and Min's interval, which keeps a width where two runs never disagree."""
    both = [(ours.traps.get(trap), theirs.traps.get(trap)) for ours, theirs in zip(first, second)]
    pairs = [pair for pair in both if not {"handled", "missed", "unanswered"}.isdisjoint(pair)]
    if not pairs:
        return None
    only_first = sum(ours == "handled" and theirs != "handled" for ours, theirs in pairs)
    only_second = sum(ours != "handled" and theirs == "handled" for ours, theirs in pairs)
    lead = only_first - only_second
    # The method adds half an item to each of the four ways in which a pair can come out.
    padded_pairs = len(pairs) + 2
    padded_discordant = only_first + only_second + 1
    centre = stats.share(lead, padded_pairs)
    margin = isqrt(stats.Z_95**2 * (padded_discordant * padded_pairs - lead**2) // padded_pairs**3)
    value = stats.share(lead, len(pairs))
    low = max(-FULL_MARKS, min(value, centre - margin))
    high = min(FULL_MARKS, max(value, centre + margin))
    return Difference(value, (low, high), len(pairs), paired=True)


def paired_shares(first: Mapping[str, int], second: Mapping[str, int]) -> Difference:
    """Of each item's share of samples. As in Agresti and Min's method, made-up items keep a width where all agree."""
    gaps = [share - second[item] for item, share in first.items()]
    stderr = stats.standard_error([*gaps, FULL_MARKS // 2, -FULL_MARKS // 2])
    padded = _around(stats.mean(gaps), stderr, len(gaps) + 2, paired=True)
    bounds = padded.bounds and (max(-FULL_MARKS, padded.bounds[0]), min(FULL_MARKS, padded.bounds[1]))
    return replace(padded, bounds=bounds, n=len(gaps))


def unpaired_rates(first: Tally | None, second: Tally | None) -> Difference | None:
    """Newcombe's interval, from the two Wilson intervals."""
    if not (first and first.n and second and second.n):
        return None
    first_rate = stats.share(first.handled, first.n)
    second_rate = stats.share(second.handled, second.n)
    first_low, first_high = stats.wilson(first.handled, first.n)
    second_low, second_high = stats.wilson(second.handled, second.n)
    value = first_rate - second_rate
    below = _in_quadrature(first_rate - first_low, second_high - second_rate)
    above = _in_quadrature(first_high - first_rate, second_rate - second_low)
    return Difference(value, (value - below, value + above), min(first.n, second.n), paired=False)
