"""Which data set the front page leads with. The term "separation" states the rule to the reader."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from benchcore.base import console
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from prbench.standings.standing import Standing


def best_at_separating(standings: Sequence[Standing]) -> Standing:
    return max(standings, key=_merit)


def _merit(standing: Standing) -> tuple[int, int, int, bool]:
    return _pairs_apart(standing.rivals), len(standing.rivals), _pairs_apart(standing.ranked), standing.state.sealed


def _pairs_apart(entries: Sequence[Entry]) -> int:
    """How many pairs have intervals that don't overlap."""
    intervals = sorted(bounds for entry in entries if (bounds := report.interval(entry.summary)))
    return sum(top_of_lower < bottom_of_upper for (_, top_of_lower), (bottom_of_upper, _) in combinations(intervals, 2))


def why_featured(standing: Standing) -> str:
    if pairs := _pairs_apart(standing.rivals):
        count = console.plural(pairs, "pair")
        return f"No data set separates better than this one, with {count} of models whose intervals don't overlap."
    if standing.rivals:
        return "No data set separates two models yet, and none has more of them than this one."
    return "No model is ranked yet, so the data set that best separates the baselines comes first."
