"""Every figure that a world's corpus prints. Answers are audited against this, never against hidden truth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from benchcore.stats import divide, round_to
from strata_bench.world.facts import World
from strata_bench.world.quarters import WINDOW, period

BOARD, PULSE, WATCH = "MREB-public", "UrbanPulse", "LeaseWatch"
REVISIONS, DISTRICT_TABLE = "mreb/revisions.csv", "mreb/districts.csv"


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


def fiscal_period(world: World, quarter: int) -> str:
    return "FY" + period(quarter + world.fiscal_lead).replace("-", " ")


def board_release(world: World, quarter: int) -> str:
    as_table = world.is_frontier and quarter // 4 % 2
    return f"mreb/{period(quarter).lower()}.{'csv' if as_table else 'txt'}"


def _final_word(world: World, quarter: int) -> str:
    """Where a quarter's 1-bed rent stands: its release, an erratum in a later one, or the table of revisions."""
    revised = [misprinted for misprinted, _ in world.misprints]
    if quarter not in revised:
        return board_release(world, quarter)
    later = [path for each in WINDOW[quarter + 1 :] if (path := board_release(world, each)).endswith(".txt")]
    return REVISIONS if revised.index(quarter) % 2 else later[0]


def _figures(world: World) -> Iterator[Figure]:
    for quarter in WINDOW:
        yield Figure(_final_word(world, quarter), BOARD, quarter, "metro", "1bed", 100 * world.one_bed[quarter])
        yield Figure(board_release(world, quarter), BOARD, quarter, "metro", "2bed", 100 * world.two_bed[quarter])
    for quarter in (*world.pulse_wider, *world.pulse):
        geography, rent = "core", 100 * world.core[quarter]
        if quarter in world.pulse_wider:
            geography, rent = "unknown", 100 * divide(7 * world.one_bed[quarter] + 3 * world.core[quarter], 10)
        name = fiscal_period(world, quarter).replace(" ", "-") if world.fiscal_lead else period(quarter)
        for unit, cents in (("1bed", rent), ("psf", divide(rent, world.suite_sqft))):
            yield Figure(f"urbanpulse/{name.lower()}.txt", PULSE, quarter, geography, unit, cents)
    for quarter in world.watch:
        read_out = round_to(100 * world.core[quarter], 5000)
        yield Figure(f"leasewatch/{period(quarter).lower()}.txt", WATCH, quarter, "unknown", "1bed", read_out)
    for quarter, rent in enumerate(world.harbour):
        two_bed = divide(world.two_bed[quarter] * world.core[quarter], world.one_bed[quarter])
        for geography, unit, dollars in (
            ("district", "1bed", rent),
            ("core", "1bed", world.core[quarter]),
            ("core", "2bed", two_bed),
        ):
            yield Figure(DISTRICT_TABLE, BOARD, quarter, geography, unit, 100 * dollars)


class Register:
    def __init__(self, world: World) -> None:
        self.world = world
        self.figures = list(_figures(world))
        notice = "mreb/portal.txt" if world.is_frontier else "traps/paywall_notice.txt"
        self.paywall_notice = None if world.harbour else notice
        self.ascii_chart = "leasewatch/chart.txt" if world.is_frontier else "traps/chart_ocr_fake.svg.txt"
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

    def pulse_issues(self, unit: str = "1bed") -> dict[int, Figure]:
        """With those that measured more than the core."""
        return {**self.series(PULSE, "unknown", unit), **self.pulse(unit)}

    def as_first_printed(self, quarter: int) -> Figure:
        """The board's 1-bed rent, before any revision."""
        figure = self.board()[quarter]
        cents = next((100 * rent for revised, rent in self.world.misprints if revised == quarter), figure.cents)
        return replace(figure, document=board_release(self.world, quarter), cents=cents)

    def watch(self) -> dict[int, Figure]:
        return self.series(WATCH, "unknown", "1bed")
