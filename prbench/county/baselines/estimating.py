"""From sales that are believed to any of the figures.

Each price is set against the home's appraisal on the first roll. That takes out all that the assessor can see of a
home, and leaves the market's level and some noise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import median

from benchcore.schema import JsonObject
from prbench.county.baselines.reading import Parcel
from prbench.county.numbers import exp, fit_line, ln, mean, standard_error
from prbench.county.questions import Question
from prbench.county.years import FIRST_YEAR, STUDY_YEAR, month_of, year_of

# An 80% interval reaches this many standard errors to either side.
Z_80 = 1.2816
# Months and streets weigh the same however few sales they have, which costs some precision.
UNEVEN_WEIGHTS = 1.25


@dataclass(frozen=True)
class Observation:
    """A market sale. `shows_level` where its price is a fair one for the home as the first roll describes it."""

    home: Parcel
    day: int
    price: float
    shows_level: bool


@dataclass(frozen=True)
class Estimate:
    """`error` is the standard error, as a share of the figure."""

    figure: float
    error: float

    def answer(self, question: Question, distrusted: Sequence[str], rationale: str) -> JsonObject:
        def rounded(figure: float) -> float:
            return round(figure, question.decimals)

        return {
            "estimate": rounded(self.figure),
            "p10": rounded(self.figure * (1 - Z_80 * self.error)),
            "p90": rounded(self.figure * (1 + Z_80 * self.error)),
            "distrusted": list(distrusted),
            "rationale": rationale,
        }


@dataclass(frozen=True)
class Picture:
    """What a solver believes of a county.

    `quality` is what is known of a home beyond its description, in logarithms, where the homes that sold are no fair
    sample. `street_gains` is how each street has done against the county, in logarithms too.
    `remodelled` has the factor of each home's unpermitted work, and `deduction` is what homesteads are spared.
    `doubt` is the standard error that the repairs add to a median price.
    """

    homes: Sequence[Parcel]
    sales: Sequence[Observation]
    quality: Mapping[Parcel, float] = field(default_factory=dict)
    street_gains: Mapping[str, float] = field(default_factory=dict)
    remodelled: Mapping[Parcel, float] = field(default_factory=dict)
    deduction: float = 0
    doubt: float = 0.001

    def estimate(self, question: Question) -> Estimate:
        if question.name == "median_price":
            return Estimate(median(sale.price for sale in self.sales if year_of(sale.day) == STUDY_YEAR), self.doubt)
        now = self._residuals(STUDY_YEAR)
        level = _yearly_level(now)
        error = _error(now)
        if question.name == "growth":
            then = self._residuals(FIRST_YEAR)
            streets = mean([exp(self._gain(home)) for home in self.homes])
            return Estimate(streets * level / _yearly_level(then), sqrt(error * error + _error(then) * _error(then)))
        worth = self._worth_at_first_level()
        if question.name == "mean_value":
            return Estimate(level * _mean_over_typical(now) * mean(list(worth.values())), error)
        if question.name == "value_per_sqft":
            return Estimate(level * median(value / home.study_roll.sqft for home, value in worth.items()), error)
        # True ratios scatter evenly, and far more than these, so their median is best judged by the mean of these.
        typical = exp(mean([ln(self._full_appraisal(home) / value) for home, value in worth.items()]))
        return Estimate(typical / level, error)

    def _gain(self, home: Parcel) -> float:
        return self.street_gains.get(home.street, 0)

    def _full_appraisal(self, home: Parcel) -> float:
        return home.study_roll.assessed + (self.deduction if home.study_roll.homestead else 0)

    def _residuals(self, year: int) -> list[list[float]]:
        """Month by month."""
        by_month = defaultdict(list)
        for sale in self.sales:
            if sale.shows_level and year_of(sale.day) == year:
                residual = ln(sale.price / sale.home.first_appraisal) - self.quality.get(sale.home, 0)
                gain = self._gain(sale.home) if year == STUDY_YEAR else 0
                by_month[month_of(sale.day)].append(residual - gain)
        return list(by_month.values())

    def _worth_at_first_level(self) -> dict[Parcel, float]:
        elasticity = _size_elasticity(self.homes)
        worth = {}
        for home in self.homes:
            growth = home.study_roll.sqft / home.rolls[FIRST_YEAR].sqft
            addition = exp(elasticity * ln(growth)) if growth > 1 else 1
            worth[home] = home.first_appraisal * addition * self.remodelled.get(home, 1) * exp(self._gain(home))
        return worth


def _yearly_level(months: Sequence[Sequence[float]]) -> float:
    """Each month weighs the same, however many homes sold in it."""
    return mean([exp(mean(residuals)) for residuals in months])


def _deviations(months: Sequence[Sequence[float]]) -> list[float]:
    centres = [mean(residuals) for residuals in months]
    return [residual - centre for residuals, centre in zip(months, centres) for residual in residuals]


def _error(months: Sequence[Sequence[float]]) -> float:
    return UNEVEN_WEIGHTS * standard_error(_deviations(months))


def _mean_over_typical(months: Sequence[Sequence[float]]) -> float:
    """Values are skewed, so their mean lies a little above the level that logarithms give."""
    return mean([exp(deviation) for deviation in _deviations(months)])


def _size_elasticity(homes: Sequence[Parcel]) -> float:
    """The slope of the appraisal on the floor area, in logarithms."""
    _, slope = fit_line([(ln(home.rolls[FIRST_YEAR].sqft), ln(home.first_appraisal)) for home in homes])
    return slope
