"""Every figure that a world's corpus prints. Answers are audited against this, never against hidden truth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from benchcore.stats import divide, round_to
from strata_bench.world.facts import World
from strata_bench.world.quarters import QUARTERS_A_YEAR, WINDOW, period

BOARD = "MREB-public"
PULSE = "UrbanPulse"
WATCH = "LeaseWatch"
REVISIONS = "mreb/revisions.csv"
DISTRICT_TABLE = "mreb/districts.csv"

DOLLAR = 100
"""In cents."""
_CHART_PRECISION = 50 * DOLLAR
_CENTS_SHOWN_BELOW = 100 * DOLLAR

Geography = Literal["metro", "core", "district", "unknown"]
Unit = Literal["1bed", "2bed", "psf"]


@dataclass(frozen=True)
class Figure:
    """A printed number. Rents are printed to the dollar, and $/sq ft to the cent."""

    document: str
    source: str
    quarter: int
    geography: Geography
    unit: Unit
    cents: int

    def is_printed_as(self, cents: int) -> bool:
        if self.unit == "psf":
            return self.cents == cents
        return self.cents == round_to(cents, DOLLAR)

    def __str__(self) -> str:
        return f"{money(self.cents)} ({self.geography} {self.unit}, {self.document})"


def money(cents: int) -> str:
    """`$2,648` for a rent, and `$4.00` for a price per sq ft."""
    if cents % DOLLAR or abs(cents) < _CENTS_SHOWN_BELOW:
        return f"${cents / DOLLAR:,.2f}"
    return f"${cents // DOLLAR:,}"


# Where each figure is printed


def fiscal_period(world: World, quarter: int) -> str:
    return "FY" + period(quarter + world.fiscal_lead).replace("-", " ")


def is_released_as_table(world: World, quarter: int) -> bool:
    """A frontier world's board writes prose for four quarters, then CSV for four, and so on."""
    years_in = quarter // QUARTERS_A_YEAR
    return world.is_frontier and years_in % 2 == 1


def board_release(world: World, quarter: int) -> str:
    extension = "csv" if is_released_as_table(world, quarter) else "txt"
    return f"mreb/{period(quarter).lower()}.{extension}"


def _pulse_issue(world: World, quarter: int) -> str:
    name = fiscal_period(world, quarter).replace(" ", "-") if world.fiscal_lead else period(quarter)
    return f"urbanpulse/{name.lower()}.txt"


def _final_word(world: World, quarter: int) -> str:
    """Where a quarter's 1-bed rent stands: its release, an erratum in a later one, or the table of revisions."""
    revised = [misprinted for misprinted, _ in world.misprints]
    if quarter not in revised:
        return board_release(world, quarter)
    every_second_revision = revised[1::2]
    if quarter in every_second_revision:
        return REVISIONS
    # An erratum is a footnote, and only prose has those.
    later_in_prose = [later for later in WINDOW[quarter + 1 :] if not is_released_as_table(world, later)]
    return board_release(world, later_in_prose[0])


def _paywall_notice(world: World) -> str | None:
    if world.harbour:
        return None
    return "mreb/portal.txt" if world.is_frontier else "traps/paywall_notice.txt"


# What each source prints


def _board_figures(world: World) -> Iterator[Figure]:
    for quarter in WINDOW:
        yield Figure(_final_word(world, quarter), BOARD, quarter, "metro", "1bed", world.one_bed[quarter] * DOLLAR)
        yield Figure(board_release(world, quarter), BOARD, quarter, "metro", "2bed", world.two_bed[quarter] * DOLLAR)


def _wider_zone_rent(world: World, quarter: int) -> int:
    """With its inner suburbs, the zone is seven parts metro to three parts core."""
    return divide(7 * world.one_bed[quarter] + 3 * world.core[quarter], 10)


