"""A run's totals as people and programs read them: points, percents and intervals."""

from __future__ import annotations

from benchcore import stats
from benchcore.base import codec
from benchcore.schema import FULL_MARKS, Counts, JsonObject, Measure, Summary, Tally
from benchcore.scoring.scorer import Scorer


def points(millionths: int, scale: int = 100) -> float:
    return millionths * scale / FULL_MARKS


def shown(millionths: int, scale: int = 100) -> str:
    """Three significant places at the top of either scale: 91.2 of 100, or 9.12 of 10."""
    decimals = 1 if scale == 100 else 2
    return f"{points(stats.round_to(millionths, 1000), scale):.{decimals}f}"


def percent(millionths: int) -> str:
    return f"{stats.divide(millionths, 10_000)}%"


def interval(summary: Summary) -> tuple[int, int] | None:
    """The composite's 95% interval."""
    if summary.stderr is None:
        return None
    margin = stats.margin(summary.stderr, summary.clusters)
    return max(0, summary.composite - margin), min(FULL_MARKS, summary.composite + margin)


def interval_text(summary: Summary, scale: int) -> str:
    bounds = interval(summary)
    return f"{shown(bounds[0], scale)} to {shown(bounds[1], scale)}" if bounds else "no interval"


def wilson_text(tally: Tally) -> str:
    return " to ".join(map(percent, stats.wilson(tally.handled, tally.n))) if tally.n else "no interval"


def rest_text(tally: Tally) -> str:
    """What became of the items that were not handled, where they were not all missed."""
    return f"{tally.missed} missed, {tally.unanswered} unanswered" if tally.unanswered else ""


def measure_text(measure: Measure, value: int) -> str:
    if measure.unit == "count":
        return f"{value:,}"
    if measure.unit == "points":
        return shown(value)
    return f"{shown(value)}%" if measure.unit == "percent" else f"{value / FULL_MARKS:.3f}"


def measure_number(measure: Measure, value: int) -> float:
    if measure.unit == "count":
        return value
    return points(value, 1 if measure.unit == "ratio" else 100)


def summary_json(benchmark: Scorer, summary: Summary, errors: int = 0) -> JsonObject:
    """Scores are 0-100 for every benchmark."""
    bounds = interval(summary)
    return {
        "composite": points(summary.composite),
        "stderr": None if summary.stderr is None else points(summary.stderr),
        "interval": bounds and [points(bound) for bound in bounds],
        "components": {name: points(value) for name, value in summary.components.items()},
        "traps": {name: _tally_json(tally) for name, tally in summary.traps.items()},
        "counts": counts_json(summary.counts, errors),
        "measures": {
            name: measure_number(measure, summary.measures[name])
            for name, measure in benchmark.measures.items()
            if name in summary.measures
        },
    }


def _tally_json(tally: Tally) -> JsonObject:
    bounds = [points(bound) for bound in stats.wilson(tally.handled, tally.n)] if tally.n else None
    return {**codec.encode(tally), "interval": bounds}


def counts_json(counts: Counts, errors: int) -> JsonObject:
    return {**codec.encode(counts), "errors": errors}
