"""The assessor's yearly rolls, and the owners' appeals against them."""

from __future__ import annotations

from prbench.county.world import papers
from prbench.county.world.model import County, RollLine
from prbench.county.years import STUDY_YEAR, YEARS, day_of

APPEALS_PER_YEAR = 90


def keep_rolls(county: County) -> None:
    """The assessor sees a home's description and its permitted additions, lags the market, and errs a little."""
    draws = county.draws
    drift = county.drifts["appraisals"]
    first_level = draws.uniform(0.84, 0.9) / drift.factor(day_of(STUDY_YEAR))
    levels = {
        year: county.market.yearly_level(year) * first_level * drift.factor(day_of(year)) * draws.noise(0.004)
        for year in YEARS
    }
    new_years = {year: day_of(year) for year in YEARS}
    for parcel in (*county.homes, *county.lots):
        opinion = parcel.seen_value * draws.noise(0.02)
        for year, day in new_years.items():
            appraised = opinion * levels[year] * (1 + draws.normal(0.015))
            for change in parcel.changes:
                if change.added_sqft and change.day <= day:
                    appraised *= change.factor
            line = RollLine(year, parcel, parcel.owner_on(day), parcel.sqft_on(day), round(appraised / 100) * 100)
            county.rolls[parcel, year] = line


def hear_appeals(county: County) -> None:
    """An appeal quotes the full appraisal, whatever the roll prints."""
    draws = county.draws
    board = county.institution("BD OF REVIEW")
    for year in YEARS:
        for _ in range(APPEALS_PER_YEAR):
            line = county.rolls[draws.choice(county.homes), year]
            day = day_of(year, draws.between(9, 12), draws.between(1, 28))
            county.file(papers.APPEAL, day, line.parcel, (line.parcel.owner_on(day), board), line.appraised)
