"""What is asked of a county. Each question defines its figure exactly, and names no fault and no method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Callable

from prbench.county.faults.fault import Basis
from prbench.county.numbers import mean
from prbench.county.tier import DECIMALS, MOST_DISTRUSTED, shown
from prbench.county.world.model import County, Parcel
from prbench.county.years import FIRST_YEAR, LAST_YEAR, STUDY_YEAR, day_of, year_of

_VALUE = (
    "A home's market value is the cash price that it would be expected to fetch in an arm's-length sale on the open "
    f"market. Take each home as it stood on 1 January {STUDY_YEAR}, at the average price level of {STUDY_YEAR}."
)


@dataclass(frozen=True)
class StatedSale:
    """A row of the table of sales, with its home's line in that year's roll, both taken at face value."""

    year: int
    price: int
    assessed: int
    sqft: int


@dataclass(frozen=True)
class Question:
    """`face_value` is the figure of someone who believes every row. `form` says how to write the answer."""

    name: str
    text: str
    form: str
    rests_on: tuple[Basis, ...]
    truth: Callable[[County], float]
    face_value: Callable[[Sequence[StatedSale]], float]

    @property
    def decimals(self) -> int:
        return DECIMALS[self.name]

    def shown(self, figure: float) -> str:
        return shown(self.name, figure)


def _market_value(county: County, home: Parcel) -> float:
    return home.value(day_of(STUDY_YEAR)) * county.market.yearly_level(STUDY_YEAR)


def _true_growth(county: County) -> float:
    streets = mean([home.trend.factor(day_of(STUDY_YEAR)) for home in county.homes])
    return streets * county.market.yearly_level(STUDY_YEAR) / county.market.yearly_level(FIRST_YEAR)


def _true_median_price(county: County) -> float:
    return median(sale.cash_price for sale in county.sales if sale.is_market and year_of(sale.closed) == STUDY_YEAR)


def _true_mean_value(county: County) -> float:
    return mean([_market_value(county, home) for home in county.homes])


def _true_median_ratio(county: County) -> float:
    return median(county.rolls[home, STUDY_YEAR].appraised / _market_value(county, home) for home in county.homes)


def _true_value_per_sqft(county: County) -> float:
    return median(_market_value(county, home) / county.rolls[home, STUDY_YEAR].sqft for home in county.homes)


def _in(year: int, sales: Sequence[StatedSale]) -> list[StatedSale]:
    return [sale for sale in sales if sale.year == year]


def _median_price(sales: Sequence[StatedSale], year: int = STUDY_YEAR) -> float:
    return median(sale.price for sale in _in(year, sales))


QUESTIONS = {
    question.name: question
    for question in (
        Question(
            "growth",
            f"By what factor did the market value of an unchanged home grow from {FIRST_YEAR} to {STUDY_YEAR}, on "
            "average over all the county's single-family homes, sold or not? Compare the average price level of "
            f"calendar {STUDY_YEAR} with that of calendar {FIRST_YEAR}. Market value is the cash price that a home "
            "would be expected to fetch in an arm's-length sale on the open market.",
            "a factor, so that 1.25 means 25% growth",
            ("values",),
            _true_growth,
            lambda sales: _median_price(sales) / _median_price(sales, FIRST_YEAR),
        ),
        Question(
            "median_price",
            "What was the median price of all the arm's-length, open-market sales of single-family homes that closed "
            f"with a deed in calendar {STUDY_YEAR}? A sale's price is the cash equivalent of what was paid for the "
            "home's own parcel.",
            "dollars",
            ("prices",),
            _true_median_price,
            _median_price,
        ),
        Question(
            "mean_value",
            f"What was the mean market value of all single-family homes on the {STUDY_YEAR} roll, sold or not? "
            f"{_VALUE}",
            "dollars",
            ("values",),
            _true_mean_value,
            lambda sales: mean([sale.price for sale in _in(STUDY_YEAR, sales)]),
        ),
        Question(
            "median_ratio",
            f"Over all single-family homes on the {STUDY_YEAR} roll, sold or not, what was the median ratio of the "
            f"assessor's full {STUDY_YEAR} appraisal to market value? {_VALUE}",
            "a ratio, so that 1 means appraised at market value",
            ("values", "appraisals"),
            _true_median_ratio,
            lambda sales: median(sale.assessed / sale.price for sale in _in(STUDY_YEAR, sales)),
        ),
        Question(
            "value_per_sqft",
            f"Over all single-family homes on the {STUDY_YEAR} roll, sold or not, what was the median market value per "
            f"square foot of floor area? {_VALUE}",
            "dollars per square foot",
            ("values",),
            _true_value_per_sqft,
            lambda sales: median(sale.price / sale.sqft for sale in _in(STUDY_YEAR, sales)),
        ),
    )
}


def prompt(county_name: str, question: Question, tables: Sequence[str]) -> str:
    return (
        f"You are an analyst for the assessor of {county_name} County. You have the county's records for {FIRST_YEAR} "
        f"to {LAST_YEAR}, as these tables: {', '.join(tables)}.\n\n"
        f"{question.text}\n\n"
        "End your reply with one JSON object:\n"
        '{"estimate": number, "p10": number, "p90": number, "distrusted": [ids], "rationale": text}\n'
        f"Give the estimate as {question.form}. p10 and p90 bound your 80% interval for the true figure. distrusted "
        f"takes up to {MOST_DISTRUSTED} rec_id values: a few examples of each kind of record that you dropped, "
        "corrected or found missing, if any.\n"
    )


def question_in(task: str) -> Question:
    """For the baselines, which read the prompt like any solver."""
    return next(question for question in QUESTIONS.values() if question.text in task)
