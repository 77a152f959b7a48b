"""What is true of a county: one row of `key.jsonl`. It holds all that scoring needs, and the seed of the tables."""

from __future__ import annotations

from dataclasses import dataclass

from prbench.county.record_ids import RecordIds

PER_MILLE = 1000
# A fault that moves a figure by less than this many thousandths need not be found for that question.
SMALLEST_SHIFT_THAT_BEARS = 8


@dataclass(frozen=True)
class Figure:
    """One question's answer. `shifts` are in thousandths of the truth, in the order of the key's faults."""

    truth: float
    face_value: float
    shifts: tuple[int, ...]


@dataclass(frozen=True)
class Key:
    """`unmarked` are the faults that make no record faulty.

    `faulty_sales` and `faulty_roll` give, for each year, the percent of the records that are faulty.
    """

    id: str
    seed: str
    faults: tuple[str, ...]
    unmarked: tuple[str, ...]
    misleading: tuple[str, ...]
    faulty_sales: tuple[int, ...]
    faulty_roll: tuple[int, ...]
    figures: dict[str, Figure]

    @property
    def level(self) -> int:
        return len(self.faults)

    @property
    def record_ids(self) -> RecordIds:
        return RecordIds(self.seed, self.faults)

    def figure_for(self, item_id: str) -> Figure:
        return self.figures[question_name(item_id)]

    def bearing_on(self, item_id: str) -> dict[str, int]:
        """The faults that move this item's figure, each with its shift."""
        shifts = zip(self.faults, self.figure_for(item_id).shifts)
        return {name: shift for name, shift in shifts if abs(shift) >= SMALLEST_SHIFT_THAT_BEARS}


def question_name(item_id: str) -> str:
    return item_id.rpartition("/")[2]
