"""What is true of a county: one row of `key.jsonl`. It holds all that scoring needs, and the seed of the tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from prbench.county import tables
from prbench.county.effects import Effect
from prbench.county.generator import Study
from prbench.county.questions import Question, StatedSale
from prbench.county.record_ids import RecordIds
from prbench.county.world.model import County
from prbench.county.years import YEARS, year_of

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


def key_of(study: Study, county_id: str, seed: str) -> Key:
    county = study.county
    stated = tables.stated_sales(county)
    effects = [Effect(county, fault) for fault in study.faults]
    return Key(
        id=county_id,
        seed=seed,
        faults=tuple(fault.name for fault in study.faults),
        unmarked=tuple(fault.name for fault in study.faults if not fault.marks_records),
        misleading=tuple(study.misleading),
        faulty_sales=_percent_by_year([(year_of(sale.stated_day), bool(sale.faults)) for sale in county.sales]),
        faulty_roll=_percent_by_year([(line.year, bool(line.faults)) for line in county.rolls.values()]),
        figures={question.name: _figure(county, question, stated, effects) for question in study.questions},
    )


def _figure(county: County, question: Question, stated: Sequence[StatedSale], effects: Sequence[Effect]) -> Figure:
    return Figure(
        truth=round(question.truth(county), question.decimals),
        face_value=round(float(question.face_value(stated)), question.decimals),
        shifts=tuple(round(PER_MILLE * effect.shift(question)) for effect in effects),
    )


def _percent_by_year(records: Sequence[tuple[int, bool]]) -> tuple[int, ...]:
    """Of pairs of a year and whether the record is faulty."""
    by_year = [[is_faulty for year, is_faulty in records if year == wanted] for wanted in YEARS]
    return tuple(round(100 * sum(flags) / len(flags)) for flags in by_year)
