"""Work out a county's key from its simulation."""

from __future__ import annotations

from collections.abc import Sequence

from prbench.county import tables
from prbench.county.effects import Effect
from prbench.county.generator import Study
from prbench.county.key import PER_MILLE, Figure, Key
from prbench.county.questions import Question, StatedSale
from prbench.county.world.model import County
from prbench.county.years import YEARS, year_of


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
