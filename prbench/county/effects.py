"""How far one fault would move a figure, were it the only one left unrepaired. Shifts are shares of the truth."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import fsum
from statistics import median

from prbench.county.faults.fault import Fault
from prbench.county.numbers import exp, ln, mean
from prbench.county.questions import Question
from prbench.county.world.model import County, Distortion, Parcel, Sale
from prbench.county.years import FIRST_YEAR, STUDY_YEAR, day_of, year_of


@dataclass(frozen=True)
class Effect:
    """Of one fault in one county. Its questions share the fault's effect on values, which is slow to work out."""

    county: County
    fault: Fault

    @cached_property
    def _study_year_too_high(self) -> float:
        return _values_too_high(self.county, self.fault, STUDY_YEAR)

    def shift(self, question: Question) -> float:
        county, fault = self.county, self.fault
        if not set(fault.spoils) & set(question.rests_on):
            return 0
        if question.rests_on == ("prices",):
            return _median_with(county, fault.name) / question.truth(county) - 1
        too_high = self._study_year_too_high
        if question.name == "growth":
            too_high -= _values_too_high(county, fault, FIRST_YEAR)
        if "appraisals" in question.rests_on:
            return exp(_appraisals_too_high(county, fault.name) - too_high) - 1
        return exp(too_high) - 1


def _believed(county: County, name: str, year: int) -> list[Sale]:
    """The year's sales, to someone who has missed this fault and no other."""

    def is_believed(sale: Sale) -> bool:
        if name in sale.faults:
            day = sale.stated_day if name == "recording_dates" else sale.closed
            is_kept = name != "withheld_sales" and (sale.is_market or _is_its_story(sale, name))
            return is_kept and year_of(day) == year
        return sale.is_market and year_of(sale.closed) == year

    return [sale for sale in county.sales if is_believed(sale)]


def _is_its_story(sale: Sale, name: str) -> bool:
    """Stories are told before the offices add their faults."""
    return next(iter(sale.faults)) == name


def _median_with(county: County, name: str) -> float:
    sales = _believed(county, name, STUDY_YEAR)
    return median(sale.cash_price * sale.faults.get(name, Distortion()).price for sale in sales)


def _values_too_high(county: County, fault: Fault, year: int) -> float:
    """In logarithms, as is the next."""
    sales = _believed(county, fault.name, year)
    if not fault.marks_records:
        day = day_of(year, 7)

        def unseen(home: Parcel) -> float:
            return ln(home.quality if fault.name == "selection" else home.trend.factor(day))

        return mean([unseen(sale.home) for sale in sales]) - mean([unseen(home) for home in county.homes])
    return fsum(ln(sale.faults[fault.name].comparable) for sale in sales if fault.name in sale.faults) / len(sales)


def _appraisals_too_high(county: County, name: str) -> float:
    """Of the homes that sold, against the full appraisals of all."""
    sales = _believed(county, name, STUDY_YEAR)
    lines = [county.rolls[sale.home, STUDY_YEAR] for sale in sales]
    deducted = mean([ln(1 - line.deduction / line.appraised) if name in line.faults else 0 for line in lines])
    chased = mean([ln(sale.faults.get(name, Distortion()).appraisal) for sale in sales])
    sold_share = len(sales) / len(county.homes)
    return chased * (1 - sold_share) if chased else deducted
