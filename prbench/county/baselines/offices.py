"""Faults that show only across many records: in a title company's prices, the dates, the rolls, or who sells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from statistics import median

from prbench.county.baselines.evidence import loan_for
from prbench.county.baselines.reading import Deed, Parcel, Records, SaleRow
from prbench.county.numbers import ln, mean, standard_error
from prbench.county.world import papers
from prbench.county.years import STUDY_YEAR, month_of, year_of

SMALLEST_MISREPORT = 0.03
LONG_DELAY_DAYS = 30
# In logarithms: an appraisal that rose this much more than others did is no noise.
CHASED = 0.08
FEWEST_CASES = 15
# Standard errors by which the homes that sold must differ from all before that is believed.
CLEAR_SELECTION = 3.5


def misreported_prices(records: Records) -> dict[str, float]:
    """By title company, the factor of its prices over those that the deed tax was paid on."""
    per_tax_dollar = defaultdict(list)
    for sale in records.sales:
        if sale.deed.tax:
            per_tax_dollar[sale.title_company].append(sale.price / sale.deed.tax)
    companies = {name: median(values) for name, values in per_tax_dollar.items()}
    usual = median(companies.values())
    return {name: value / usual for name, value in companies.items() if abs(value / usual - 1) > SMALLEST_MISREPORT}


class Calendar:
    """When sales really closed. A loan's note is dated at the closing; other deeds waited like their peers."""

    def __init__(self, records: Records) -> None:
        delays = defaultdict(list)
        for deed in records.deeds:
            loan = loan_for(deed)
            if loan and 0 <= deed.recorded - loan.day < 365:
                delays[deed.on_paper, month_of(deed.recorded)].append(deed.recorded - loan.day)
        self._usual_delays = {group: round(median(days)) for group, days in delays.items()}
        late = [sale for sale in records.sales if self._signed(sale.deed) < sale.day - LONG_DELAY_DAYS]
        self._dates_are_late = (
            sum(bool(loan_for(sale.deed)) and sale.deed.on_paper for sale in late) > 10 * FEWEST_CASES
        )

    def _signed(self, deed: Deed) -> int:
        loan = loan_for(deed)
        if loan and deed.recorded - loan.day < 365:
            return loan.day
        return deed.recorded - self._usual_delays.get((deed.on_paper, month_of(deed.recorded)), 0)

    def closing(self, deed: Deed, sale: SaleRow | None) -> int:
        if sale is None or (self._dates_are_late and deed.on_paper):
            return self._signed(deed)
        return sale.day


def homestead_deduction(records: Records) -> float:
    """Appeals quote the full appraisal."""
    gaps = [
        filing.amount - home.study_roll.assessed
        for home in records.homes
        for filing in home.filings
        if filing.description in papers.APPEAL.descriptions and year_of(filing.day) == STUDY_YEAR
        if home.study_roll.homestead
    ]
    return median(gaps)


def chased_homes(records: Records, sold: Collection[Parcel], deduction: float) -> set[Parcel]:
    """Those of the sold homes whose appraisal rose far more than their street's, with no addition to explain it."""
    rises = {
        home: ln((home.study_roll.assessed + deduction * home.study_roll.homestead) / home.first_appraisal)
        for home in records.homes
        if not home.additions
    }
    by_street = defaultdict(list)
    for home, rise in rises.items():
        by_street[home.street].append(rise)
    usual = {street: median(values) for street, values in by_street.items()}
    chased = {home for home in sold if home in rises and rises[home] - usual[home.street] > CHASED}
    return chased if len(chased) > FEWEST_CASES else set()


def unseen_quality(records: Records, sold: Collection[Parcel]) -> dict[Parcel, float]:
    """What each home's earlier price says beyond its appraisal, if the homes that sold are no fair sample in that."""
    by_month = defaultdict(list)
    ratios = {home: ln(home.earlier_price / home.first_appraisal) for home in records.homes if home.earlier_price}
    for home, ratio in ratios.items():
        by_month[month_of(home.earlier_day)].append(ratio)
    usual = {month: mean(values) for month, values in by_month.items()}
    quality = {home: ratio - usual[month_of(home.earlier_day)] for home, ratio in ratios.items()}
    of_the_sold = [quality[home] for home in sold if home in quality]
    return quality if abs(mean(of_the_sold)) > CLEAR_SELECTION * standard_error(of_the_sold) else {}
