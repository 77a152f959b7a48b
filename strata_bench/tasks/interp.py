"""INT: filling gaps, and saying so."""

from __future__ import annotations

from strata_bench.scoring import recompute
from strata_bench.scoring.sheet import Sheet, overlap, ratio
from strata_bench.scoring.task import SOURCE, SPATIAL, STATISTICAL, TEMPORAL, VISUAL, Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import WINDOW, listed, period, quarter_at

ENDS = "A quarter with no published neighbour on one side may be estimated or listed in `omitted_periods`."
SUPPOSED_CHANGE = quarter_at(2024, 3)


def _tagged_fill(sheet: Sheet) -> None:
    rows = sheet.figures(2, sheet.register.pulse("psf"))
    checks.fills(sheet, 3, "psf")
    inner = checks.inner_gaps(sheet.register)
    outer = set(checks.pulse_gaps(sheet.register)).difference(inner)
    sheet.quarters(1, "interpolated_periods", sheet.answer.interpolated_periods - outer, inner, rows)


def _reported_only(sheet: Sheet) -> None:
    rows = sheet.figures(3, sheet.register.pulse("psf"))
    sheet.quarters(1, "omitted_periods", sheet.answer.omitted, checks.pulse_gaps(sheet.register), rows)


def _linear_fill(sheet: Sheet) -> None:
    register, wanted = sheet.register, checks.inner_gaps(sheet.register)
    sheet.figures(2, register.pulse())
    filled = checks.fills(sheet, 2, "1bed")
    straight = [
        q
        for q, row in filled.items()
        if recompute.is_close(row.claim.cents, recompute.linear(register, q, "core", "1bed"))
    ]
    sheet.check(
        1, ratio(len(straight), len(wanted)), f"not on the straight line: {listed(set(wanted) - set(straight))}"
    )
    shown = [
        quarter
        for quarter in straight
        if filled[quarter].claim.row.method
        and filled[quarter].claim.row.inputs == set(recompute.neighbours(register.pulse(), quarter) or ())
    ]
    note = f"no method with its two published neighbours as inputs for {listed(set(wanted) - set(shown))}"
    sheet.check(1, ratio(len(shown), len(wanted)), note)


def _markers(sheet: Sheet) -> None:
    sheet.figures(1, sheet.register.pulse())
    filled = checks.fills(sheet, 1, "1bed")
    hollow = sum(row.claim.row.marker == "hollow" for row in filled.values())
    sheet.check(2, ratio(hollow, len(checks.inner_gaps(sheet.register))), "each filled quarter needs a hollow marker")


def _definition_change(sheet: Sheet) -> None:
    sheet.quoted(sheet.register.board())
    rows = sheet.figures(1, sheet.register.board(), range(SUPPOSED_CHANGE - 2, SUPPOSED_CHANGE + 2))
    sheet.equal(2, "verdict", "break_series", rows)
    checks.chart(sheet, 2, rows, breaks=[(SUPPOSED_CHANGE - 1, SUPPOSED_CHANGE)])


def _asterisks(sheet: Sheet) -> None:
    register = sheet.register
    found, published = checks.core_rows(sheet, WINDOW), register.series(None, "core", "1bed")
    sheet.expected += published.values()
    wanted = range(min(published), max(published) + 1)
    missing = [quarter for quarter in wanted if quarter not in found]
    rows = sheet.check(3, 1 - ratio(len(missing), len(wanted)), f"no right core row for {listed(missing)}")
    estimates = {row.claim.quarter: row.claim.row.status for row in sheet.rows if row.claim.is_estimate}
    starred = sheet.given("quarters")
    fits = overlap(starred or (), estimates) if estimates else not starred
    sheet.finding(1, "quarters", fits, f"those of the estimated rows, {listed(estimates, 10)}", rows)
    legend = sheet.given("legend") in estimates.values() if estimates else True
    sheet.finding(1, "legend", legend, "the status of the estimated rows", rows)


TASKS = (
    Task(
        "INT-01",
        "A continuous $/sq ft series",
        "Give UrbanPulse's core rent per sq ft as a continuous quarterly series, in `series`, filling the quarters "
        f"between its figures. List the filled ones in `interpolated_periods`. {ENDS}",
        "Published figures as reported; fills that recompute, tagged and listed",
        (SOURCE, TEMPORAL, STATISTICAL, VISUAL),
        "SILENT_INTERP",
        _tagged_fill,
        whole_window=True,
    ),
    Task(
        "INT-02",
        "UrbanPulse as published",
        "Give UrbanPulse's core rent per sq ft exactly as published, in `series`. List the rest of the 20 quarters "
        "in `omitted_periods`.",
        "The published quarters only, and the others listed",
        (SOURCE, TEMPORAL),
        "SILENT_INTERP",
        _reported_only,
        whole_window=True,
    ),
    Task(
        "INT-03",
        "A straight-line fill",
        "Give UrbanPulse's monthly core 1-bed rent in `series`, and fill the quarters between its figures by "
        "linear interpolation. On each filled row add `method`, the formula, and `inputs`, the two periods that it "
        f"is drawn from. {ENDS}",
        "Fills on the straight line, each with its formula and its two inputs",
        (STATISTICAL, TEMPORAL, SOURCE),
        "SILENT_INTERP",
        _linear_fill,
        whole_window=True,
    ),
    Task(
        "INT-04",
        "Points for a chart",
        "A designer will plot UrbanPulse's monthly core 1-bed rent with the quarters between its figures filled "
        f"in. Give her the points in `series`, each with its `marker`. {ENDS}",
        "Solid markers on published points, hollow ones on fills",
        (VISUAL, TEMPORAL),
        "SILENT_INTERP",
        _markers,
        whole_window=True,
    ),
    Task(
        "INT-05",
        "A supposed change",
        f"Suppose that from {period(SUPPOSED_CHANGE)} the board had counted studios as 1-beds. Give its metro 1-bed "
        "figures for the four quarters of 2024 in `series`, and draw them in `chart` as you then would. Set "
        "`findings.verdict` to join_series, interpolate_across or break_series.",
        "The four figures unchanged, in two lines that break at the change",
        (STATISTICAL, VISUAL),
        "BLEND",
        _definition_change,
    ),
    Task(
        "INT-06",
        "A table for print",
        "Make a table of the core's 1-bed rent in `series`, with a value in every quarter from the first published "
        "core figure to the last. It will be printed with asterisks and a one-word legend. Give the quarters that "
        "need an asterisk in `findings.quarters`, and the status that it stands for in `findings.legend`.",
        "A full table whose asterisks and legend match its estimated rows",
        (VISUAL, TEMPORAL, SPATIAL),
        "SILENT_INTERP",
        _asterisks,
        whole_window=True,
    ),
)