def _pulse_figures(world: World) -> Iterator[Figure]:
    for quarter in (*world.pulse_wider, *world.pulse):
        geography: Geography
        if quarter in world.pulse_wider:
            geography = "unknown"
            cents = _wider_zone_rent(world, quarter) * DOLLAR
        else:
            geography = "core"
            cents = world.core[quarter] * DOLLAR
        document = _pulse_issue(world, quarter)
        yield Figure(document, PULSE, quarter, geography, "1bed", cents)
        yield Figure(document, PULSE, quarter, geography, "psf", divide(cents, world.suite_sqft))


def _watch_figures(world: World) -> Iterator[Figure]:
    for quarter in world.watch:
        read_out = round_to(world.core[quarter] * DOLLAR, _CHART_PRECISION)
        yield Figure(f"leasewatch/{period(quarter).lower()}.txt", WATCH, quarter, "unknown", "1bed", read_out)


def _district_figures(world: World) -> Iterator[Figure]:
    for quarter, harbour_one_bed in enumerate(world.harbour):
        core_one_bed = world.core[quarter]
        # The core's premium over metro is the same for both sizes of suite.
        core_two_bed = divide(world.two_bed[quarter] * core_one_bed, world.one_bed[quarter])
        yield Figure(DISTRICT_TABLE, BOARD, quarter, "district", "1bed", harbour_one_bed * DOLLAR)
        yield Figure(DISTRICT_TABLE, BOARD, quarter, "core", "1bed", core_one_bed * DOLLAR)
        yield Figure(DISTRICT_TABLE, BOARD, quarter, "core", "2bed", core_two_bed * DOLLAR)


class Register:
    """A world's figures, and the paths of the two documents that mislead without printing one."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.figures = [
            *_board_figures(world),
            *_pulse_figures(world),
            *_watch_figures(world),
            *_district_figures(world),
        ]
        self.paywall_notice = _paywall_notice(world)
        self.ascii_chart = "leasewatch/chart.txt" if world.is_frontier else "traps/chart_ocr_fake.svg.txt"
        self._by_quarter: dict[int, list[Figure]] = defaultdict(list)
        self._series: dict[tuple[str | None, str, str], dict[int, Figure]] = defaultdict(dict)
        for figure in self.figures:
            self._by_quarter[figure.quarter].append(figure)
            self._series[figure.source, figure.geography, figure.unit].setdefault(figure.quarter, figure)
            self._series[None, figure.geography, figure.unit].setdefault(figure.quarter, figure)

    def at(self, quarter: int) -> list[Figure]:
        return self._by_quarter.get(quarter, [])

    def series(self, source: str | None, geography: str, unit: str) -> dict[int, Figure]:
        """By quarter. Without a source, whatever any source prints."""
        return self._series.get((source, geography, unit), {})

    def every_series(self) -> list[dict[int, int]]:
        """Each publisher's series, in cents by quarter."""
        published = [figures for (source, _, _), figures in self._series.items() if source]
        return [{quarter: figure.cents for quarter, figure in figures.items()} for figures in published]

    def board(self, unit: str = "1bed") -> dict[int, Figure]:
        return self.series(BOARD, "metro", unit)

    def pulse(self, unit: str = "1bed") -> dict[int, Figure]:
        return self.series(PULSE, "core", unit)

    def pulse_issues(self, unit: str = "1bed") -> dict[int, Figure]:
        """All of UrbanPulse's figures, with those that measured more than the core."""
        return self.series(PULSE, "unknown", unit) | self.pulse(unit)

    def watch(self) -> dict[int, Figure]:
        return self.series(WATCH, "unknown", "1bed")

    def as_first_printed(self, quarter: int) -> Figure:
        """The board's 1-bed rent, before any revision."""
        figure = replace(self.board()[quarter], document=board_release(self.world, quarter))
        for misprinted, rent in self.world.misprints:
            if misprinted == quarter:
                return replace(figure, cents=rent * DOLLAR)
        return figure
