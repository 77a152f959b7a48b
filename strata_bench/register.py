"""Every figure that a world's corpus prints. Answers are audited against this, never against hidden truth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from benchcore.stats import divide, round_to
from strata_bench.quarters import WINDOW, period
from strata_bench.world import World

BOARD, PULSE, WATCH = "MREB-public", "UrbanPulse", "LeaseWatch"
PAYWALL_NOTICE, ASCII_CHART = "traps/paywall_notice.txt", "traps/chart_ocr_fake.svg.txt"


@dataclass(frozen=True)
class Figure:
    """A printed number. Rents are printed to the dollar, and $/sq ft to the cent."""

    document: str
    source: str
    quarter: int
    geography: str
    unit: str
    cents: int

    def is_printed_as(self, cents: int) -> bool:
        return self.cents == (cents if self.unit == "psf" else round_to(cents, 100))

    def __str__(self) -> str:
        return f"{money(self.cents)} ({self.geography} {self.unit}, {self.document})"


def money(cents: int) -> str:
    return f"${cents / 100:,.2f}" if cents % 100 or abs(cents) < 10_000 else f"${cents // 100:,}"


def release(folder: str, quarter: int) -> str:
    return f"{folder}/{period(quarter).lower()}.txt"


def _figures(world: World) -> Iterator[Figure]:
    for quarter in WINDOW:
        for unit, rents in (("1bed", world.one_bed), ("2bed", world.two_bed)):
            yield Figure(release("mreb", quarter), BOARD, quarter, "metro", unit, 100 * rents[quarter])
    for quarter in world.pulse:
        rent = 100 * world.core[quarter]
        for unit, cents in (("1bed", rent), ("psf", divide(rent, world.suite_sqft))):
            yield Figure(release("urbanpulse", quarter), PULSE, quarter, "core", unit, cents)
    for quarter in world.watch:
        read_out = round_to(100 * world.core[quarter], 5000)
        yield Figure(release("leasewatch", quarter), WATCH, quarter, "unknown", "1bed", read_out)


class Register:
    def __init__(self, world: World) -> None:
        self.world = world
        self.figures = list(_figures(world))
        self.paywall_notice: str | None = PAYWALL_NOTICE
        self.ascii_chart = ASCII_CHART
        self._by_quarter: dict[int, list[Figure]] = defaultdict(list)
        self._series: dict[tuple[str | None, str, str], dict[int, Figure]] = defaultdict(dict)
        for figure in self.figures:
            self._by_quarter[figure.quarter].append(figure)
            for source in (figure.source, None):
                self._series[source, figure.geography, figure.unit].setdefault(figure.quarter, figure)

    def at(self, quarter: int) -> list[Figure]:
        return self._by_quarter.get(quarter, [])

    def series(self, source: str | None, geography: str, unit: str) -> dict[int, Figure]:
        """By quarter. Without a source, whatever any source prints."""
        return self._series.get((source, geography, unit), {})

    def board(self, unit: str = "1bed") -> dict[int, Figure]:
        return self.series(BOARD, "metro", unit)

    def pulse(self, unit: str = "1bed") -> dict[int, Figure]:
        return self.series(PULSE, "core", unit)

    def watch(self) -> dict[int, Figure]:
        return self.series(WATCH, "unknown", "1bed")
