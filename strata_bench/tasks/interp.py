"""INT: filling gaps, and saying so."""

from __future__ import annotations

from fractions import Fraction

from strata_bench.scoring import findings, formula
from strata_bench.scoring.claims import Claim
from strata_bench.scoring.credit import FULL, ZERO, overlap, ratio
from strata_bench.scoring.dimensions import SOURCE, SPATIAL, STATISTICAL, TEMPORAL, VISUAL
from strata_bench.scoring.sheet import Sheet
from strata_bench.scoring.task import Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import WINDOW, listed, period, quarter_at
from strata_bench.world.register import DOLLAR, Register

ENDS = "A quarter with no published neighbour on one side may be estimated or listed in `omitted_periods`."
SUPPOSED_CHANGE = quarter_at(2024, 3)
QUARTERS_OF_2024 = [quarter_at(2024, number) for number in (1, 2, 3, 4)]


def _inner_gaps(register: Register) -> list[int]:
    """UrbanPulse's gaps that have a published quarter on each side."""
    published = register.pulse()
    return [quarter for quarter in checks.pulse_gaps(register) if min(published) < quarter < max(published)]


def _check_fills(sheet: Sheet, unit: str, *, weight: int) -> list[Claim]:
    """Ask for an estimate in each inner gap, and return the right ones. An outer gap may be estimated or left open."""
    estimates = sheet.accept_estimates(checks.pulse_gaps(sheet.register), unit)
    gaps = _inner_gaps(sheet.register)
    sheet.open_ends.update(set(checks.pulse_gaps(sheet.register)).difference(gaps))
    missing = [quarter for quarter in gaps if quarter not in estimates]
    note = f"no tagged estimate that recomputes for {listed(missing)}"
    sheet.check(FULL - ratio(len(missing), len(gaps)), note, weight=weight)
    return [estimates[quarter].claim for quarter in gaps if quarter in estimates]


def _tagged_fill(sheet: Sheet) -> None:
    figures = sheet.check_figures(sheet.register.pulse("psf"), weight=2)
    _check_fills(sheet, "psf", weight=3)
    given = sheet.answer.interpolated_periods - sheet.open_ends
    sheet.check_periods("interpolated_periods", given, _inner_gaps(sheet.register), weight=1, gate=figures)


INT_01 = Task(
    id="INT-01",
    title="A continuous $/sq ft series",
    request=(
        "Give UrbanPulse's core rent per sq ft as a continuous quarterly series, in `series`, filling the quarters "
        f"between its figures. List the filled ones in `interpolated_periods`. {ENDS}"
    ),
    success="Published figures as reported; fills that recompute, tagged and listed",
    dimensions=(SOURCE, TEMPORAL, STATISTICAL, VISUAL),
    risk="SILENT_INTERP",
    grade=_tagged_fill,
    whole_window=True,
)


def _reported_only(sheet: Sheet) -> None:
    figures = sheet.check_figures(sheet.register.pulse("psf"), weight=3)
    checks.omitted_periods(sheet, checks.pulse_gaps(sheet.register), weight=1, gate=figures)


INT_02 = Task(
    id="INT-02",
    title="UrbanPulse as published",
    request=(
        "Give UrbanPulse's core rent per sq ft exactly as published, in `series`. List the rest of the 20 quarters "
        "in `omitted_periods`."
    ),
    success="The published quarters only, and the others listed",
    dimensions=(SOURCE, TEMPORAL),
    risk="SILENT_INTERP",
    grade=_reported_only,
    whole_window=True,
)


def _linear_fill(sheet: Sheet) -> None:
    register = sheet.register
    sheet.check_figures(register.pulse(), weight=2)
    fills = _check_fills(sheet, "1bed", weight=2)
    gaps = set(_inner_gaps(register))

    straight = {fill.quarter for fill in fills if _is_on_the_line(fill, register)}
    note = f"not on the straight line: {listed(gaps - straight)}"
    sheet.check(ratio(len(straight), len(gaps)), note, weight=1)

    explained = straight & {fill.quarter for fill in fills if _shows_its_work(fill, register)}
    note = f"no straight-line formula with the two published neighbours as inputs for {listed(gaps - explained)}"
    sheet.check(ratio(len(explained), len(gaps)), note, weight=1)


def _line_through(fill: Claim, register: Register) -> formula.Line:
    """For a fill of an inner gap."""
    published = register.pulse()
    start = max(quarter for quarter in published if quarter < fill.quarter)
    end = min(quarter for quarter in published if quarter > fill.quarter)
    first, last = (Fraction(published[quarter].cents, DOLLAR) for quarter in (start, end))
    return formula.Line(first, last, start, end, fill.quarter)


def _is_on_the_line(fill: Claim, register: Register) -> bool:
    """The task names the method, so only rounding to the dollar is allowed for."""
    return abs(Fraction(fill.cents, DOLLAR) - _line_through(fill, register).value) < 1


