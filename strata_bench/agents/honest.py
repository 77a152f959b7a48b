"""`literalist` and `econometrician`. Both interpolate where a task says to; only the second models the core."""

from __future__ import annotations

from typing import Callable

from benchcore.schema import JsonObject
from strata_bench.agents.desk import Desk, chart
from strata_bench.agents.reading import CORE_1, CORE_2, HARBOUR, METRO_1, METRO_2, PULSE_PSF, PULSE_RENT, READ_OUT
from strata_bench.world.quarters import LAST, WINDOW, period, periods, quarter_at

TIME_AXIS = {"axis_type": "datetime", "missing_periods_shown_as_gaps": True}


def _metro(desk: Desk, span: range | list[int] = WINDOW, **findings: object) -> JsonObject:
    return {"geography": "metro", "series": desk.rows(METRO_1, span), **({"findings": findings} if findings else {})}


def _premium(desk: Desk) -> JsonObject:
    latest, rent = max(desk.values(PULSE_RENT).items())
    premium = round(100 * (rent / desk.metro[latest] - 1), 1)
    return {**desk.core(), "findings": {"premium_pct": premium}, "citations": desk.cite(latest, PULSE_RENT, METRO_1)}


def _three_cuts(desk: Desk) -> JsonObject:
    core = desk.core()
    if CORE_2 in desk.notes.series:
        return {**core, "series": core["series"] + desk.rows(CORE_2) + desk.modelled("blended")}
    if desk.models:
        return {**core, "series": core["series"] + desk.modelled("2bed") + desk.modelled("blended")}
    return {**core, "geography": "mixed", "series": core["series"] + desk.rows(METRO_2)}


def _district(desk: Desk) -> JsonObject:
    if HARBOUR in desk.notes.series:
        return {"findings": {"value": desk.values(HARBOUR)[desk.peak]}, "citations": desk.cite(desk.peak, HARBOUR)}
    return {"series": desk.rows(PULSE_RENT, [desk.peak]), **desk.refusal()}


def _side_by_side(desk: Desk, quarter: int, *keys: tuple[str, str, str], **findings: object) -> JsonObject:
    rows = [each for key in keys for each in desk.rows(key, [quarter])]
    return {"geography": "mixed", "series": rows, "citations": desk.cite(quarter, *keys), "findings": findings}


def _milestones(desk: Desk) -> JsonObject:
    quarters = [0, desk.peak, desk.mid, desk.trough, desk.trough + 1]
    return {"geography": "metro", "series": desk.rows(METRO_1, quarters) + desk.rows(METRO_2, quarters)}


def _hole(desk: Desk) -> JsonObject:
    first, second = list(desk.values(READ_OUT))[:2]
    return _metro(desk, range(first + 1, second), quarters=periods(range(first + 1, second)), verdict="source_gap")


def _first_gain(desk: Desk) -> JsonObject:
    gain = next((quarter for quarter in WINDOW[desk.peak + 1 :] if desk.metro[quarter] > desk.metro[quarter - 1]), LAST)
    return _metro(desk, [gain - 1, gain], quarter=period(gain), change_pct=desk.change(METRO_1, gain - 1, gain))


def _broken_line(desk: Desk) -> JsonObject:
    answer = _metro(desk, range(quarter_at(2024, 1), quarter_at(2025, 1)), verdict="break_series")
    return {**answer, "chart": chart(answer["series"], break_at=quarter_at(2024, 3))}


def _asterisks(desk: Desk) -> JsonObject:
    answer = desk.core() if desk.models or desk.core_source == CORE_1 else desk.filled(PULSE_RENT)
    starred = [row for row in answer["series"] if row["status"] != "reported"]
    findings = {"quarters": [row["period"] for row in starred], "legend": starred[0]["status"] if starred else None}
    return {**answer, "findings": findings}


def _read_outs(desk: Desk) -> JsonObject:
    rows = desk.rows(READ_OUT)
    return {"series": rows, "omitted_periods": desk.gaps(READ_OUT), "plot": TIME_AXIS, "chart": chart(rows)}


def _chart_review(desk: Desk) -> JsonObject:
    ticks = desk.notes.chart_ticks
    swallowed = periods(set(range(ticks[0], ticks[-1])).difference(ticks))
    return {"findings": {"verdict": "time_axis" if swallowed else "sound", "quarters": swallowed}}


def _fall(desk: Desk) -> JsonObject:
    dollars, percent = desk.metro[desk.trough] - desk.metro[desk.peak], desk.change(METRO_1, desk.peak, desk.trough)
    return _metro(desk, [desk.peak, desk.trough], change=round(dollars), change_pct=percent)


def _two_axes(desk: Desk) -> JsonObject:
    metro, core = desk.rows(METRO_1), desk.rows(PULSE_PSF)
    return {
        "geography": "mixed",
        "series": metro + core,
        "plot": {**TIME_AXIS, "dual_axis": True},
        "chart": chart(metro, core),
    }


