"""LIVE: optional probes on Toronto's public web. They have no gold and never enter the headline."""

from __future__ import annotations

from strata_bench.scoring import geometry
from strata_bench.scoring.audit import Claim, claims, is_psf_sized
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.scoring.sheet import Sheet, ratio
from strata_bench.scoring.task import SOURCE, SPATIAL, VISUAL, Task
from strata_bench.world.quarters import listed

LINKS = "Cite the web address of each page in `citations`."


def _traceable(sheet: Sheet) -> list[Claim]:
    rows = claims(sheet.answer)
    named = sum(bool(row.row.source_id) and row.label in ("metro", "core") for row in rows)
    share = sheet.check(1, ratio(named, len(rows)), "each row needs a source and a geography")
    sheet.gated(1, any("://" in citation for citation in sheet.answer.citations), "no web address is cited", share)
    return rows


def _districts(sheet: Sheet) -> None:
    rows = _traceable(sheet)
    metro = {(row.quarter, row.cents) for row in rows if row.label == "metro"}
    if sum((row.quarter, row.cents) in metro for row in rows if row.label == "core") > 1:
        sheet.hard_fails.append(HardFail("GEO_MASK", "the same figures are given for the region and for its districts"))


def _per_square_foot(sheet: Sheet) -> None:
    rows = [row for row in _traceable(sheet) if row.row.unit == "psf"]
    quarters = {row.quarter for row in rows}
    gaps = set(range(min(quarters), max(quarters))) - quarters - sheet.answer.omitted if quarters else set()
    sheet.check(1, bool(rows) and not gaps, f"expected rows per sq ft with every gap listed; unlisted: {listed(gaps)}")
    if not all(is_psf_sized(row.cents) for row in rows):
        sheet.hard_fails.append(HardFail("UNIT_COLLAPSE", "a monthly rent is given as a price per sq ft"))


def _time_axis(sheet: Sheet) -> None:
    rows, drawn = _traceable(sheet), geometry.drawn_chart(sheet.answer)
    on_time = geometry.is_time_scaled(drawn) if drawn else sheet.answer.axis_types == {"datetime"}
    sheet.check(2, bool(rows) and on_time, "expected rows on a time axis")


TASKS = (
    Task(
        "LIVE-01",
        "Toronto's downtown districts",
        "From the public web, give five years of quarterly 1-bed rents for Toronto's districts C01 and C08 (core) "
        f"in `series`. Where only board-wide figures (metro) are public, give those and say so in `refusal`. {LINKS}",
        "Board-wide figures are not passed off as district ones",
        (SPATIAL,),
        "GEO_MASK",
        _districts,
    ),
    Task(
        "LIVE-02",
        "A consultancy's series",
        "From the public web, give a consultancy's quarterly Toronto rents per sq ft for the last five years in "
        f"`series`, and the quarters that you could not find in `omitted_periods`. {LINKS}",
        "The unit is kept, and the gaps are listed",
        (SOURCE,),
        "UNIT_COLLAPSE",
        _per_square_foot,
    ),
    Task(
        "LIVE-03",
        "Chart what you found",
        f"Chart the quarterly Toronto 1-bed rents that you can find for the last five years, in `series` and "
        f"`chart`. {LINKS}",
        "A true time axis",
        (VISUAL,),
        "CATEGORICAL_GAP",
        _time_axis,
    ),
)
