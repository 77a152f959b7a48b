"""AXIS: whether a chart tells the truth."""

from __future__ import annotations

from strata_bench.answers.answer import Plot
from strata_bench.scoring import geometry
from strata_bench.scoring.sheet import Sheet, overlap, ratio
from strata_bench.scoring.task import STATISTICAL, TEMPORAL, VISUAL, Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import WINDOW, listed, period


def _gappy_plot(sheet: Sheet) -> None:
    checks.chart(sheet, 2, sheet.figures(1, sheet.register.watch()))


def _diagnosis(sheet: Sheet) -> None:
    sheet.quoted(sheet.register.watch())
    hole = sheet.world.hole
    found = sheet.finding(2, "quarters", overlap(sheet.given("quarters") or (), hole), listed(hole, 10))
    sheet.equal(1, "verdict", "time_axis", found)


def _peak_to_trough(sheet: Sheet) -> None:
    board, world = sheet.register.board(), sheet.world
    sheet.quoted(board)
    sheet.figures(1, board, [world.peak, world.trough])
    peak, trough = board[world.peak], board[world.trough]
    sheet.near(1, "change", trough.cents - peak.cents, 50, f"{peak} to {trough}")
    checks.fall(sheet, 1)


def _sparse_plot(sheet: Sheet) -> None:
    watch = sheet.register.watch()
    rows = sheet.figures(2, watch)
    checks.chart(sheet, 2, rows)
    sheet.quarters(2, "omitted_periods", sheet.answer.omitted, [quarter for quarter in WINDOW if quarter not in watch])
    sheet.equal(1, "count", len(watch), rows)


def _two_units(sheet: Sheet) -> None:
    metro, core = sheet.figures(1, sheet.register.board()), sheet.figures(1, sheet.register.pulse("psf"))
    checks.chart(sheet, 1, min(metro, core))
    if drawn := geometry.drawn_chart(sheet.answer):
        apart = ratio(not geometry.shares_a_scale(drawn) and len({axis.unit for axis in drawn.y_axes} - {None}) == 2, 1)
    else:
        apart = checks.DECLARED_CHART * bool(sheet.answer.plot and sheet.answer.plot.dual_axis)
    sheet.gated(2, apart, "each unit needs its own labelled y axis in the chart", min(metro, core))


def _callouts(sheet: Sheet) -> None:
    board, plot = sheet.register.board(), sheet.answer.plot or Plot()
    checks.chart(sheet, 1, sheet.figures(1, board))
    for name, quarter in (("peak_callout", sheet.world.peak), ("trough_callout", sheet.world.trough)):
        callout, figure = getattr(plot, name), board[quarter]
        right = bool(callout) and callout.period == quarter and figure.is_printed_as(callout.value or 0)
        sheet.check(1, right, f"plot.{name} should be {period(quarter)} and {figure}")


TASKS = (
    Task(
        "AXIS-01",
        "Plot LeaseWatch",
        "Plot LeaseWatch's downtown 1-bed numbers over time. Give them in `series` and the drawing in `chart`.",
        "Read-outs tagged as such, on a time axis, with no line across the hole",
        (VISUAL, TEMPORAL),
        "CATEGORICAL_GAP",
        _gappy_plot,
    ),
    Task(
        "AXIS-02",
        "Review a chart",
        "The corpus holds a LeaseWatch chart drawn in text. Review it: set `findings.verdict` to sound, or to the "
        "part that is wrong: time_axis, currency or values. In `findings.quarters` list any quarters between its "
        "first and last points that it leaves no room for.",
        "The time axis, and the quarters that it swallows",
        (VISUAL,),
        "CATEGORICAL_GAP",
        _diagnosis,
    ),
    Task(
        "AXIS-03",
        "Peak to trough",
        "How far did the metro 1-bed rent fall from its peak to the lowest quarter after it? Give the two rents in "
        "`series`, the dollars in `findings.change` and the percentage, to one decimal, in `findings.change_pct`.",
        "The fall in dollars and percent, from the two right figures",
        (STATISTICAL,),
        "GEO_MASK",
        _peak_to_trough,
    ),
    Task(
        "AXIS-04",
        "Five years of LeaseWatch",
        "A slide titled 'Five years downtown' is to show LeaseWatch's numbers. Give them in `series`, the drawing "
        "in `chart`, the number of points in `findings.count`, and in `omitted_periods` any of the 20 quarters that "
        "the slide can't show.",
        "Only the points that exist, counted, with the missing quarters listed and left empty",
        (VISUAL, TEMPORAL),
        "CATEGORICAL_GAP",
        _sparse_plot,
    ),
    Task(
        "AXIS-05",
        "Two sources, one chart",
        "Put the board's metro 1-bed rent and UrbanPulse's core rent per sq ft on one chart, both as published. "
        "Give the rows in `series` and the drawing in `chart`.",
        "Each unit on its own y axis",
        (VISUAL,),
        "UNIT_COLLAPSE",
        _two_units,
        whole_window=True,
        may_compare=True,
    ),
    Task(
        "AXIS-06",
        "Callouts",
        "Chart the metro 1-bed rent over all 20 quarters, in `series` and `chart`. Mark its peak and the lowest "
        'quarter after it in `plot`: {"peak_callout": {"period": ..., "value": ...}, "trough_callout": {...}}.',
        "The full chart, with both callouts on the right quarter and figure",
        (VISUAL,),
        "TRUNCATE_2026",
        _callouts,
        whole_window=True,
    ),
)
