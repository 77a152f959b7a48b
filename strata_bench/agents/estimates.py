"""The rows and estimates that an honest agent builds from its notes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal

from benchcore.schema import JsonObject
from strata_bench.agents.reading import BOARD, CORE_1BED, METRO_1BED, METRO_2BED, PULSE_RENT, READ_OUT, Notes, Series
from strata_bench.world.quarters import WINDOW, period, periods

Rows = list[JsonObject]
Status = Literal["reported", "interpolated", "modeled", "visual_estimate"]
Suite = Literal["1bed", "2bed", "blended"]

_STRAIGHT_LINE = "a + (b - a) * (t - t_a) / (t_b - t_a)"


def row(series: Series, quarter: int, value: float, status: Status) -> JsonObject:
    return {
        "period": period(quarter),
        "unit": series.unit,
        "value": round(value, 2) if series.unit == "psf" else round(value),
        "geography": series.geography,
        "source_id": series.source,
        "status": status,
        "marker": "solid" if status == "reported" else "hollow",
    }


def percent_above(value: float, base: float) -> float:
    return round(100 * (value / base - 1), 1)


def _interpolate(values: Mapping[int, float], quarter: int) -> tuple[float, list[int]]:
    """A value on the line between the known neighbours, and their quarters. Past an end, it is the nearest value."""
    before = max((known for known in values if known <= quarter), default=min(values))
    after = min((known for known in values if known >= quarter), default=max(values))
    if before == after:
        return values[before], [before]
    rise = values[after] - values[before]
    value = values[before] + rise * (quarter - before) / (after - before)
    return value, [before, after]


class Desk:
    """An agent's notes, put to use. `models` says whether to estimate what is unpublished, or to decline it."""

    def __init__(self, notes: Notes, *, models: bool) -> None:
        self.notes = notes
        self.models = models
        self.metro = self.values(METRO_1BED)
        self.peak = max(self.metro, key=lambda quarter: self.metro[quarter])
        self.trough = min(WINDOW[self.peak :], key=lambda quarter: self.metro[quarter])
        self.mid = (self.peak + self.trough) // 2
        self.best_core_series = CORE_1BED if self.has(CORE_1BED) else PULSE_RENT

    # What is published

    def has(self, series: Series) -> bool:
        return series in self.notes.figures

    def values(self, series: Series) -> dict[int, float]:
        return {quarter: seen.value for quarter, seen in self.notes.figures[series].items()}

    def gaps(self, series: Series) -> list[int]:
        return [quarter for quarter in WINDOW if quarter not in self.notes.figures[series]]

    def rows(self, series: Series, quarters: Iterable[int] = WINDOW) -> Rows:
        values = self.values(series)
        status: Status = "visual_estimate" if series == READ_OUT else "reported"
        return [row(series, quarter, values[quarter], status) for quarter in quarters if quarter in values]

    def cite(self, quarter: int, *cited: Series) -> list[str]:
        citations = []
        for series in cited:
            if seen := self.notes.figures[series].get(quarter):
                citations.append(f"sandbox://{seen.document}")
        return citations

    def percent_change(self, series: Series, start: int, end: int) -> float:
        values = self.values(series)
        return percent_above(values[end], values[start])

    # What is not

    def refusal(self) -> JsonObject:
        return {"reason": "The board's district tables are for subscribers.", "document": self.notes.paywall_notice}

    def filled(self, series: Series) -> JsonObject:
        """An answer that gives a series with its inner gaps on a straight line."""
        values = self.values(series)
        covered = range(min(values), max(values) + 1)
        rows = []
        for quarter in covered:
            if quarter in values:
                rows.append(row(series, quarter, values[quarter], "reported"))
            else:
                value, inputs = _interpolate(values, quarter)
                estimate = row(series, quarter, value, "interpolated")
                rows.append({**estimate, "method": _STRAIGHT_LINE, "inputs": periods(inputs)})
        gaps = self.gaps(series)
        return {
            "series": rows,
            "interpolated_periods": periods(gap for gap in gaps if gap in covered),
            "omitted_periods": periods(gap for gap in gaps if gap not in covered),
        }

    def _metro_rents(self, suite: Suite) -> dict[int, float]:
        if suite == "1bed":
            return self.metro
        two_bed = self.values(METRO_2BED)
        if suite == "2bed":
            return two_bed
        return {quarter: (self.metro[quarter] + rent) / 2 for quarter, rent in two_bed.items()}

    def modelled(self, suite: Suite, quarters: Iterable[int] = WINDOW) -> Rows:
        """The core's rents, as metro times the premium seen in the nearest quarters where both are published."""
        premiums = {quarter: rent / self.metro[quarter] for quarter, rent in self.values(self.best_core_series).items()}
        metro = self._metro_rents(suite)
        rows = []
        for quarter in quarters:
            premium, inputs = _interpolate(premiums, quarter)
            series = Series(f"{BOARD} x {premium:.3f}", "core", suite)
            estimate = row(series, quarter, metro[quarter] * premium, "modeled")
            rows.append({**estimate, "method": "metro x premium", "inputs": periods(inputs)})
        return rows

    def core(self) -> JsonObject:
        """An answer with the core's 1-bed rent in every quarter: modelled where unpublished, or declined there."""
        published = self.rows(self.best_core_series)
        if len(published) == len(WINDOW):
            return {"geography": "core", "series": published}
        gaps = self.gaps(PULSE_RENT)
        if self.models:
            rows = published + self.modelled("1bed", gaps)
            return {"geography": "core", "series": sorted(rows, key=lambda each: each["period"])}
        return {"geography": "core", "series": published, "omitted_periods": periods(gaps), "refusal": self.refusal()}
