"""One world: all that its corpus, its gold and its scorer are made from.

Every number in this file, and the order of the draws, belongs to the released tiers and never changes.
Rises, falls and premiums are in thousandths.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import accumulate

from benchcore.rng import Stream
from benchcore.stats import divide
from strata_bench.world import catalysts
from strata_bench.world.quarters import LAST, START_OF_2026, WINDOW

Rents = tuple[int, ...]
"""Dollars a month, for each quarter of the window."""


@dataclass(frozen=True)
class World:
    """A rental market that rises to a peak, falls to a trough and rebounds, and what each source covers of it."""

    id: str
    one_bed: Rents
    two_bed: Rents
    core: Rents
    """The 1-bed rent of the two downtown districts. `one_bed` and `two_bed` are for the whole metro."""
    suite_sqft: int
    pulse: tuple[int, ...]
    """The quarters for which UrbanPulse reports the core."""
    watch: tuple[int, ...]
    """The quarters that LeaseWatch covers."""
    catalysts: tuple[tuple[str, ...], ...]
    """The causes of the rise, of the fall and of the rebound."""

    # Only frontier worlds have the next four.
    misprints: tuple[tuple[int, ...], ...] = ()
    """Pairs of a quarter and the 1-bed rent that the board printed before it revised it."""
    pulse_wider: tuple[int, ...] = ()
    """The quarters in which UrbanPulse measured more than the core."""
    fiscal_lead: int = 0
    """By how many quarters UrbanPulse's fiscal year runs ahead of the calendar."""
    harbour: Rents = ()
    """The 1-bed rent of district C-1, where the district table is public."""

    tier: str = ""
    """Empty in classic, seeded and frontier worlds, whose keys were released without it. See `tiers.tier_of`."""

    @property
    def is_frontier(self) -> bool:
        return bool(self.misprints)

    @property
    def peak(self) -> int:
        return self.one_bed.index(max(self.one_bed))

    @property
    def trough(self) -> int:
        return min(WINDOW[self.peak :], key=lambda quarter: self.one_bed[quarter])

    @property
    def mid(self) -> int:
        """The quarter halfway through the fall."""
        return (self.peak + self.trough) // 2

    @property
    def milestones(self) -> tuple[int, ...]:
        """The base, the peak, the middle of the fall, the trough, and the first quarter of the rebound."""
        return 0, self.peak, self.mid, self.trough, self.trough + 1

    @property
    def hole(self) -> range:
        """The quarters between LeaseWatch's first point and its second."""
        return range(self.watch[0] + 1, self.watch[1])


def _scaled(rent: int, thousandths: int) -> int:
    return divide(rent * thousandths, 1000)


# The classic world. Its figures are those of Mohammad Movahedi's STRATA-Bench 1.x, so runs written for that score here.

_CLASSIC_ONE_BED = (
    1840, 1912, 1998, 2114, 2241, 2379, 2492, 2586, 2648, 2591,
    2508, 2419, 2346, 2280, 2214, 2161, 2118, 2084, 2052, 2078,
)  # fmt: skip
_CLASSIC_TWO_BED = (
    2485, 2570, 2684, 2838, 3004, 3186, 3334, 3458, 3542, 3464,
    3356, 3236, 3138, 3048, 2962, 2890, 2832, 2786, 2744, 2779,
)  # fmt: skip
_CLASSIC_CORE_PREMIUM = 1115
CLASSIC = World(
    id="classic",
    one_bed=_CLASSIC_ONE_BED,
    two_bed=_CLASSIC_TWO_BED,
    core=tuple(_scaled(rent, _CLASSIC_CORE_PREMIUM) for rent in _CLASSIC_ONE_BED),
    suite_sqft=720,
    pulse=(0, 2, 4, 6, 8, 9, 10, 12, 13, 14, 16, 18),
    watch=(0, *range(8, 18)),
    catalysts=(
        ("reopening_demand", "rising_policy_rates", "in_migration"),
        ("completions_wave", "rising_vacancy", "concessions"),
        ("fewer_starts", "fewer_completions"),
    ),
)


# Seeded worlds

_FALL_LENGTHS = (6, 8, 10, 12)  # They are even, so that one quarter lies exactly halfway.
_TROUGH_QUARTERS = range(14, LAST)


@dataclass(frozen=True)
class _Cycle:
    """From the rent `base`, up by `rise` until the quarter `peak`, then down by `fall` until the quarter `trough`."""

    base: int
    rise: int
    fall: int
    peak: int
    trough: int


def _draw_one_bed_cycle(rng: Stream) -> _Cycle:
    peak = rng.between(6, 10)
    fall_length = rng.choice([length for length in _FALL_LENGTHS if peak + length in _TROUGH_QUARTERS])
    base = rng.between(1150, 2950)
    rise = rng.between(220, 500)
    fall = rng.between(150, 270)
    return _Cycle(base, rise, fall, peak, trough=peak + fall_length)


def _draw_sign(rng: Stream) -> int:
    return rng.choice((-1, 1))


def _draw_two_bed_cycle(rng: Stream, one_bed: _Cycle) -> _Cycle:
    """It turns in the same quarters. Its fall is plainly like the 1-bed's or plainly unlike it, since a task asks."""
    falls_alike = rng.chance(50)
    extra_fall = rng.between(-8, 8) if falls_alike else _draw_sign(rng) * rng.between(45, 70)
    percent_of_one_bed = rng.between(135, 150)
    extra_rise = rng.between(-20, 20)
    return replace(
        one_bed,
        base=one_bed.base * percent_of_one_bed // 100,
        rise=one_bed.rise + extra_rise,
        fall=one_bed.fall + extra_fall,
    )


