"""One world: all that its corpus, its gold and its scorer are made from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from benchcore.stats import divide
from strata_bench.world import catalysts
from strata_bench.world.quarters import LAST, START_OF_2026, WINDOW

if TYPE_CHECKING:
    from benchcore.rng import Stream


@dataclass(frozen=True)
class World:
    """Rents are dollars a month, by quarter. `pulse` and `watch` are the quarters that those sources cover.

    The fields with defaults are a frontier world's: pairs of a quarter and the 1-bed rent that the board printed
    before it revised it; the quarters in which UrbanPulse measured more than the core; how many quarters its fiscal
    year runs ahead; and district C-1's rents, where the district table is public.
    """

    id: str
    one_bed: tuple[int, ...]
    two_bed: tuple[int, ...]
    core: tuple[int, ...]
    suite_sqft: int
    pulse: tuple[int, ...]
    watch: tuple[int, ...]
    catalysts: tuple[tuple[str, ...], ...]
    misprints: tuple[tuple[int, ...], ...] = ()
    pulse_wider: tuple[int, ...] = ()
    fiscal_lead: int = 0
    harbour: tuple[int, ...] = ()

    @property
    def is_frontier(self) -> bool:
        return bool(self.misprints)

    @property
    def peak(self) -> int:
        return self.one_bed.index(max(self.one_bed))

    @property
    def trough(self) -> int:
        return min(WINDOW[self.peak :], key=self.one_bed.__getitem__)

    @property
    def mid(self) -> int:
        return (self.peak + self.trough) // 2

    @property
    def milestones(self) -> tuple[int, ...]:
        return 0, self.peak, self.mid, self.trough, self.trough + 1

    @property
    def hole(self) -> range:
        """The quarters between LeaseWatch's first point and its second."""
        return range(self.watch[0] + 1, self.watch[1])


def _scaled(rents: tuple[int, ...], thousandths: int) -> tuple[int, ...]:
    return tuple(divide(rent * thousandths, 1000) for rent in rents)


# These figures are those of Mohammad Movahedi's STRATA-Bench 1.x, so that runs written for it score here.
_ONE_BED = (
    1840, 1912, 1998, 2114, 2241, 2379, 2492, 2586, 2648, 2591,
    2508, 2419, 2346, 2280, 2214, 2161, 2118, 2084, 2052, 2078,
)  # fmt: skip
_TWO_BED = (
    2485, 2570, 2684, 2838, 3004, 3186, 3334, 3458, 3542, 3464,
    3356, 3236, 3138, 3048, 2962, 2890, 2832, 2786, 2744, 2779,
)  # fmt: skip
CLASSIC = World(
    id="classic",
    one_bed=_ONE_BED,
    two_bed=_TWO_BED,
    core=_scaled(_ONE_BED, 1115),
    suite_sqft=720,
    pulse=(0, 2, 4, 6, 8, 9, 10, 12, 13, 14, 16, 18),
    watch=(0, *range(8, 18)),
    catalysts=(tuple(catalysts.RISE)[:3], tuple(catalysts.FALL)[:3], tuple(catalysts.REBOUND)[:2]),
)


def _leg(rng: Stream, start: int, thousandths: int, steps: int) -> list[int]:
    """A move of uneven steps, all in one direction."""
    sizes = [rng.between(6, 14) for _ in range(steps)]
    return [start + divide(start * thousandths * sum(sizes[: step + 1]), 1000 * sum(sizes)) for step in range(steps)]


def _cycle(rng: Stream, base: int, peak: int, trough: int, rise: int, fall: int) -> tuple[int, ...]:
    rents = [base, *_leg(rng, base, rise, peak)]
    rents += _leg(rng, rents[-1], -fall, trough - peak)
    rents += _leg(rng, rents[-1], rng.between(7, 13) * (LAST - trough), LAST - trough)
    return tuple(rents)


def draw_world(rng: Stream, world_id: str) -> World:
    peak = rng.between(6, 10)
    trough = peak + rng.choice([length for length in (6, 8, 10, 12) if 14 <= peak + length < LAST])
    base, rise, fall = rng.between(1150, 2950), rng.between(220, 500), rng.between(150, 270)
    one_bed = _cycle(rng, base, peak, trough, rise, fall)
    two_bed_fall = fall + (rng.between(-8, 8) if rng.chance(50) else rng.choice((-1, 1)) * rng.between(45, 70))
    two_bed = _cycle(rng, base * rng.between(135, 150) // 100, peak, trough, rise + rng.between(-20, 20), two_bed_fall)
    needed = {0, peak, (peak + trough) // 2, START_OF_2026}
    skipped = rng.sample([quarter for quarter in WINDOW if quarter not in needed], rng.between(6, 9))
    return World(
        id=world_id,
        one_bed=one_bed,
        two_bed=two_bed,
        core=_scaled(one_bed, rng.between(1075, 1220)),
        suite_sqft=10 * rng.between(56, 84),
        pulse=tuple(quarter for quarter in WINDOW if quarter not in skipped),
        watch=(0, *range(rng.between(4, peak), rng.between(16, START_OF_2026))),
        catalysts=tuple(
            tuple(rng.sample(list(pool), count))
            for pool, count in ((catalysts.RISE, 3), (catalysts.FALL, 3), (catalysts.REBOUND, 2))
        ),
    )


def _misprints(rng: Stream, world: World) -> tuple[tuple[int, ...], ...]:
    """As first printed, the peak and the trough seem to lie in other quarters."""
    rents, peak, trough = world.one_bed, world.peak, world.trough
    printed = {
        peak: min(rents[peak - 1], rents[peak + 1]) - rng.between(4, 20),
        trough: rents[trough - 1] + rng.between(4, 20),
    }
    for quarter in rng.sample([q for q in WINDOW[:-1] if abs(q - peak) > 1 and abs(q - trough) > 1], 3):
        printed[quarter] = rents[quarter] + rng.choice((-1, 1)) * rents[quarter] * rng.between(18, 30) // 1000
    return tuple(sorted(printed.items()))


def draw_frontier_world(rng: Stream, world_id: str, *, second_twin: bool) -> World:
    """Twins take the same draws, and differ only in whether the district table is public."""
    world, first_core_issue = draw_world(rng, world_id), rng.between(3, 4)
    low, drift = rng.between(1080, 1130), rng.between(70, 110)
    premiums = [low + drift * quarter // LAST for quarter in WINDOW][:: rng.choice((1, -1))]
    core = tuple(divide(rent * premium, 1000) for rent, premium in zip(world.one_bed, premiums))
    harbour = tuple(divide(rent * rng.between(1035, 1060), 1000) for rent in core)
    return replace(
        world,
        core=core,
        pulse=tuple(quarter for quarter in world.pulse if quarter >= first_core_issue and quarter != world.mid + 1),
        misprints=_misprints(rng, world),
        pulse_wider=tuple(range(first_core_issue)),
        fiscal_lead=rng.between(1, 3),
        harbour=harbour if rng.chance(50) == second_twin else (),
    )
