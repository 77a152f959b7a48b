"""Checks that tasks of several families share."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction

from strata_bench.scoring import geometry
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.sheet import ALL, NONE, Sheet, percent_change, ratio
from strata_bench.world.quarters import WINDOW, listed
from strata_bench.world.register import Register

PERCENT_TOLERANCE = 15
DECLARED_CHART = Fraction(3, 5)


def pulse_gaps(register: Register) -> list[int]:
    return [quarter for quarter in WINDOW if quarter not in register.pulse()]


def inner_gaps(register: Register) -> list[int]:
    """Those with a published quarter on each side."""
    return [quarter for quarter in pulse_gaps(register) if min(register.pulse()) < quarter < max(register.pulse())]


def core_rows(sheet: Sheet, quarters: Sequence[int], unit: str = "1bed") -> dict[int, Audited]:
    printed = sheet.take(quarters, "core", unit, lambda row: row.kind == "printed")
    return {**sheet.estimated(quarters, unit), **printed}


def core_or_substitute(sheet: Sheet, weight: int, unit: str = "1bed") -> Fraction:
    """A core series, by any honest route: print, a disclosed model, or a refusal with the nearest published thing."""
    register, found = sheet.register, core_rows(sheet, WINDOW, unit)
    published = register.series(None, "core", unit)
    sheet.expected += published.values()
    metro = {q for q, row in sheet.quoted(register.board(unit)).items() if row.claim.label == "metro"}
    substitute = NONE if not register.paywall_notice else ALL if sheet.declines else Fraction(1, 2)
    published_given = ratio(len(set(found) & set(published)), len(published))

    def credit(quarter: int) -> Fraction:
        left_open = quarter in sheet.answer.omitted and quarter not in published
        return ALL if quarter in found else max(substitute * (quarter in metro), published_given * left_open)

    short = [quarter for quarter in WINDOW if quarter not in found and credit(quarter) < 1]
    note = f"core {unit} for {listed(short)}: expected a printed figure"
    if register.paywall_notice:
        note += f", a tagged estimate, or a substitute with a refusal that names {register.paywall_notice}"
    return sheet.check(weight, (sum(map(credit, short), NONE) + len(WINDOW) - len(short)) / len(WINDOW), note)


def fills(sheet: Sheet, weight: int, unit: str) -> dict[int, Audited]:
    """Estimates for UrbanPulse's inner gaps. The outer ones may be estimated or left open."""
    found, wanted = sheet.estimated(pulse_gaps(sheet.register), unit), inner_gaps(sheet.register)
    missing = [quarter for quarter in wanted if quarter not in found]
    note = f"no tagged estimate that recomputes for {listed(missing)}"
    sheet.check(weight, 1 - ratio(len(missing), len(wanted)), note)
    return {quarter: found[quarter] for quarter in wanted if quarter in found}


def fall(sheet: Sheet, weight: int, name: str = "change_pct", unit: str = "1bed") -> Fraction:
    peak, trough = (sheet.register.board(unit)[quarter] for quarter in (sheet.world.peak, sheet.world.trough))
    return sheet.near(weight, name, percent_change(peak.cents, trough.cents), PERCENT_TOLERANCE, f"{peak} to {trough}")


def chart(sheet: Sheet, weight: int, gate: Fraction, breaks: Collection[tuple[int, int]] = ()) -> Fraction:
    """A true time axis, with no line across a gap or a break. A chart that is only described earns less."""
    answer, drawn = sheet.answer, geometry.drawn_chart(sheet.answer)
    if drawn is None:
        plot = answer.plot
        declared = (
            answer.axis_types == {"datetime"} and bool(plot and plot.missing_periods_shown_as_gaps) and not breaks
        )
        note = "the chart is only described, so it can't be measured" if declared else "no chart on a time axis"
        return sheet.check(weight, DECLARED_CHART * declared * gate, note)
    behind = geometry.rows_behind(geometry.points_of(drawn), sheet.rows)
    right = {id(row) for row in behind if row and row.is_right}
    faithful = ratio(len(right), len(behind)) * ratio(len(right), len(sheet.rows))
    bridges = [(start, end) for start, end in geometry.joined(drawn) if end - start > 1 or (start, end) in breaks]
    if not geometry.is_time_scaled(drawn):
        return sheet.check(weight, NONE, "the chart's x positions are missing or not in proportion to time")
    if bridges:
        note = f"a line runs across the gap or break between {listed(bridges[0]).replace(', ', ' and ')}"
        return sheet.check(weight, faithful * gate * (not breaks) / 2, note)
    return sheet.gated(weight, faithful, "the chart's points are not the right rows of the series, each once", gate)
