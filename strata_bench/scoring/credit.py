"""Credit is an exact fraction from 0 to 1, so that a score is rounded only once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

FULL = Fraction(1)
HALF = Fraction(1, 2)
ZERO = Fraction(0)


def ratio(part: int, whole: int) -> Fraction:
    """A share of nothing is no credit."""
    return Fraction(part, whole) if whole else ZERO


def average(credits: Sequence[Fraction]) -> Fraction:
    return sum(credits, ZERO) / len(credits)


def overlap(given: Iterable[object], wanted: Iterable[object]) -> Fraction:
    """Precision times recall, so that listing everything earns little."""
    given_set = set(given)
    wanted_set = set(wanted)
    hits = len(given_set & wanted_set)
    return ratio(hits, len(given_set)) * ratio(hits, len(wanted_set))
