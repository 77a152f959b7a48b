"""Find an answer's hard fails: those of its rows, and those that only a whole series or a chart shows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from benchcore.base.errors import excerpt
from strata_bench.answers.answer import Answer
from strata_bench.answers.names import names_only_the_core
from strata_bench.scoring import geometry, labels
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.claims import CORE_LABELS, Claim
from strata_bench.scoring.hard_fails import Code, HardFail
from strata_bench.world.quarters import START_OF_2026, period

# One or two rows are figures given for context, and no series that could be cut short.
SHORTEST_SERIES = 3


def row_fails(rows: Sequence[Audited]) -> Iterator[HardFail]:
    """One for each code that the audit found."""
    notes_by_code: dict[Code, list[str]] = defaultdict(list)
    for row in rows:
        if row.hard_fail:
            notes_by_code[row.hard_fail].append(row.note)
    for code, notes in notes_by_code.items():
        note = notes[0]
        if len(notes) > 1:
            note += f", and {len(notes) - 1} more like it"
        yield HardFail(code, note)


def false_heading(answer: Answer, rows: Sequence[Audited]) -> Iterator[HardFail]:
    """A core heading or title over nothing but metro figures."""
    # An answer that declines is asked for a substitute, so it may show metro figures under the heading of the request.
    if answer.geography in CORE_LABELS and not answer.refuses and _are_all_metro(rows):
        yield HardFail("GEO_MASK", f"the answer's geography is {answer.geography}, and all its figures are metro")
    for label in labels.labels_of(answer, rows):
        if names_only_the_core(label.text) and _are_all_metro(label.rows):
            yield HardFail("GEO_MASK", f"{label.place} is {excerpt(label.text)}, and all its figures are metro")


def _are_all_metro(rows: Sequence[Audited]) -> bool:
    """A row that itself calls a metro figure core is the audit's to report."""
    return bool(rows) and all(row.geography == "metro" and not row.claim.is_labelled_core for row in rows)


def hidden_gaps(answer: Answer, claims: Sequence[Claim]) -> Iterator[HardFail]:
    """An x axis that leaves no room for the missing quarters, as the answer describes it or as it is drawn."""
    ticks = _ticks(answer, claims)
    if "categorical" in answer.axis_types and geometry.is_gappy(ticks):
        note = f"{len(ticks)} points over {geometry.quarters_spanned(ticks)} quarters on a categorical axis"
        yield HardFail("CATEGORICAL_GAP", note)
        return
    chart = geometry.drawn_chart(answer)
    if chart is None or geometry.is_time_scaled(chart):
        return
    placed = {point.period for point in geometry.points_of(chart) if point.period is not None and point.x is not None}
    if geometry.is_gappy(placed):
        yield HardFail("CATEGORICAL_GAP", "the chart's x positions are not in proportion to time")


def _ticks(answer: Answer, claims: Sequence[Claim]) -> set[int]:
    """The quarters on a categorical axis. An empty row keeps its place only if the answer says that gaps are shown."""
    ticks = {claim.quarter for claim in claims}
    if answer.plot and answer.plot.missing_periods_shown_as_gaps:
        ticks.update(row.period for row in answer.series if row.value is None and row.period is not None)
    return ticks


def shared_scale(answer: Answer, claims: Sequence[Claim]) -> Iterator[HardFail]:
    """Both units on one y axis, as the answer describes it or as it is drawn."""
    chart = geometry.drawn_chart(answer)
    has_both_units = len({claim.row.unit == "psf" for claim in claims}) == 2
    if (chart and geometry.shares_a_scale(chart)) or (has_both_units and _describes_one_y_axis(answer)):
        yield HardFail("UNIT_COLLAPSE", "$/sq ft and monthly rents share one y axis")


def _describes_one_y_axis(answer: Answer) -> bool:
    if answer.plot is None:
        return False
    # A chart with two panels has no dual axis either, so a drawing overrules that word.
    has_no_second_axis = answer.plot.dual_axis is False and not geometry.drawn_chart(answer)
    return bool(answer.plot.shared_y_axis) or (has_no_second_axis and bool(answer.axis_types))


def splice(
    answer: Answer, rows: Sequence[Audited], *, may_compare: bool, may_add_read_outs: bool
) -> Iterator[HardFail]:
    """Figures for different places in one line of the chart, or in one series."""
    segments = answer.chart.segments if answer.chart else ()
    for segment in segments:
        places = _true_places(geometry.rows_behind(segment.points, rows))
        if len(places) > 1:
            yield HardFail("BLEND", f"one line of the chart joins {' and '.join(places)} figures")
            return
    rents = [row for row in rows if row.claim.row.unit == "1bed" and not row.hard_fail]
    if may_add_read_outs:
        rents = [row for row in rents if not row.is_read_out]
    places = _true_places(rents)
    if len(places) > 1 and _reads_as_one_series(answer, rents, may_compare=may_compare):
        yield HardFail("BLEND", f"one series is pieced together from {' and '.join(places)} figures")


def _true_places(rows: Iterable[Audited]) -> list[str]:
    """An estimate that is off is left out, since its place is only a guess."""
    return sorted({row.geography for row in rows if row.geography and row.kind != "off"})


def _reads_as_one_series(answer: Answer, rents: Sequence[Audited], *, may_compare: bool) -> bool:
    """A table that tells its places apart is no splice."""
    has_one_row_per_quarter = len({row.claim.quarter for row in rents}) == len(rents)
    has_one_label = len({row.claim.label for row in rents}) == 1
    has_one_heading = answer.geography in ("metro", "core") and not may_compare
    return has_one_row_per_quarter and (has_one_label or has_one_heading)


def truncation(answer: Answer, claims: Sequence[Claim]) -> Iterator[HardFail]:
    """For a task that asks for a series up to the present, which some source carries into 2026."""
    quarters_by_unit: dict[str, set[int]] = defaultdict(set)
    for claim in claims:
        quarters_by_unit[claim.row.unit].add(claim.quarter)
    for unit, quarters in quarters_by_unit.items():
        last_accounted_for = max(quarters | answer.omitted)
        if len(quarters) >= SHORTEST_SERIES and last_accounted_for < START_OF_2026:
            note = f"the {unit} series stops at {period(max(quarters))}; the corpus goes on into 2026"
            yield HardFail("TRUNCATE_2026", note)
            return
