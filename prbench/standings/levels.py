"""The scores at each level, where a tier has a level dial. A sealed set's totals have none."""

from __future__ import annotations

from benchcore.receipts.ranking import Entry
from prbench.standings.standing import Standing


def scores_by_level(standing: Standing, entry: Entry) -> dict[int, int]:
    """The run's mean score at each level that occurs in the set, lowest level first."""
    recorded = entry.summary.measures
    scores = {}
    for name, measure in standing.benchmark.measures.items():
        if measure.level is not None and name in recorded:
            scores[measure.level] = recorded[name]
    return dict(sorted(scores.items()))


def scored_levels(standing: Standing) -> list[int]:
    """Those at which any ranked run has a score, lowest first."""
    return sorted({level for entry in standing.ranked for level in scores_by_level(standing, entry)})
