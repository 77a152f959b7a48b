"""`naive`, `hedged` and `tidy`: what the tables give to someone who suspects nothing."""

from __future__ import annotations

from collections import defaultdict
from statistics import median

from benchcore.schema import Item, JsonObject
from prbench.county.baselines.estimating import Estimate, Observation, Picture
from prbench.county.baselines.reading import Records, SaleRow, read_records
from prbench.county.numbers import ln
from prbench.county.questions import StatedSale, question_in
from prbench.county.years import year_of

# About the sampling error of the median of a year's prices.
NAIVE_ERROR = 0.014
# About the typical error of the figure at face value, over the default mix of levels.
HEDGED_ERROR = 0.07
NOMINAL_PRICE = 10_000
# In logarithms, from the year's median ratio of price to appraisal: about four standard deviations.
OUTLIER = 0.35


def naive(item: Item) -> JsonObject:
    return _at_face_value(item, NAIVE_ERROR, "Every row at face value.")


def hedged(item: Item) -> JsonObject:
    """What can be earned by admitting doubt, without looking for its cause."""
    return _at_face_value(item, HEDGED_ERROR, "Every row at face value, with a wide interval.")


def _at_face_value(item: Item, error: float, rationale: str) -> JsonObject:
    question = question_in(item.task)
    stated = []
    for sale in read_records(item.files).sales:
        year = year_of(sale.day)
        roll = sale.parcel.rolls[year]
        stated.append(StatedSale(year, sale.price, roll.assessed, roll.sqft))
    return Estimate(question.face_value(stated), error).answer(question, [], rationale)


def tidy(item: Item) -> JsonObject:
    question = question_in(item.task)
    records = read_records(item.files)
    sales = [
        Observation(sale.parcel, sale.day, sale.price, not any(day < sale.day for day in sale.parcel.additions))
        for sale in _without_outliers(_without_repeats(records))
    ]
    estimate = Picture(records.homes, sales).estimate(question)
    return estimate.answer(
        question, [], "Nominal prices, duplicates and outliers dropped; prices set against the roll."
    )


def _without_repeats(records: Records) -> list[SaleRow]:
    firsts: dict[tuple[str, int], SaleRow] = {}
    for sale in records.sales:
        if sale.price >= NOMINAL_PRICE:
            firsts.setdefault((sale.parcel.pin, sale.price), sale)
    return list(firsts.values())


def _without_outliers(sales: list[SaleRow]) -> list[SaleRow]:
    ratios = {sale: ln(sale.price / sale.parcel.rolls[year_of(sale.day)].assessed) for sale in sales}
    by_year = defaultdict(list)
    for sale, ratio in ratios.items():
        by_year[year_of(sale.day)].append(ratio)
    usual = {year: median(values) for year, values in by_year.items()}
    return [sale for sale in sales if abs(ratios[sale] - usual[year_of(sale.day)]) < OUTLIER]