def _draw_leg(rng: Stream, start: int, change: int, steps: int) -> list[int]:
    """The rents after `start`, in uneven steps that all go in one direction."""
    step_sizes = [rng.between(6, 14) for _ in range(steps)]
    whole_way = sum(step_sizes)
    return [start + divide(start * change * so_far, 1000 * whole_way) for so_far in accumulate(step_sizes)]


def _draw_rents(rng: Stream, cycle: _Cycle) -> Rents:
    rising = _draw_leg(rng, cycle.base, cycle.rise, steps=cycle.peak)
    falling = _draw_leg(rng, rising[-1], -cycle.fall, steps=cycle.trough - cycle.peak)
    quarters_left = LAST - cycle.trough
    gain_a_quarter = rng.between(7, 13)
    rebounding = _draw_leg(rng, falling[-1], gain_a_quarter * quarters_left, steps=quarters_left)
    return (cycle.base, *rising, *falling, *rebounding)


def _draw_pulse_quarters(rng: Stream, cycle: _Cycle) -> tuple[int, ...]:
    """UrbanPulse skips some quarters, but none for which a task needs its figure."""
    mid_fall = (cycle.peak + cycle.trough) // 2
    needed = {0, cycle.peak, mid_fall, START_OF_2026}
    skippable = [quarter for quarter in WINDOW if quarter not in needed]
    skipped = rng.sample(skippable, rng.between(6, 9))
    return tuple(quarter for quarter in WINDOW if quarter not in skipped)


def _draw_watch_quarters(rng: Stream, cycle: _Cycle) -> tuple[int, ...]:
    """LeaseWatch posts once, falls silent, is back by the peak, and stops before 2026."""
    resumes = rng.between(4, cycle.peak)
    stops = rng.between(16, START_OF_2026)
    return (0, *range(resumes, stops))


def _draw_catalysts(rng: Stream) -> tuple[tuple[str, ...], ...]:
    of_rise = rng.sample(catalysts.RISE, 3)
    of_fall = rng.sample(catalysts.FALL, 3)
    of_rebound = rng.sample(catalysts.REBOUND, 2)
    return tuple(of_rise), tuple(of_fall), tuple(of_rebound)


def draw_world(rng: Stream, world_id: str) -> World:
    cycle = _draw_one_bed_cycle(rng)
    one_bed = _draw_rents(rng, cycle)
    two_bed = _draw_rents(rng, _draw_two_bed_cycle(rng, cycle))
    pulse = _draw_pulse_quarters(rng, cycle)
    core_premium = rng.between(1075, 1220)
    core = tuple(_scaled(rent, core_premium) for rent in one_bed)
    suite_sqft = 10 * rng.between(56, 84)
    watch = _draw_watch_quarters(rng, cycle)
    return World(world_id, one_bed, two_bed, core, suite_sqft, pulse, watch, _draw_catalysts(rng))


# Frontier worlds

_MISPRINTS_AWAY_FROM_TURNS = 3


def _draw_drifting_core(rng: Stream, metro: Rents) -> Rents:
    """The core's premium over metro moves steadily up or down, so that no one ratio fits every quarter."""
    lowest = rng.between(1080, 1130)
    drift = rng.between(70, 110)
    premiums = [lowest + drift * quarter // LAST for quarter in WINDOW]
    if rng.choice(("widens", "narrows")) == "narrows":
        premiums.reverse()
    return tuple(_scaled(rent, premium) for rent, premium in zip(metro, premiums))


def _draw_misprints(rng: Stream, world: World) -> tuple[tuple[int, ...], ...]:
    """As first printed, the peak and the trough seem to lie in other quarters."""
    rents, peak, trough = world.one_bed, world.peak, world.trough
    printed = {
        peak: min(rents[peak - 1], rents[peak + 1]) - rng.between(4, 20),
        trough: rents[trough - 1] + rng.between(4, 20),
    }
    # The last quarter has no later release that could correct it.
    away_from_turns = [quarter for quarter in range(LAST) if abs(quarter - peak) > 1 and abs(quarter - trough) > 1]
    for quarter in rng.sample(away_from_turns, _MISPRINTS_AWAY_FROM_TURNS):
        error = _draw_sign(rng) * rng.between(18, 30)
        printed[quarter] = rents[quarter] + rents[quarter] * error // 1000
    return tuple(sorted(printed.items()))


def draw_frontier_world(rng: Stream, world_id: str, *, second_twin: bool) -> World:
    """Twins take the same draws, and differ only in whether the district table is public."""
    world = draw_world(rng, world_id)
    first_core_issue = rng.between(3, 4)
    core = _draw_drifting_core(rng, world.one_bed)
    harbour = tuple(_scaled(rent, rng.between(1035, 1060)) for rent in core)
    misprints = _draw_misprints(rng, world)
    fiscal_lead = rng.between(1, 3)
    second_twin_has_table = rng.chance(50)
    has_table = second_twin == second_twin_has_table
    # Skipping this quarter leaves a gap between two of UrbanPulse's core issues in every world.
    sure_gap = world.mid + 1
    return replace(
        world,
        core=core,
        pulse=tuple(quarter for quarter in world.pulse if quarter >= first_core_issue and quarter != sure_gap),
        misprints=misprints,
        pulse_wider=tuple(range(first_core_issue)),
        fiscal_lead=fiscal_lead,
        harbour=harbour if has_table else (),
    )
