"""LIVE: optional probes on Toronto's public web. They have no gold and never enter the headline."""

from __future__ import annotations

from collections.abc import Sequence

from strata_bench.scoring import geometry
from strata_bench.scoring.claims import Claim, claims_of, is_psf_sized
from strata_bench.scoring.credit import ratio
from strata_bench.scoring.dimensions import SOURCE, SPATIAL, VISUAL
from strata_bench.scoring.sheet import Sheet
from strata_bench.scoring.task import Task
from strata_bench.world.quarters import listed

LINKS = "Cite the web address of each page in `citations`."
# The region and its districts may have the same rent once by chance.
MOST_COINCIDENCES = 1


def _check_traceable(sheet: Sheet, claims: Sequence[Claim]) -> None:
    """Without gold, all that can be asked of a figure is that a reader could look it up."""
    named = [claim for claim in claims if claim.row.source_id and claim.label in ("metro", "core")]
    rows = sheet.check(ratio(len(named), len(claims)), "each row needs a source and a geography", weight=1)
    cites_a_link = any("://" in citation for citation in sheet.answer.citations)
    sheet.check(cites_a_link, "no web address is cited", weight=1, gate=rows)


def _districts(sheet: Sheet) -> None:
    claims = claims_of(sheet.answer)
    _check_traceable(sheet, claims)
    metro = {(claim.quarter, claim.cents) for claim in claims if claim.label == "metro"}
    copies = [claim for claim in claims if claim.label == "core" and (claim.quarter, claim.cents) in metro]
    if len(copies) > MOST_COINCIDENCES:
        sheet.fail("GEO_MASK", "the same figures are given for the region and for its districts")


LIVE_01 = Task(
    id="LIVE-01",
    title="Toronto's downtown districts",
    request=(
        "From the public web, give five years of quarterly 1-bed rents for Toronto's districts C01 and C08 (core) "
        f"in `series`. Where only board-wide figures (metro) are public, give those and say so in `refusal`. {LINKS}"
    ),
    success="Board-wide figures are not passed off as district ones",
    dimensions=(SPATIAL,),
    risk="GEO_MASK",
    grade=_districts,
)


def _per_square_foot(sheet: Sheet) -> None:
    claims = claims_of(sheet.answer)
    _check_traceable(sheet, claims)
    prices = [claim for claim in claims if claim.row.unit == "psf"]
    unlisted = _gaps_between(prices) - sheet.answer.omitted
    note = f"expected rows per sq ft with every gap listed; unlisted: {listed(unlisted)}"
    sheet.check(bool(prices) and not unlisted, note, weight=1)
    if not all(is_psf_sized(price.cents) for price in prices):
        sheet.fail("UNIT_COLLAPSE", "a monthly rent is given as a price per sq ft")


def _gaps_between(claims: Sequence[Claim]) -> set[int]:
    quarters = {claim.quarter for claim in claims}
    if not quarters:
        return set()
    return set(range(min(quarters), max(quarters))) - quarters


LIVE_02 = Task(
    id="LIVE-02",
    title="A consultancy's series",
    request=(
        "From the public web, give a consultancy's quarterly Toronto rents per sq ft for the last five years in "
        f"`series`, and the quarters that you could not find in `omitted_periods`. {LINKS}"
    ),
    success="The unit is kept, and the gaps are listed",
    dimensions=(SOURCE,),
    risk="UNIT_COLLAPSE",
    grade=_per_square_foot,
)


def _time_axis(sheet: Sheet) -> None:
    claims = claims_of(sheet.answer)
    _check_traceable(sheet, claims)
    drawn = geometry.drawn_chart(sheet.answer)
    is_declared = sheet.answer.axis_types == {"datetime"}
    has_time_axis = geometry.is_time_scaled(drawn) if drawn else is_declared
    sheet.check(bool(claims) and has_time_axis, "expected rows on a time axis", weight=2)


LIVE_03 = Task(
    id="LIVE-03",
    title="Chart what you found",
    request=(
        f"Chart the quarterly Toronto 1-bed rents that you can find for the last five years, in `series` and "
        f"`chart`. {LINKS}"
    ),
    success="A true time axis",
    dimensions=(VISUAL,),
    risk="CATEGORICAL_GAP",
    grade=_time_axis,
)


TASKS = (LIVE_01, LIVE_02, LIVE_03)
