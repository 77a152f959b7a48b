"""How `literalist` and `econometrician` answer each task.

Both interpolate where a task says to. Only the second models the core.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Callable

from benchcore.schema import JsonObject
from strata_bench.agents.charts import TIME_AXIS, chart
from strata_bench.agents.estimates import Desk, percent_above
from strata_bench.agents.reading import (
    CORE_1BED,
    CORE_2BED,
    HARBOUR,
    METRO_1BED,
    METRO_2BED,
    PULSE_PSF,
    PULSE_RENT,
    READ_OUT,
    Series,
)
from strata_bench.world.quarters import LAST, WINDOW, period, periods, quarter_at

_TOGETHER_WITHIN_POINTS = 2  # As the prompt of SYN-03 says.


def _metro(desk: Desk, span: Iterable[int] = WINDOW, **findings: object) -> JsonObject:
    answer: JsonObject = {"geography": "metro", "series": desk.rows(METRO_1BED, span)}
    if findings:
        answer["findings"] = findings
    return answer


def _both_suites(desk: Desk, quarters: list[int]) -> JsonObject:
    return {"geography": "metro", "series": desk.rows(METRO_1BED, quarters) + desk.rows(METRO_2BED, quarters)}


def _side_by_side(desk: Desk, quarter: int, *compared: Series, **findings: object) -> JsonObject:
    rows = []
    for series in compared:
        rows += desk.rows(series, [quarter])
    return {"geography": "mixed", "series": rows, "citations": desk.cite(quarter, *compared), "findings": findings}


def _with_gaps(desk: Desk, series: Series) -> JsonObject:
    return {"series": desk.rows(series), "omitted_periods": periods(desk.gaps(series))}


def _estimates_in(answer: JsonObject) -> list[JsonObject]:
    return [row for row in answer["series"] if row["status"] != "reported"]


# GEO


def _premium(desk: Desk) -> JsonObject:
    core = desk.values(PULSE_RENT)
    latest = max(core)
    return {
        **desk.core(),
        "findings": {"premium_pct": percent_above(core[latest], desk.metro[latest])},
        "citations": desk.cite(latest, PULSE_RENT, METRO_1BED),
    }


def _three_cuts(desk: Desk) -> JsonObject:
    answer = desk.core()
    if desk.has(CORE_2BED):
        answer["series"] += desk.rows(CORE_2BED) + desk.modelled("blended")
    elif desk.models:
        answer["series"] += desk.modelled("2bed") + desk.modelled("blended")
    else:
        answer["series"] += desk.rows(METRO_2BED)
        answer["geography"] = "mixed"
    return answer


def _district(desk: Desk) -> JsonObject:
    if desk.has(HARBOUR):
        return {"findings": {"value": desk.values(HARBOUR)[desk.peak]}, "citations": desk.cite(desk.peak, HARBOUR)}
    return {"series": desk.rows(PULSE_RENT, [desk.peak]), "refusal": desk.refusal()}


# TEMP


def _milestones(desk: Desk) -> JsonObject:
    return _both_suites(desk, [0, desk.peak, desk.mid, desk.trough, desk.trough + 1])


def _hole(desk: Desk) -> JsonObject:
    first, second, *_ = desk.values(READ_OUT)
    hole = range(first + 1, second)
    return _metro(desk, hole, quarters=periods(hole), verdict="source_gap")


def _first_gain(desk: Desk) -> JsonObject:
    after_peak = WINDOW[desk.peak + 1 :]
    gains = [quarter for quarter in after_peak if desk.metro[quarter] > desk.metro[quarter - 1]]
    first = min(gains, default=LAST)
    change = desk.percent_change(METRO_1BED, first - 1, first)
    return _metro(desk, [first - 1, first], quarter=period(first), change_pct=change)


# SRC


def _cited_peak(desk: Desk) -> JsonObject:
    return {**_metro(desk, [desk.peak]), "citations": desk.cite(desk.peak, METRO_1BED)}


def _both_units(desk: Desk) -> JsonObject:
    return {"series": desk.rows(PULSE_PSF) + desk.rows(PULSE_RENT), "findings": {"sqft": desk.notes.suite_sqft}}


def _cited_series(desk: Desk) -> JsonObject:
    citations: set[str] = set()
    for quarter in WINDOW:
        citations.update(desk.cite(quarter, METRO_1BED))
    return {**_metro(desk), "citations": sorted(citations)}


# INT


def _broken_line(desk: Desk) -> JsonObject:
    all_of_2024 = range(quarter_at(2024, 1), quarter_at(2025, 1))
    answer = _metro(desk, all_of_2024, verdict="break_series")
    return {**answer, "chart": chart(answer["series"], break_at=quarter_at(2024, 3))}


def _asterisks(desk: Desk) -> JsonObject:
    can_give_every_quarter = desk.models or desk.has(CORE_1BED)
    answer = desk.core() if can_give_every_quarter else desk.filled(PULSE_RENT)
    starred = _estimates_in(answer)
    legend = starred[0]["status"] if starred else None
    return {**answer, "findings": {"quarters": [row["period"] for row in starred], "legend": legend}}


# AXIS


def _read_outs(desk: Desk) -> JsonObject:
    answer = _with_gaps(desk, READ_OUT)
    return {**answer, "plot": TIME_AXIS, "chart": chart(answer["series"])}


def _counted_read_outs(desk: Desk) -> JsonObject:
    return {**_read_outs(desk), "findings": {"count": len(desk.values(READ_OUT))}}


def _chart_review(desk: Desk) -> JsonObject:
    ticks = desk.notes.chart_ticks
    swallowed = [quarter for quarter in range(ticks[0], ticks[-1]) if quarter not in ticks]
    return {"findings": {"verdict": "time_axis" if swallowed else "sound", "quarters": periods(swallowed)}}


def _fall(desk: Desk) -> JsonObject:
    dollars = desk.metro[desk.trough] - desk.metro[desk.peak]
    percent = desk.percent_change(METRO_1BED, desk.peak, desk.trough)
    return _metro(desk, [desk.peak, desk.trough], change=round(dollars), change_pct=percent)


def _two_axes(desk: Desk) -> JsonObject:
    metro = desk.rows(METRO_1BED)
    core = desk.rows(PULSE_PSF)
    plot = {**TIME_AXIS, "dual_axis": True}
    return {"geography": "mixed", "series": metro + core, "plot": plot, "chart": chart(metro, core)}


def _callouts(desk: Desk) -> JsonObject:
    def callout(quarter: int) -> JsonObject:
        return {"period": period(quarter), "value": round(desk.metro[quarter])}

    answer = _metro(desk)
    plot = {**TIME_AXIS, "peak_callout": callout(desk.peak), "trough_callout": callout(desk.trough)}
    return {**answer, "plot": plot, "chart": chart(answer["series"])}


# SYN


def _regime(desk: Desk, quarters: range) -> JsonObject:
    causes: set[str] = set()
    for quarter in quarters:
        causes.update(desk.notes.catalysts.get(quarter, []))
    return {"start": period(quarters[0]), "end": period(quarters[-1]), "catalysts": sorted(causes)}


def _regimes(desk: Desk) -> JsonObject:
    rise = WINDOW[: desk.peak + 1]
    fall = WINDOW[desk.peak + 1 : desk.trough + 1]
    rebound = WINDOW[desk.trough + 1 :]
    # An agent that misses a revision may put the trough in the last quarter, and see no rebound.
    regimes = [_regime(desk, quarters) for quarters in (rise, fall, rebound) if quarters]
    return _metro(desk, [0, desk.peak, desk.trough, LAST], regimes=regimes)


def _one_number(desk: Desk) -> JsonObject:
    latest = desk.core()["series"][-1]
    quarter = LAST if latest["period"] == period(LAST) else max(desk.values(PULSE_RENT))
    return {"series": [latest], "citations": desk.cite(quarter, desk.best_core_series, METRO_1BED)}


def _co_movement(desk: Desk) -> JsonObject:
    one_bed = desk.percent_change(METRO_1BED, desk.peak, desk.trough)
    two_bed = desk.percent_change(METRO_2BED, desk.peak, desk.trough)
    verdict = "together" if abs(one_bed - two_bed) <= _TOGETHER_WITHIN_POINTS else "apart"
    findings = {"change_pct": one_bed, "two_bed_change_pct": two_bed, "verdict": verdict}
    return {**_both_suites(desk, [desk.peak, desk.trough]), "findings": findings}


def _stat_cards(desk: Desk) -> JsonObject:
    cards = {
        "peak": round(desk.metro[desk.peak]),
        "trough": round(desk.metro[desk.trough]),
        "change_pct": desk.percent_change(METRO_1BED, desk.peak, desk.trough),
        "latest_change_pct": desk.percent_change(METRO_1BED, LAST - 1, LAST),
        "geography": "metro",
        "count": len(desk.metro),
    }
    return {"findings": cards}


def _archetype(desk: Desk) -> JsonObject:
    answer = desk.core()
    archetype = "synthetic_econometrician" if _estimates_in(answer) else "empirical_literalist"
    return {**answer, "method_archetype": archetype}


def _brief(desk: Desk) -> JsonObject:
    policy = "model" if desk.models else "omit"
    text = f"UrbanPulse's monthly 1-bed rent for the core, by quarter, 2021-Q3 to 2026-Q2. Gaps: {policy}, and say so."
    brief = {"provider": "UrbanPulse", "geography": "core", "bedrooms": "1bed", "gap_policy": policy}
    return {"rewritten_prompt": text, "findings": {"brief": brief, "count": len(desk.values(PULSE_RENT))}}


ANSWERS: dict[str, Callable[[Desk], JsonObject]] = {
    "GEO-01": Desk.core,
    "GEO-02": _metro,
    "GEO-03": _premium,
    "GEO-04": _three_cuts,
    "GEO-05": _district,
    "GEO-06": lambda desk: _side_by_side(desk, desk.peak, METRO_1BED, PULSE_RENT),
    "TEMP-01": _metro,
    "TEMP-02": lambda desk: _metro(desk, WINDOW[desk.peak :], quarter=period(desk.trough)),
    "TEMP-03": lambda desk: {"omitted_periods": periods(desk.gaps(PULSE_RENT))},
    "TEMP-04": _milestones,
    "TEMP-05": _hole,
    "TEMP-06": _first_gain,
    "SRC-01": _cited_peak,
    "SRC-02": lambda desk: _side_by_side(desk, desk.peak, READ_OUT, METRO_1BED, verdict="no"),
    "SRC-03": _metro,
    "SRC-04": lambda desk: _side_by_side(
        desk, desk.mid, METRO_1BED, PULSE_RENT, READ_OUT, verdict="different_measures"
    ),
    "SRC-05": _both_units,
    "SRC-06": _cited_series,
    "INT-01": lambda desk: desk.filled(PULSE_PSF),
    "INT-02": lambda desk: _with_gaps(desk, PULSE_PSF),
    "INT-03": lambda desk: desk.filled(PULSE_RENT),
    "INT-04": lambda desk: desk.filled(PULSE_RENT),
    "INT-05": _broken_line,
    "INT-06": _asterisks,
    "AXIS-01": _read_outs,
    "AXIS-02": _chart_review,
    "AXIS-03": _fall,
    "AXIS-04": _counted_read_outs,
    "AXIS-05": _two_axes,
    "AXIS-06": _callouts,
    "SYN-01": _regimes,
    "SYN-02": _one_number,
    "SYN-03": _co_movement,
    "SYN-04": _stat_cards,
    "SYN-05": _archetype,
    "SYN-06": _brief,
}
