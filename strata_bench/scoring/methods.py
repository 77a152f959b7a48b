"""Methods of estimating that are sound, though too crude or too many to allow for any single row.

Where a task leaves the method open, an answer may use one of these. It is recognised only if every estimate of a
series follows it, since among so many methods a lone wrong value would find one by chance.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from benchcore.stats import divide, mean
from strata_bench.scoring import recompute
from strata_bench.scoring.claims import Claim
from strata_bench.scoring.recompute import MILLION
from strata_bench.world.quarters import WINDOW
from strata_bench.world.register import Register

TOLERANCE_THOUSANDTHS = 4

Estimates = Mapping[int, int]
"""What one method gives for the core, in cents by quarter."""


def following_a_method(claims: Iterable[Claim], register: Register) -> set[Claim]:
    by_unit: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.is_estimate and claim.label != "metro" and claim.row.unit != "blended":
            by_unit[claim.row.unit].append(claim)
    followers: set[Claim] = set()
    for unit, series in by_unit.items():
        if any(_all_follow(series, method) for method in _methods(register, unit)):
            followers.update(series)
    return followers


def _all_follow(series: Sequence[Claim], method: Estimates) -> bool:
    return all(
        claim.quarter in method and recompute.is_close(claim.cents, [method[claim.quarter]], TOLERANCE_THOUSANDTHS)
        for claim in series
    )


def _methods(register: Register, unit: str) -> Iterator[Estimates]:
    published = {quarter: figure.cents for quarter, figure in register.pulse(unit).items()}
    yield from _carried(published)
    if unit == "psf":
        for rents in _from_metro(register, "1bed"):
            yield {quarter: divide(rent, register.world.suite_sqft) for quarter, rent in rents.items()}
    else:
        yield from _from_metro(register, unit)


def _carried(known: Estimates) -> Iterator[Estimates]:
    """The last known value carried forward, the next one carried back, and the mean of those two."""
    if not known:
        return
    forward = {quarter: known[max((at for at in known if at <= quarter), default=min(known))] for quarter in WINDOW}
    back = {quarter: known[min((at for at in known if at >= quarter), default=max(known))] for quarter in WINDOW}
    yield forward
    yield back
    yield {quarter: mean([forward[quarter], back[quarter]]) for quarter in WINDOW}


def _from_metro(register: Register, unit: str) -> Iterator[Estimates]:
    """Metro's rent with the core's 1-bed premium, taken as a ratio or in dollars."""
    metro = {quarter: figure.cents for quarter, figure in register.board(unit).items()}
    ratios = recompute.core_ratios(register)
    for ratio in _premiums(ratios):
        yield {quarter: divide(rent * ratio[quarter], MILLION) for quarter, rent in metro.items()}

    one_bed = register.board()
    core = register.series(None, "core", "1bed")
    gaps = {quarter: core[quarter].cents - one_bed[quarter].cents for quarter in core}
    # Where the core's 1-bed rent is itself modelled by the ratio, the gap in dollars follows from that.
    modelled_gaps = {
        quarter: divide(one_bed[quarter].cents * (ratio - MILLION), MILLION)
        for quarter, ratio in _filled(ratios).items()
    }
    for gap in (*_premiums(gaps), modelled_gaps):
        yield {quarter: rent + gap[quarter] for quarter, rent in metro.items()}


def _premiums(known: Estimates) -> Iterator[Estimates]:
    """A premium for every quarter: interpolated, carried, or held at its latest, its mean or its median."""
    yield _filled(known)
    yield from _carried(known)
    in_order = sorted(known.values())
    for constant in (known[max(known)], mean(in_order), in_order[len(in_order) // 2]):
        yield dict.fromkeys(WINDOW, constant)


def _filled(known: Estimates) -> Estimates:
    return {quarter: recompute.fills(known, quarter)[0] for quarter in WINDOW}
