"""A collection of true amounts, in which a stated one can be looked up at its own precision."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable

from benchcore.stats import divide
from strata_bench.answers.amounts import PARTS, Amount, Kind
from strata_bench.world.register import DOLLAR


class Sizes:
    """Kept without their signs, in the parts that `answers/amounts.py` uses."""

    def __init__(self) -> None:
        self._sorted: dict[Kind, list[int]] = defaultdict(list)

    def add_cents(self, amounts: Iterable[int]) -> None:
        for cents in amounts:
            insort(self._sorted["dollars"], abs(cents) * PARTS // DOLLAR)

    def add_percent(self, part: int, whole: int, kind: Kind = "percent") -> None:
        if whole:
            for each in {kind, "percent"}:
                insort(self._sorted[each], divide(100 * PARTS * abs(part), abs(whole)))

    def add_movement(self, change: int, base: int) -> None:
        self.add_percent(change, base, "rise" if change > 0 else "fall")

    def compare(self, first: int, second: int) -> None:
        """By how much two figures differ, in dollars and as a percentage of either."""
        self.add_cents([second - first])
        self.add_percent(second - first, first)
        self.add_percent(second - first, second)

    def add_change(self, earlier: int, later: int) -> None:
        self.add_cents([later - earlier])
        self.add_movement(later - earlier, earlier)
        # The peak stands so far above the trough.
        self.add_percent(later - earlier, later)

    def has(self, amount: Amount) -> bool:
        kinds: tuple[Kind, ...] = ("dollars", "percent") if amount.kind == "any" else (amount.kind,)
        return any(_has_near(self._sorted[kind], amount) for kind in kinds)


def _has_near(sizes: list[int], amount: Amount) -> bool:
    index = bisect_left(sizes, amount.size - amount.slack)
    return index < len(sizes) and sizes[index] <= amount.size + amount.slack
