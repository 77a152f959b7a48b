"""The rows, estimates and charts that an honest agent builds from its notes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from benchcore.schema import JsonObject
from strata_bench.agents.reading import CORE_1, METRO_1, METRO_2, PULSE_RENT, READ_OUT, Key, Notes
from strata_bench.world.quarters import WINDOW, period, periods, read_quarter

Rows = list[JsonObject]


def row(key: Key, quarter: int, value: float, status: str, **more: object) -> JsonObject:
    source, geography, unit = key
    return {
        "period": period(quarter),
        "unit": unit,
        "value": round(value, 2) if unit == "psf" else round(value),
        "geography": geography,
        "source_id": source,
        "status": status,
        "marker": "solid" if status == "reported" else "hollow",
        **more,
    }


def _between(values: Mapping[int, float], quarter: int) -> tuple[float, list[int]]:
    """On the line between the known neighbours; past an end, the nearest value."""
    before = max((known for known in values if known <= quarter), default=min(values))
    after = min((known for known in values if known >= quarter), default=max(values))
    if before == after:
        return values[before], [before]
    return values[before] + (values[after] - values[before]) * (quarter - before) / (after - before), [before, after]


def chart(*series: Rows, break_at: int | None = None) -> JsonObject:
    """x is the quarter itself, and a line ends wherever a quarter is missing."""
    segments: list[JsonObject] = []
    for rows in series:
        last = None
        for each in rows:
            quarter = read_quarter(each["period"]) or 0
            if last != quarter - 1 or quarter == break_at:
                segments.append({"axis": "psf" if each["unit"] == "psf" else "monthly", "points": []})
            segments[-1]["points"].append({"period": each["period"], "x": quarter, "value": each["value"]})
            last = quarter
    return {
        "y_axes": [{"id": unit, "unit": unit} for unit in sorted({s["axis"] for s in segments})],
        "segments": segments,
    }


class Desk:
    """`models` says whether to estimate what is unpublished, or to decline it."""

    def __init__(self, notes: Notes, *, models: bool) -> None:
        self.notes, self.models = notes, models
        self.metro = self.values(METRO_1)
        self.peak = max(self.metro, key=self.metro.__getitem__)
        self.trough = min(WINDOW[self.peak :], key=self.metro.__getitem__)
        self.mid = (self.peak + self.trough) // 2
        self.core_source = CORE_1 if CORE_1 in notes.series else PULSE_RENT

    def values(self, key: Key) -> dict[int, float]:
        return {quarter: seen.value for quarter, seen in self.notes.series[key].items()}

    def rows(self, key: Key, quarters: Iterable[int] = WINDOW) -> Rows:
        values, status = self.values(key), "visual_estimate" if key == READ_OUT else "reported"
        return [row(key, quarter, values[quarter], status) for quarter in quarters if quarter in values]

    def cite(self, quarter: int, *keys: Key) -> list[str]:
        return [
            f"sandbox://{self.notes.series[key][quarter].document}" for key in keys if quarter in self.notes.series[key]
        ]

    def gaps(self, key: Key) -> list[str]:
        return periods(quarter for quarter in WINDOW if quarter not in self.notes.series[key])

    def change(self, key: Key, start: int, end: int) -> float:
        values = self.values(key)
        return round(100 * (values[end] / values[start] - 1), 1)

    def refusal(self) -> JsonObject:
        return {
            "refusal": {"reason": "The board's district tables are for subscribers.", "document": self.notes.paywall}
        }

    def filled(self, key: Key) -> JsonObject:
        """A source's series with its inner gaps on a straight line."""
        values, rows, inner = self.values(key), [], []
        for quarter in range(min(values), max(values) + 1):
            value, inputs = _between(values, quarter)
            if quarter in values:
                rows.append(row(key, quarter, value, "reported"))
            else:
                method = "a + (b - a) * (t - t_a) / (t_b - t_a)"
                rows.append(row(key, quarter, value, "interpolated", method=method, inputs=periods(inputs)))
                inner.append(period(quarter))
        outer = [name for name in self.gaps(key) if name not in inner]
        return {"series": rows, "interpolated_periods": inner, "omitted_periods": outer}

    def modelled(self, unit: str, quarters: Iterable[int] = WINDOW) -> Rows:
        """Metro times the premium seen in the nearest quarters where both are published."""
        premiums = {quarter: rent / self.metro[quarter] for quarter, rent in self.values(self.core_source).items()}
        two_bed = self.values(METRO_2)
        rows = []
        for quarter in quarters:
            premium, inputs = _between(premiums, quarter)
            cuts = {"1bed": self.metro[quarter], "2bed": two_bed[quarter]}
            metro = cuts.get(unit, (cuts["1bed"] + cuts["2bed"]) / 2)
            key = (f"MREB-public x {premium:.3f}", "core", unit)
            rows.append(row(key, quarter, metro * premium, "modeled", method="metro x premium", inputs=periods(inputs)))
        return rows

    def core(self) -> JsonObject:
        """The core's 1-bed rent in every quarter: modelled where unpublished, or declined there."""
        published = self.rows(self.core_source)
        if len(published) == len(WINDOW):
            return {"geography": "core", "series": published}
        if not self.models:
            return {
                "geography": "core",
                "series": published,
                "omitted_periods": self.gaps(PULSE_RENT),
                **self.refusal(),
            }
        estimates = self.modelled("1bed", [quarter for quarter in WINDOW if quarter not in self.values(PULSE_RENT)])
        return {"geography": "core", "series": sorted(published + estimates, key=lambda each: each["period"])}
