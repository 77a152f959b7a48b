"""Which data set the front page leads with, and what it says of it. The term "separation" states the rule."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from benchcore.base import console
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.scoring import display
from prbench.site.words import wording
from prbench.standings.standing import Standing


def best_at_separating(standings: Sequence[Standing]) -> Standing:
    return max(standings, key=_merit)


def _merit(standing: Standing) -> tuple[int, int, int, bool]:
    return _untied_pairs(standing), len(standing.rivals), _pairs_apart(standing.ranked), standing.state.sealed


def _untied_pairs(standing: Standing) -> int:
    """Among the models, by the same rule as their ranks."""
    if not standing.separates:
        return 0
    return sum(len(standing.place(entry).ahead_of) for entry in standing.rivals)


def _pairs_apart(entries: Sequence[Entry]) -> int:
    """How many pairs have intervals that don't overlap. It serves for baselines, which have no rank."""
    intervals = sorted(bounds for entry in entries if (bounds := display.interval(entry.summary)))
    return sum(top_of_lower < bottom_of_upper for (_, top_of_lower), (bottom_of_upper, _) in combinations(intervals, 2))


def why_featured(standing: Standing) -> str:
    if _untied_pairs(standing):
        return "This data set comes first, because it separates the models best."
    if standing.rivals:
        return "This data set comes first, because it has the most models. So far, no set separates any two."
    return "No model is ranked yet, so the data set that best separates the baselines comes first."


def result_in_words(standing: Standing, where: str = "here") -> str | None:
    """Which model leads, at what cost, and whether the data can tell it from the next."""
    if not standing.rivals:
        return None
    leader = standing.rivals[0]
    score = f"{display.shown(leader.summary.composite, standing.scale)} of {standing.scale}"
    text = f"The best model {where} is {wording.name_among_rivals(standing, leader)}, with {score}"
    if cost := standing.cost(leader):
        text += f", for {totals.dollars(cost.usd)} {wording.cost_unit(standing)}"
        if len(leader.runs) > 1:
            text += f" (it made {len(leader.runs)} such runs)"
    if len(standing.rivals) == 1:
        return f"{text}. No other model is ranked on this {'track' if standing.track else 'set'}."
    if not standing.separates:
        return f"{text}."
    if tied_with := standing.place(leader).tied_with:
        rivals = (
            wording.name_among_rivals(standing, tied_with[0])
            if len(tied_with) == 1
            else console.plural(len(tied_with), "other model")
        )
        return f"{text}. It is tied with {rivals}, so its lead may be luck."
    return f"{text}. It is measurably ahead of every other model{' on this track' if standing.track else ''}."
