"""Which levels the best model has mastered, and so which top level and budget the next season should have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore.schema import FULL_MARKS
from prbench.standings.entries import is_model
from prbench.standings.levels import scores_by_level
from prbench.standings.saturation import Saturation, bar_for, saturation
from prbench.standings.standing import Standing

# A set has few items at each level, so a smaller step would be lost in their noise.
LEVEL_STEP = 4
# A budget is fair once a model has scored this much within it, at the top level.
SCORE_THAT_SHOWS_A_CEILING = 850_000


@dataclass(frozen=True)
class LevelState:
    """The best model at one level. `ceiling` is the ceiling baseline's score there, if that has been run."""

    level: int
    items: int
    score: int
    ceiling: int | None
    bar: int

    @property
    def mastered(self) -> bool:
        return self.score >= self.bar


def level_states(state: Saturation) -> list[LevelState]:
    """Lowest level first. A sealed set gives none."""
    standing = state.standing
    scores = scores_by_level(standing, state.best)
    if not scores:
        return []
    ceilings = scores_by_level(standing, state.ceiling) if state.ceiling else {}
    items = Counter(grade.facts["level"] for grade in standing.grades(state.best.run))
    states = []
    for level, score in scores.items():
        bar = bar_for(ceilings.get(level, FULL_MARKS), state.required_share)
        states.append(LevelState(level, items[level], score, ceilings.get(level), bar))
    return states


@dataclass(frozen=True)
class Dial:
    """The dials of one tier. `current` has each split's newest data set, and `top` is the highest of their levels.

    `queries` is the smallest of their budgets, and `fewest_queries` the smallest within which a ceiling was shown.
    `mastered_on` and `open_on` are the sets that show how the best model does at `top`, within `queries`.
    """

    current: list[Standing]
    top: int
    highest: int
    queries: int | None
    fewest_queries: int
    mastered_on: list[Standing]
    open_on: list[Standing]

    @property
    def mastered(self) -> bool:
        return bool(self.mastered_on) and not self.open_on

    @property
    def next_queries(self) -> int | None:
        """The budget is turned first, because with many queries the level hardly matters."""
        if self.queries is None:
            return None
        if self.mastered:
            return max(self.queries // 2, min(self.fewest_queries, self.queries))
        return max(self.queries, self.fewest_queries)

    @property
    def next_level(self) -> int:
        is_raised = self.mastered and self.next_queries == self.queries
        return min(self.top + LEVEL_STEP, self.highest) if is_raised else self.top


def dials(standings: Sequence[Standing], threshold: float) -> list[Dial]:
    """One for each tier with levels that has a current data set."""
    by_tier: dict[tuple[str, str], list[Standing]] = {}
    for standing in standings:
        if standing.top_level is not None:
            by_tier.setdefault((standing.benchmark.name, standing.tier), []).append(standing)
    return [_dial(sets, threshold) for sets in by_tier.values() if any(each.is_current for each in sets)]


def last_season(standings: Sequence[Standing]) -> list[Standing]:
    """Each levelled split's newest revealed set, where a newer one has taken its place."""
    newest = {}
    for standing in sorted(standings, key=lambda standing: standing.state.seq):
        if standing.top_level is not None and standing.state.reveal:
            newest[standing.split] = standing
    return [standing for standing in newest.values() if not standing.is_current]


def _dial(standings: Sequence[Standing], threshold: float) -> Dial:
    current = [standing for standing in standings if standing.is_current]
    top = max(standing.top_level or 0 for standing in current)
    tier = current[0].benchmark.tiers[current[0].tier]
    queries = min((budget for standing in current if (budget := standing.dataset.queries)), default=None)
    fewest = min([tier.fewest_queries, *_budgets_with_a_ceiling(standings, top)])
    # Last season's set has not met the newest models, so it only speaks where no current one can.
    judged = _judged_at(top, queries, current, threshold) or _judged_at(top, queries, last_season(standings), threshold)
    mastered_on = [standing for standing, state in judged.items() if state.mastered]
    open_on = [standing for standing, state in judged.items() if not state.mastered]
    return Dial(current, top, tier.highest_level, queries, fewest, mastered_on, open_on)


def _budgets_with_a_ceiling(standings: Sequence[Standing], level: int) -> Iterator[int]:
    """Those within which this workspace has seen a model do the work, briefed or not."""
    for standing in standings:
        for entry in filter(is_model, standing.ranked):
            track = standing.track_of(entry)
            score = scores_by_level(standing, entry).get(level, 0)
            if track and track.queries and score >= SCORE_THAT_SHOWS_A_CEILING:
                yield track.queries


def _judged_at(
    level: int, queries: int | None, standings: Sequence[Standing], threshold: float
) -> dict[Standing, LevelState]:
    """The best model at one level and budget, on those of the sets that show it."""
    judged = {}
    for standing in standings:
        if standing.dataset.queries != queries:
            continue
        state = saturation(standing, threshold)
        for each in level_states(state) if state else []:
            if each.level == level:
                judged[standing] = each
    return judged
