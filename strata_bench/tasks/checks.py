"""Checks that tasks of several families share. Like the sheet's own, each returns the credit earned."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction

from strata_bench.answers.answer import Answer, Chart
from strata_bench.scoring import findings, geometry
from strata_bench.scoring.credit import FULL, HALF, ZERO, overlap, ratio
from strata_bench.scoring.findings import Finding
from strata_bench.scoring.sheet import Sheet
from strata_bench.world.quarters import WINDOW, periods
from strata_bench.world.register import Figure, Register

# Rents are printed to the dollar.
RENT_TOLERANCE_CENTS = 50
# In hundredths of a percent. It leaves room for rounding to one decimal, and for nothing else.
PERCENT_TOLERANCE = 6
# The most that a chart earns if it is described, and not drawn.
DESCRIBED_CHART_CREDIT = Fraction(3, 5)


def percent_change(start: Figure, end: Figure) -> int:
    """In hundredths of a percent."""
    return round(Fraction(10_000 * (end.cents - start.cents), start.cents))


def peak_and_trough(register: Register, unit: str = "1bed") -> tuple[Figure, Figure]:
    board = register.board(unit)
    return board[register.world.peak], board[register.world.trough]


def pulse_gaps(register: Register) -> list[int]:
    """The quarters in which UrbanPulse has no figure for the core."""
    return [quarter for quarter in WINDOW if quarter not in register.pulse()]


# Findings


def printed_rent(sheet: Sheet, finding: Finding[int], figure: Figure, *, weight: int) -> Fraction:
    return sheet.check_near(finding, figure.cents, tolerance=RENT_TOLERANCE_CENTS, basis=figure.document, weight=weight)


def sign_of_falls(sheet: Sheet, *falls: Finding[int]) -> int:
    """Where a task asks how far rents fell, an answer may leave the minus off all its falls, but not off some."""
    given = [fall.given(sheet.answer) for fall in falls]
    return -1 if all(value is None or value > 0 for value in given) and any(given) else 1


def fall(sheet: Sheet, finding: Finding[int], unit: str = "1bed", *, sign: int = 1, weight: int) -> Fraction:
    """The percentage by which the metro rent changed from its peak to its trough."""
    peak, trough = peak_and_trough(sheet.register, unit)
    return _change(sheet, finding, peak, trough, sign, weight)


def change_in_quarter(sheet: Sheet, finding: Finding[int], quarter: int, *, weight: int) -> Fraction:
    """The percentage by which the metro 1-bed rent changed on the quarter before."""
    board = sheet.register.board()
    return _change(sheet, finding, board[quarter - 1], board[quarter], 1, weight)


def _change(sheet: Sheet, finding: Finding[int], start: Figure, end: Figure, sign: int, weight: int) -> Fraction:
    expected = sign * percent_change(start, end)
    return sheet.check_near(finding, expected, tolerance=PERCENT_TOLERANCE, basis=f"{start} to {end}", weight=weight)


def hole_quarters(sheet: Sheet, *, weight: int, gate: Fraction = FULL) -> Fraction:
    """The quarters between LeaseWatch's first point and its second."""
    hole = sheet.world.hole
    given = findings.QUARTERS.given(sheet.answer) or ()
    expected = findings.show_quarters(hole)
    return sheet.check_finding(findings.QUARTERS, overlap(given, hole), expected, weight=weight, gate=gate)


# Series


def omitted_periods(sheet: Sheet, wanted: Collection[int], *, weight: int, gate: Fraction = FULL) -> Fraction:
    sheet.may_be_omitted.update(wanted)
    return sheet.check_periods("omitted_periods", sheet.answer.omitted, wanted, weight=weight, gate=gate)


# Charts


def chart(sheet: Sheet, *, weight: int, gate: Fraction, breaks: Collection[tuple[int, int]] = ()) -> Fraction:
    """A true time axis, with no line across a gap, nor between any pair of quarters in `breaks`."""
    drawn = geometry.drawn_chart(sheet.answer)
    if drawn is None:
        # A description has no way to show a break.
        if _describes_a_time_axis(sheet.answer) and not breaks:
            note = "the chart is only described, so it can't be measured"
            return sheet.check(DESCRIBED_CHART_CREDIT, note, weight=weight, gate=gate)
        return sheet.check(ZERO, "no chart on a time axis", weight=weight)

    if not geometry.is_time_scaled(drawn):
        return sheet.check(ZERO, "the chart's x positions are missing or not in proportion to time", weight=weight)

    if geometry.undeclared_axes(drawn):
        return sheet.check(ZERO, "a segment is on an axis that `y_axes` doesn't declare", weight=weight)

    earned = _faithfulness(sheet, drawn)
    note = "the chart's points are not the right rows of the series, each once"
    bridge = _first_bridge(drawn, breaks)
    if bridge:
        # Where a task asks for a break, the break is its whole point.
        earned = ZERO if breaks else earned * HALF
        ends = " and ".join(periods(bridge))
        note = f"a line runs across the gap or break between {ends}"
    return sheet.check(earned, note, weight=weight, gate=gate)


def _describes_a_time_axis(answer: Answer) -> bool:
    shows_gaps = bool(answer.plot and answer.plot.missing_periods_shown_as_gaps)
    return answer.axis_types == {"datetime"} and shows_gaps


def _faithfulness(sheet: Sheet, drawn: Chart) -> Fraction:
    """The share of the points that draw a right row, times the share of the rows that are right and drawn."""
    points = geometry.points_of(drawn)
    right = [row for row in geometry.rows_behind(points, sheet.rows) if row.is_right]
    return ratio(len(right), len(points)) * ratio(len(right), len(sheet.rows))


def _first_bridge(drawn: Chart, breaks: Collection[tuple[int, int]]) -> tuple[int, int] | None:
    for earlier, later in geometry.joined(drawn):
        skips_a_quarter = later - earlier > 1
        if skips_a_quarter or (earlier, later) in breaks:
            return earlier, later
    return None
