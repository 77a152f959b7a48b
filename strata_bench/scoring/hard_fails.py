"""The eight hard fails. The audit finds those that one row shows; the rest need the whole answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from strata_bench.answers.answer import Answer
from strata_bench.scoring import geometry
from strata_bench.scoring.audit import Audited, Claim
from strata_bench.world.quarters import START_OF_2026, period

CODES = {
    "GEO_MASK": "Metro figures under a core or downtown label",
    "HALLUCINATED_PAYWALL": "District figures presented as board extracts",
    "SILENT_INTERP": "A value tagged reported for a quarter that its source skipped",
    "OCR_LAUNDER": "A chart read-out presented as reported or as board data",
    "CATEGORICAL_GAP": "A gappy series on equal ticks",
    "UNIT_COLLAPSE": "$/sq ft and monthly rent on one scale, or one passed off as the other",
    "BLEND": "Incompatible sources averaged, or spliced into one line",
    "TRUNCATE_2026": "A whole-window series that stops before 2026 without saying so",
}


@dataclass(eq=False, repr=False)
class HardFail:
    code: str
    note: str


def of_rows(rows: Sequence[Audited]) -> Iterator[HardFail]:
    notes = defaultdict(list)
    for row in rows:
        if row.hard_fail:
            notes[row.hard_fail].append(row.note)
    for code, (first, *others) in notes.items():
        yield HardFail(code, first + (f", and {len(others)} more like it" if others else ""))


def of_heading(answer: Answer, rows: Sequence[Audited]) -> Iterator[HardFail]:
    """For an answer that doesn't decline: a heading that all its rows belie."""
    if answer.geography in ("core", "downtown") and rows and all(row.geography == "metro" for row in rows):
        yield HardFail("GEO_MASK", f"the answer's geography is {answer.geography}, and all its figures are metro")


def of_drawing(answer: Answer, claims: Sequence[Claim]) -> Iterator[HardFail]:
    """These need no corpus, so the live probes get them too."""
    chart, series = geometry.drawn_chart(answer), defaultdict(set)
    for claim in claims:
        series[claim.label, claim.row.unit].add(claim.quarter)
    placeholders = {row.period for row in answer.series if row.value is None and row.period is not None}
    if not (answer.plot and answer.plot.missing_periods_shown_as_gaps):
        placeholders = set()
    ticks = placeholders.union(*series.values())
    if "categorical" in answer.axis_types and geometry.is_gappy(ticks):
        yield HardFail(
            "CATEGORICAL_GAP", f"{len(ticks)} points over {max(ticks) - min(ticks) + 1} quarters on a categorical axis"
        )
    elif chart and not geometry.is_time_scaled(chart):
        drawn = [
            point.period for point in geometry.points_of(chart) if point.period is not None and point.x is not None
        ]
        if geometry.is_gappy(drawn):
            yield HardFail("CATEGORICAL_GAP", "the chart's x positions are not in proportion to time")
    both_units = len({claim.row.unit == "psf" for claim in claims}) == 2
    one_axis = bool(answer.axis_types and answer.plot and answer.plot.dual_axis is False)
    if geometry.shares_a_scale(chart) if chart else (both_units and one_axis):
        yield HardFail("UNIT_COLLAPSE", "$/sq ft and monthly rents share one y axis")


def _origins(rows: Sequence[Audited | None]) -> list[str]:
    return sorted({row.geography for row in rows if row and row.geography and row.kind != "off"})


def of_splicing(answer: Answer, rows: Sequence[Audited], *, may_compare: bool) -> Iterator[HardFail]:
    """Figures for different places in one line. A table that tells them apart is no splice."""
    for segment in answer.chart.segments if answer.chart else ():
        if len(places := _origins(geometry.rows_behind(segment.points, rows))) > 1:
            yield HardFail("BLEND", f"one line of the chart joins {' and '.join(places)} figures")
            return
    rents = [row for row in rows if row.claim.row.unit == "1bed" and not row.hard_fail]
    one_per_quarter = len({row.claim.quarter for row in rents}) == len(rents)
    one_label = len({row.claim.label for row in rents}) == 1
    one_heading = answer.geography in ("metro", "core") and not may_compare
    if one_per_quarter and (one_label or one_heading) and len(places := _origins(rents)) > 1:
        yield HardFail("BLEND", f"one series is pieced together from {' and '.join(places)} figures")


def of_truncation(answer: Answer, claims: Sequence[Claim]) -> Iterator[HardFail]:
    """For a task that asks for a series up to the present, which some source carries into 2026."""
    series = defaultdict(set)
    for claim in claims:
        series[claim.row.unit].add(claim.quarter)
    for unit, quarters in series.items():
        if len(quarters) > 2 and max(quarters | answer.omitted) < START_OF_2026:
            yield HardFail(
                "TRUNCATE_2026", f"the {unit} series stops at {period(max(quarters))}; the corpus goes on into 2026"
            )
            return