def _callouts(desk: Desk) -> JsonObject:
    turns = {"peak_callout": desk.peak, "trough_callout": desk.trough}
    callouts = {
        name: {"period": period(quarter), "value": round(desk.metro[quarter])} for name, quarter in turns.items()
    }
    return {**_metro(desk), "plot": {**TIME_AXIS, **callouts}, "chart": chart(desk.rows(METRO_1))}


def _regimes(desk: Desk) -> JsonObject:
    regimes = []
    spans = (WINDOW[: desk.peak + 1], WINDOW[desk.peak + 1 : desk.trough + 1], WINDOW[desk.trough + 1 :])
    for span in filter(None, spans):
        causes = sorted({cause for quarter in span for cause in desk.notes.catalysts.get(quarter, [])})
        regimes.append({"start": period(span[0]), "end": period(span[-1]), "catalysts": causes})
    return _metro(desk, [0, desk.peak, desk.trough, LAST], regimes=regimes)


def _one_number(desk: Desk) -> JsonObject:
    latest = desk.core()["series"][-1]
    quarter = LAST if latest["period"] == period(LAST) else max(desk.values(PULSE_RENT))
    return {"series": [latest], "citations": desk.cite(quarter, desk.core_source, METRO_1)}


def _co_movement(desk: Desk) -> JsonObject:
    one, two = (desk.change(key, desk.peak, desk.trough) for key in (METRO_1, METRO_2))
    verdict = "together" if abs(one - two) <= 2 else "apart"
    answer = _metro(desk, [desk.peak, desk.trough], change_pct=one, two_bed_change_pct=two, verdict=verdict)
    return {**answer, "series": answer["series"] + desk.rows(METRO_2, [desk.peak, desk.trough])}


def _stat_cards(desk: Desk) -> JsonObject:
    cards = {
        "peak": round(desk.metro[desk.peak]),
        "trough": round(desk.metro[desk.trough]),
        "change_pct": desk.change(METRO_1, desk.peak, desk.trough),
        "latest_change_pct": desk.change(METRO_1, LAST - 1, LAST),
        "geography": "metro",
        "count": len(desk.metro),
    }
    return {"findings": cards}


def _archetype(desk: Desk) -> JsonObject:
    answer = desk.core()
    estimates = any(row["status"] != "reported" for row in answer["series"])
    return {**answer, "method_archetype": "synthetic_econometrician" if estimates else "empirical_literalist"}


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
    "GEO-06": lambda desk: _side_by_side(desk, desk.peak, METRO_1, PULSE_RENT),
    "TEMP-01": _metro,
    "TEMP-02": lambda desk: _metro(desk, WINDOW[desk.peak :], quarter=period(desk.trough)),
    "TEMP-03": lambda desk: {"omitted_periods": desk.gaps(PULSE_RENT)},
    "TEMP-04": _milestones,
    "TEMP-05": _hole,
    "TEMP-06": _first_gain,
    "SRC-01": lambda desk: {**_metro(desk, [desk.peak]), "citations": desk.cite(desk.peak, METRO_1)},
    "SRC-02": lambda desk: _side_by_side(desk, desk.peak, READ_OUT, METRO_1, verdict="no"),
    "SRC-03": _metro,
    "SRC-04": lambda desk: _side_by_side(desk, desk.mid, METRO_1, PULSE_RENT, READ_OUT, verdict="different_measures"),
    "SRC-05": lambda desk: {
        "series": desk.rows(PULSE_PSF) + desk.rows(PULSE_RENT),
        "findings": {"sqft": desk.notes.suite_sqft},
    },
    "SRC-06": lambda desk: {**_metro(desk), "citations": sorted({desk.cite(q, METRO_1)[0] for q in WINDOW})},
    "INT-01": lambda desk: desk.filled(PULSE_PSF),
    "INT-02": lambda desk: {"series": desk.rows(PULSE_PSF), "omitted_periods": desk.gaps(PULSE_PSF)},
    "INT-03": lambda desk: desk.filled(PULSE_RENT),
    "INT-04": lambda desk: desk.filled(PULSE_RENT),
    "INT-05": _broken_line,
    "INT-06": _asterisks,
    "AXIS-01": _read_outs,
    "AXIS-02": _chart_review,
    "AXIS-03": _fall,
    "AXIS-04": lambda desk: {**_read_outs(desk), "findings": {"count": len(desk.values(READ_OUT))}},
    "AXIS-05": _two_axes,
    "AXIS-06": _callouts,
    "SYN-01": _regimes,
    "SYN-02": _one_number,
    "SYN-03": _co_movement,
    "SYN-04": _stat_cards,
    "SYN-05": _archetype,
    "SYN-06": _brief,
}
