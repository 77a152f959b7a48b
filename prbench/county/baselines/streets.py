"""How each street has done against the county, so that streets with few sales count as much as busy ones."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt

from prbench.county.baselines.estimating import Observation
from prbench.county.baselines.reading import Parcel
from prbench.county.numbers import fit_line, ln, mean
from prbench.county.years import STUDY_YEAR, day_of, month_of

RECENT = day_of(STUDY_YEAR - 1, 7)
# What a street's turnover suggests counts for as much as this many of its own sales.
WEIGHT_OF_THE_GUESS = 1.5


def street_gains(
    homes: Sequence[Parcel], sales: Sequence[Observation], quality: Mapping[Parcel, float]
) -> dict[str, float]:
    """In logarithms. A street with hardly a usable sale is taken to be like others that are as quiet."""
    residuals = _recent_residuals(sales, quality)
    deeds = Counter(home.street for home in homes for deed in home.deeds if deed.recorded >= RECENT)
    turnover = {home.street: sqrt(deeds[home.street]) for home in homes}
    intercept, slope = fit_line([(turnover[street], gain) for street, gains in residuals.items() for gain in gains])
    gains = {}
    for street, busy in turnover.items():
        guess = intercept + slope * busy
        own = residuals.get(street)
        trust = len(own) / (len(own) + WEIGHT_OF_THE_GUESS) if own else 0
        gains[street] = guess + trust * (mean(own) - guess) if own else guess
    return gains


def _recent_residuals(sales: Sequence[Observation], quality: Mapping[Parcel, float]) -> dict[str, list[float]]:
    """By street, how each price stands against its appraisal, beside the others of its month."""
    by_month = defaultdict(list)
    for sale in sales:
        if sale.shows_level and sale.day >= RECENT:
            residual = ln(sale.price / sale.home.first_appraisal) - quality.get(sale.home, 0)
            by_month[month_of(sale.day)].append((sale.home.street, residual))
    by_street = defaultdict(list)
    for pairs in by_month.values():
        usual = mean([residual for _, residual in pairs])
        for street, residual in pairs:
            by_street[street].append(residual - usual)
    return by_street
