"""The totals of runs that were declared together as samples, from the ledger alone.

The mean follows from the runs' own totals. Its interval and the worst samples need each item's grades, which a sealed
set doesn't show, so `scoring/pooling.py` works those out and a `pool` record keeps them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from benchcore import stats
from benchcore.receipts.history import RunState
from benchcore.schema import Counts, Summary, Tally


@dataclass(frozen=True)
class Spread:
    """`deviation` is the standard deviation of the runs' `scores`. `worst` is the score of each item's worst sample."""

    runs: tuple[int, ...]
    scores: tuple[int, ...]
    deviation: int
    worst: int


def have_ended(run: RunState) -> bool:
    """True once every run of its group has."""
    return all(each.end for each in run.group)


def are_complete(run: RunState) -> bool:
    """True where every run of its group is."""
    return all(each.complete for each in run.group)


def answered(run: RunState) -> int:
    """How many answers its group has."""
    return sum(len(each.answers) for each in run.group)


def is_scored(run: RunState) -> bool:
    """True once the run's whole group has totals."""
    return run.end is not None and (run.declared_samples == 1 or run.group[0].pool is not None)


def summary_of(run: RunState) -> Summary:
    """Of the run's group. Scores and measures are means, and counts are sums."""
    pool = run.group[0].pool
    if pool is None:
        return run.summary
    summaries = [each.summary for each in run.group]
    traps = sorted({name for summary in summaries for name in summary.traps})
    return Summary(
        composite=stats.mean([summary.composite for summary in summaries]),
        stderr=pool.stderr,
        clusters=summaries[0].clusters,
        components=_means([summary.components for summary in summaries]),
        traps={name: Tally(*_sums([each.traps[name] for each in summaries if name in each.traps])) for name in traps},
        counts=Counts(*_sums([summary.counts for summary in summaries])),
        measures=_means([summary.measures for summary in summaries]),
    )


def spread_of(run: RunState) -> Spread | None:
    pool = run.group[0].pool
    if pool is None:
        return None
    scores = tuple(each.summary.composite for each in run.group)
    return Spread(tuple(each.number for each in run.group), scores, stats.standard_deviation(scores), pool.worst)


def _means(figures: Sequence[Mapping[str, int]]) -> dict[str, int]:
    names = dict.fromkeys(name for each in figures for name in each)
    return {name: stats.mean([each[name] for each in figures if name in each]) for name in names}


def _sums(parts: Sequence[Tally | Counts]) -> list[int]:
    return [sum(column) for column in zip(*map(astuple, parts))]
