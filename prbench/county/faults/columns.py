"""Columns that are not what their headers say. These strike sales with or without a story of their own."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from dataclasses import replace
from functools import partial

from prbench.county.faults.fault import DOWN, UP, Dose, Fault
from prbench.county.numbers import exp, ln
from prbench.county.world.homes import QUALITY_DEVIATION
from prbench.county.world.model import County, Distortion, Sale
from prbench.county.years import FIRST_YEAR, LAST_DAY, STUDY_YEAR, YEARS, day_of, year_of

# Shorter delays than this are ordinary, and make no record faulty.
LONG_DELAY_DAYS = 30
LONGEST_DELAY_DAYS = 320


def _misreporting_title_company(name: str, county: County, dose: Dose) -> None:
    """It reports every price alike. The fault fades in because its share of the market grows."""
    company = county.names.institution("TITLE")
    for sale in county.sales:
        if sale.reported_factor == 1 and county.draws.happens(dose.share * max(0.06, dose.ramp.at(sale.closed))):
            factor = exp(dose.direction * dose.size * county.draws.noise(0.2))
            sale.title_company = company
            sale.reported_factor = factor
            sale.faults[name] = Distortion(price=factor, comparable=factor)


def _title_company_for_other_homes(county: County, dose: Dose) -> None:
    """It grows too, and its prices are off for their appraisals, since it truly serves better or worse homes."""
    company = county.names.institution("TITLE")
    share = county.draws.uniform(0.08, 0.2)
    for sale in county.sales:
        fit = 1 + dose.direction * (sale.home.quality - 1) / QUALITY_DEVIATION
        if sale.reported_factor == 1 and county.draws.happens(share * fit * max(0.06, dose.ramp.at(sale.closed))):
            sale.title_company = company


def _fall_behind(county: County, dose: Dose, delay: float) -> list[Sale]:
    """The recorder takes ever longer over deeds that come on paper. Gives the sales that waited."""
    ramp = replace(dose.ramp, start=dose.ramp.start - round(delay), full=dose.ramp.full - round(delay), floor=0)
    delayed = []
    for sale in county.sales:
        days = min(LONGEST_DELAY_DAYS, round(delay * ramp.at(sale.closed) * county.draws.noise(0.12)))
        if sale.on_paper and days > LONG_DELAY_DAYS and "recording_dates" not in sale.faults:
            sale.recorded = sale.closed + days
            delayed.append(sale)
    return delayed


def _recording_dates(county: County, dose: Dose) -> None:
    market = county.market
    yearly_growth = ln(market.yearly_level(STUDY_YEAR) / market.yearly_level(STUDY_YEAR - 1))
    paper_share = sum(sale.on_paper for sale in county.sales) / len(county.sales)
    for sale in _fall_behind(county, dose, 365 * dose.effect / paper_share / yearly_growth):
        sale.stated_day = sale.recorded
        staleness = market.level(sale.closed) / market.level(min(sale.recorded, LAST_DAY))
        sale.faults["recording_dates"] = Distortion(comparable=staleness)


def _backlog_with_true_dates(county: County, dose: Dose) -> None:
    if not any("recording_dates" in sale.faults for sale in county.sales):
        _fall_behind(county, dose, county.draws.uniform(20, 220))


def _net_assessment(county: County, dose: Dose) -> None:
    """A deduction for owners who live in their homes is phased in, and the roll prints what is left."""
    typical = sorted(county.rolls[home, STUDY_YEAR].appraised for home in county.homes)[len(county.homes) // 2]
    ramp = replace(dose.ramp, floor=0)
    deductions = {year: round(typical * 1.6 * dose.effect * ramp.at(day_of(year)) / 500) * 500 for year in YEARS}
    for line in county.rolls.values():
        deduction = deductions[line.year]
        if deduction and line.sqft and line.owner.lives_there:
            line.deduction = deduction
            line.faults.append("net_assessment")


def _slow_reappraisal(county: County, dose: Dose) -> None:
    """Some townships' appraisals truly fall behind, for owners of every kind."""
    lagging = county.draws.sample(county.townships, 3)
    ramp = replace(dose.ramp, floor=0)
    factors = {year: 1 - 0.02 * ramp.at(day_of(year)) for year in YEARS}
    for line in county.rolls.values():
        if line.parcel.township in lagging:
            line.appraised = round(line.appraised * factors[line.year] / 100) * 100


def _sales_chasing(county: County, dose: Dose) -> None:
    """A roll is closed late in its year, by when the assessor has seen that year's sales."""
    due = 0.0
    for sale in county.sales:
        line = county.rolls[sale.home, year_of(sale.closed)]
        chased = round(sale.price * county.draws.uniform(0.95, 1.0) / 100) * 100
        due = min(1.0, due + dose.effect * dose.ramp.at(sale.closed))
        if due > 0 and line.year > FIRST_YEAR and sale.is_market and chased > 1.03 * line.appraised:
            due -= ln(chased / line.appraised)
            sale.faults["sales_chasing"] = Distortion(appraisal=chased / line.appraised)
            line.appraised = chased
            line.faults.append("sales_chasing")


def _streets_are_reappraised(county: County, dose: Dose) -> None:
    """Appraisals jump here too, but for every home on a street, sold or not."""
    streets = list(dict.fromkeys(home.street for home in county.homes))
    since = {street: county.draws.between(FIRST_YEAR + 2, STUDY_YEAR) for street in county.draws.sample(streets, 6)}
    for line in county.rolls.values():
        if line.parcel.street in since and line.year >= since[line.parcel.street]:
            line.appraised = round(line.appraised * 1.08 / 100) * 100


def _title_fault(name: str, meaning: str, directions: tuple[int, ...]) -> Fault:
    plant = partial(_misreporting_title_company, name)
    return Fault(name, meaning, plant, _title_company_for_other_homes, directions, "offices", sizes=(0.075, 0.095))


FAULTS = (
    _title_fault("gross_prices", "One title company reports prices with the buyer's costs added.", UP),
    _title_fault("net_prices", "One title company reports what the seller got after commission and costs.", DOWN),
    Fault(
        "recording_dates",
        "For deeds filed on paper, the sale date is the day on which the recorder caught up with them.",
        _recording_dates,
        _backlog_with_true_dates,
        DOWN,
        "offices",
        needs_boom=True,
    ),
    Fault(
        "net_assessment",
        "The roll prints appraisals less a deduction for owners who live in the home.",
        _net_assessment,
        _slow_reappraisal,
        UP,
        "rolls",
        spoils=("appraisals",),
    ),
    Fault(
        "sales_chasing",
        "The assessor raises the appraisals of homes that have just sold, so they look better than the rest.",
        _sales_chasing,
        _streets_are_reappraised,
        DOWN,
        "rolls",
        spoils=("appraisals",),
    ),
)