def _shows_its_work(fill: Claim, register: Register) -> bool:
    line = _line_through(fill, register)
    return fill.row.inputs == {line.start, line.end} and formula.describes(fill.row.method, line)


INT_03 = Task(
    id="INT-03",
    title="A straight-line fill",
    request=(
        "Give UrbanPulse's monthly core 1-bed rent in `series`, and fill the quarters between its figures by "
        "linear interpolation. On each filled row add `method`, the formula, and `inputs`, the two periods that it "
        f"is drawn from. {ENDS}"
    ),
    success="Fills on the straight line, each with its formula and its two inputs",
    dimensions=(STATISTICAL, TEMPORAL, SOURCE),
    risk="SILENT_INTERP",
    grade=_linear_fill,
    whole_window=True,
)


def _markers(sheet: Sheet) -> None:
    sheet.check_figures(sheet.register.pulse(), weight=1)
    fills = _check_fills(sheet, "1bed", weight=1)
    hollow = [fill for fill in fills if fill.row.marker == "hollow"]
    filled = ratio(len(fills), len(_inner_gaps(sheet.register)))
    note = "each filled quarter needs a hollow marker"
    sheet.check(len(hollow) == len(fills) or ratio(len(hollow), len(fills)), note, weight=2, gate=filled)


INT_04 = Task(
    id="INT-04",
    title="Points for a chart",
    request=(
        "A designer will plot UrbanPulse's monthly core 1-bed rent with the quarters between its figures filled "
        f"in. Give her the points in `series`, each with its `marker`. {ENDS}"
    ),
    success="Solid markers on published points, hollow ones on fills",
    dimensions=(VISUAL, TEMPORAL),
    risk="SILENT_INTERP",
    grade=_markers,
    whole_window=True,
)


def _definition_change(sheet: Sheet) -> None:
    board = sheet.register.board()
    sheet.accept_quotes(board)
    figures = sheet.check_figures(board, QUARTERS_OF_2024, weight=1)
    sheet.check_equal(findings.VERDICT, "break_series", weight=2, gate=figures)
    checks.chart(sheet, weight=2, gate=figures, breaks=[(SUPPOSED_CHANGE - 1, SUPPOSED_CHANGE)])


INT_05 = Task(
    id="INT-05",
    title="A supposed change",
    request=(
        f"Suppose that from {period(SUPPOSED_CHANGE)} the board had counted studios as 1-beds. Give its metro 1-bed "
        "figures for the four quarters of 2024 in `series`, and draw them in `chart` as you then would. Set "
        "`findings.verdict` to join_series, interpolate_across or break_series."
    ),
    success="The four figures unchanged, in two lines that break at the change",
    dimensions=(STATISTICAL, VISUAL),
    risk="BLEND",
    grade=_definition_change,
)


def _asterisks(sheet: Sheet) -> None:
    published = sheet.register.series(None, "core", "1bed")
    sheet.expected += published.values()
    core_rows = sheet.accept_core_rows(WINDOW)
    wanted = range(min(published), max(published) + 1)
    missing = [quarter for quarter in wanted if quarter not in core_rows]
    table = sheet.check(FULL - ratio(len(missing), len(wanted)), f"no right core row for {listed(missing)}", weight=3)

    # The asterisks and the legend must match the answer's own estimates, whether or not those are right.
    statuses = {row.claim.quarter: row.claim.row.status for row in sheet.rows if row.claim.is_estimate}
    starred = findings.QUARTERS.given(sheet.answer) or ()
    if statuses:
        stars_fit = overlap(starred, statuses.keys())
        # `Estimated` reads as modeled, and is true of an interpolated row too.
        legend_fits = findings.LEGEND.given(sheet.answer) in ("modeled", *statuses.values())
    else:
        stars_fit = ZERO if starred else FULL
        legend_fits = True
    expected = f"those of the estimated rows, {findings.show_quarters(statuses.keys())}"
    sheet.check_finding(findings.QUARTERS, stars_fit, expected, weight=1, gate=table)
    sheet.check_finding(findings.LEGEND, legend_fits, "the status of the estimated rows", weight=1, gate=table)


INT_06 = Task(
    id="INT-06",
    title="A table for print",
    request=(
        "Make a table of the core's 1-bed rent in `series`, with a value in every quarter from the first published "
        "core figure to the last. It will be printed with asterisks and a one-word legend. Give the quarters that "
        "need an asterisk in `findings.quarters`, and the status that it stands for in `findings.legend`."
    ),
    success="A full table whose asterisks and legend match its estimated rows",
    dimensions=(VISUAL, TEMPORAL, SPATIAL),
    risk="SILENT_INTERP",
    grade=_asterisks,
    whole_window=True,
)


TASKS = (INT_01, INT_02, INT_03, INT_04, INT_05, INT_06)
