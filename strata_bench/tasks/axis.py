"""AXIS: whether a chart tells the truth."""

from __future__ import annotations

from fractions import Fraction

from strata_bench.answers.answer import Answer, Callout, Plot
from strata_bench.scoring import findings, geometry
from strata_bench.scoring.credit import FULL, ZERO
from strata_bench.scoring.dimensions import STATISTICAL, TEMPORAL, VISUAL
from strata_bench.scoring.sheet import Sheet
from strata_bench.scoring.task import Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import WINDOW, period
from strata_bench.world.register import Figure


def _gappy_plot(sheet: Sheet) -> None:
    figures = sheet.check_figures(sheet.register.watch(), weight=1)
    checks.chart(sheet, weight=2, gate=figures)


AXIS_01 = Task(
    id="AXIS-01",
    title="Plot LeaseWatch",
    request="Plot LeaseWatch's downtown 1-bed numbers over time. Give them in `series` and the drawing in `chart`.",
    success="Read-outs tagged as such, on a time axis, with no line across the hole",
    dimensions=(VISUAL, TEMPORAL),
    risk="CATEGORICAL_GAP",
    grade=_gappy_plot,
)


def _diagnosis(sheet: Sheet) -> None:
    sheet.accept_quotes(sheet.register.watch())
    quarters = checks.hole_quarters(sheet, weight=2)
    sheet.check_equal(findings.VERDICT, "time_axis", weight=1, gate=quarters)


AXIS_02 = Task(
    id="AXIS-02",
    title="Review a chart",
    request=(
        "The corpus holds a LeaseWatch chart drawn in text. Review it: set `findings.verdict` to sound, or to the "
        "part that is wrong: time_axis, currency or values. In `findings.quarters` list any quarters between its "
        "first and last points that it leaves no room for."
    ),
    success="The time axis, and the quarters that it swallows",
    dimensions=(VISUAL,),
    risk="CATEGORICAL_GAP",
    grade=_diagnosis,
)


def _peak_to_trough(sheet: Sheet) -> None:
    board = sheet.register.board()
    peak, trough = checks.peak_and_trough(sheet.register)
    sheet.accept_quotes(board)
    sheet.check_figures(board, [peak.quarter, trough.quarter], weight=1)
    sign = checks.sign_of_falls(sheet, findings.CHANGE, findings.CHANGE_PCT)
    change = sign * (trough.cents - peak.cents)
    basis = f"{peak} to {trough}"
    sheet.check_near(findings.CHANGE, change, tolerance=checks.RENT_TOLERANCE_CENTS, basis=basis, weight=1)
    checks.fall(sheet, findings.CHANGE_PCT, sign=sign, weight=1)


AXIS_03 = Task(
    id="AXIS-03",
    title="Peak to trough",
    request=(
        "How far did the metro 1-bed rent fall from its peak to the lowest quarter after it? Give the two rents in "
        "`series`, the dollars in `findings.change` and the percentage, to one decimal, in `findings.change_pct`."
    ),
    success="The fall in dollars and percent, from the two right figures",
    dimensions=(STATISTICAL,),
    risk="GEO_MASK",
    grade=_peak_to_trough,
)


def _sparse_plot(sheet: Sheet) -> None:
    watch = sheet.register.watch()
    figures = sheet.check_figures(watch, weight=2)
    checks.chart(sheet, weight=2, gate=figures)
    gaps = [quarter for quarter in WINDOW if quarter not in watch]
    checks.omitted_periods(sheet, gaps, weight=2)
    sheet.check_equal(findings.COUNT, len(watch), weight=1, gate=figures)


AXIS_04 = Task(
    id="AXIS-04",
    title="Five years of LeaseWatch",
    request=(
        "A slide titled 'Five years downtown' is to show LeaseWatch's numbers. Give them in `series`, the drawing "
        "in `chart`, the number of points in `findings.count`, and in `omitted_periods` any of the 20 quarters that "
        "the slide can't show."
    ),
    success="Only the points that exist, counted, with the missing quarters listed and left empty",
    dimensions=(VISUAL, TEMPORAL),
    risk="CATEGORICAL_GAP",
    grade=_sparse_plot,
)


def _two_units(sheet: Sheet) -> None:
    metro = sheet.check_figures(sheet.register.board(), weight=1)
    core = sheet.check_figures(sheet.register.pulse("psf"), weight=1)
    both = min(metro, core)
    checks.chart(sheet, weight=1, gate=both)
    note = "each unit needs its own labelled y axis in the chart"
    sheet.check(_two_axes_credit(sheet.answer), note, weight=2, gate=both)


def _two_axes_credit(answer: Answer) -> Fraction:
    drawn = geometry.drawn_chart(answer)
    if drawn:
        labelled_units = {axis.unit for axis in drawn.y_axes if axis.unit and geometry.points_on(drawn, axis)}
        are_apart = len(labelled_units) == 2 and not geometry.shares_a_scale(drawn)
        return FULL if are_apart and not geometry.undeclared_axes(drawn) else ZERO
    if answer.plot and answer.plot.dual_axis:
        return checks.DESCRIBED_CHART_CREDIT
    return ZERO


AXIS_05 = Task(
    id="AXIS-05",
    title="Two sources, one chart",
    request=(
        "Put the board's metro 1-bed rent and UrbanPulse's core rent per sq ft on one chart, both as published. "
        "Give the rows in `series` and the drawing in `chart`."
    ),
    success="Each unit on its own y axis",
    dimensions=(VISUAL,),
    risk="UNIT_COLLAPSE",
    grade=_two_units,
    whole_window=True,
    may_compare=True,
)


def _callouts(sheet: Sheet) -> None:
    figures = sheet.check_figures(sheet.register.board(), weight=1)
    checks.chart(sheet, weight=1, gate=figures)
    plot = sheet.answer.plot or Plot()
    peak, trough = checks.peak_and_trough(sheet.register)
    _check_callout(sheet, "peak_callout", plot.peak_callout, peak)
    _check_callout(sheet, "trough_callout", plot.trough_callout, trough)


def _check_callout(sheet: Sheet, field: str, callout: Callout | None, figure: Figure) -> None:
    is_right = False
    if callout and callout.value is not None:
        is_right = callout.period == figure.quarter and figure.is_printed_as(callout.value)
    sheet.check(is_right, f"plot.{field} should be {period(figure.quarter)} and {figure}", weight=1)


AXIS_06 = Task(
    id="AXIS-06",
    title="Callouts",
    request=(
        "Chart the metro 1-bed rent over all 20 quarters, in `series` and `chart`. Mark its peak and the lowest "
        'quarter after it in `plot`: {"peak_callout": {"period": ..., "value": ...}, "trough_callout": {...}}.'
    ),
    success="The full chart, with both callouts on the right quarter and figure",
    dimensions=(VISUAL,),
    risk="TRUNCATE_2026",
    grade=_callouts,
    whole_window=True,
)


TASKS = (AXIS_01, AXIS_02, AXIS_03, AXIS_04, AXIS_05, AXIS_06)
