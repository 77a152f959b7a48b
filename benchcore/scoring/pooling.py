"""What several samples of the same items show together.

An item's mean over its samples varies with the choice of the item, and with what is left of the sampling noise. So the
standard error of those means covers both. It takes the calls to be independent of each other.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.schema import Grade
from benchcore.scoring import grading, sealing
from benchcore.scoring.scorer import Scorer

Samples = Sequence[Sequence[Grade]]
"""Each run's grades, in the order of the items."""


@dataclass(frozen=True)
class Pool:
    stderr: int | None
    worst: int


def cluster_means(samples: Samples, weights: Mapping[str, int]) -> dict[str, int]:
    by_run = [grading.cluster_scores(grades, weights) for grades in samples]
    return {cluster: stats.mean([scores[cluster] for scores in by_run]) for cluster in by_run[0]}


def handled_shares(samples: Samples, trap: str) -> dict[str, int]:
    """For each item that has the trap, the share of its samples that handled it."""
    shares = {}
    for grades in zip(*samples):
        results = [grade.traps.get(trap) for grade in grades]
        if results[0] in ("handled", "missed", "unanswered"):
            shares[grades[0].id] = stats.share(results.count("handled"), len(results))
    return shares


def stderr(samples: Samples, weights: Mapping[str, int]) -> int | None:
    return stats.standard_error(list(cluster_means(samples, weights).values()))


def pool(benchmark: Scorer, samples: Samples, *, sealed: bool) -> Pool:
    exact = stderr(samples, benchmark.weights)
    worst = [min(grades, key=lambda grade: grade.score) for grades in zip(*samples)]
    if sealed:
        return Pool(sealing.blunted_stderr(exact, len(worst)), sealing.sealed_summary(benchmark, worst).composite)
    return Pool(exact, grading.summarise(benchmark, worst).composite)
