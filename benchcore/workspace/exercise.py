"""An item with all that it takes to answer and grade it outside a run: its key, its tools and its reward."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from benchcore.schema import FULL_MARKS, Item, JsonObject, Toolkit
from benchcore.scoring import grading

if TYPE_CHECKING:
    from benchcore.benchmark import Benchmark

# On a clean item the lazy answer is right. Careful work must still be rewarded there, so no floor is higher than this.
HIGHEST_FLOOR = 800_000


@dataclass(frozen=True)
class Exercise:
    """`queries` is the budget of its tools, where they have one."""

    benchmark: Benchmark
    tier: str
    item: Item
    key_row: JsonObject
    queries: int | None = None

    @cached_property
    def key(self) -> Any:
        return self.benchmark.read_key(self.key_row)

    @property
    def toolkit(self) -> Toolkit | None:
        toolkit = self.benchmark.toolkit
        return toolkit and replace(toolkit, queries=self.queries)

    @cached_property
    def floor(self) -> int:
        """The score of the best answer that skips the work."""
        benchmark = self.benchmark
        lazy = benchmark.lazy_answers(self.tier, self.key, self.item)
        marks = [benchmark.mark(self.key, self.item.id, answer) for answer in lazy]
        return min(HIGHEST_FLOOR, max((grading.weighted(each.parts, benchmark.weights) for each in marks), default=0))


def reward(score: int, floor: int) -> float:
    """From 0 at the floor to 1 at full marks."""
    return max(0, score - floor) / (FULL_MARKS - floor)
