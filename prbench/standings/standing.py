"""The ranking on one data set with its ties, and the gaps between a public set's ranking and a holdout's."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from benchcore import stats
from benchcore.base import console
from benchcore.receipts import differences, ranking
from benchcore.receipts.differences import Correction
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.receipts.ranking import Entry
from benchcore.receipts.records import Price
from benchcore.receipts.results import load_replies, stored_grades
from benchcore.running.budget import Cost, cost_of
from benchcore.schema import Grade, Tally
from benchcore.scoring import comparison, pooling
from benchcore.scoring.comparison import Difference
from benchcore.workspace.datasets import Dataset
from prbench.standings.entries import is_baseline, mean_usage, traps_met
from prbench.standings.marks import Mark, are_alike, marks_by_run
from prbench.standings.tracks import Track, track_of


@dataclass(frozen=True)
class Place:
    """An entry's rivals on its track, by whether it is measurably ahead of them, behind them, or neither."""

    ahead_of: list[Entry]
    tied_with: list[Entry]
    behind: list[Entry]

    @property
    def rank(self) -> int:
        """The best place that the data allow."""
        return 1 + len(self.behind)

    @property
    def worst_rank(self) -> int:
        """The worst place that the data allow: behind every rival that it is tied with."""
        return self.rank + len(self.tied_with)

    @property
    def rank_text(self) -> str:
        """The range of places, from the best to the worst, or the one place of an entry without ties."""
        return f"{self.rank}–{self.worst_rank}" if self.tied_with else str(self.rank)


@dataclass(frozen=True)
class Predecessor:
    """A data set that was retired to make room for another, and how many runs had been started on it."""

    state: DatasetState
    runs: int

    def __str__(self) -> str:
        unrevealed = " unrevealed" if self.state.secret else ""
        return f"{self.state.id}, retired{unrevealed} after {console.plural(self.runs, 'run')}"


class Standing:
    """One data set's board. While the set is secret, only its recorded totals are used.

    Only runs graded by the version `scorer` are ranked. That is today's version, unless another is given.
    `later_prices` are by solver, for runs whose receipt has no price.
    Each of its `tracks` is a standing too, with that `track`'s entries and the baselines alone.
    """

    def __init__(
        self,
        history: History,
        state: DatasetState,
        dataset: Dataset,
        scorer: int | None = None,
        later_prices: Mapping[str, Price] | None = None,
    ) -> None:
        self._later_prices = later_prices or {}
        self.state = state
        self.dataset = dataset
        self.benchmark = dataset.benchmark
        self.scale = dataset.benchmark.scale
        self.split = state.record.split
        self.tier = state.record.tier
        self.top_level = state.record.level
        self.is_current = history.current()[self.split] is state and not state.retired

        self._scorer = scorer or self.benchmark.scorer_version
        board = ranking.board(history, state, self._scorer)
        self.track: Track | None = None
        self._marks = marks_by_run(history, state, board.ranked, self._scorer)
        self._show(board.ranked)
        self.graded_while_sealed = history.graded_while_sealed(state)
        self.unranked = board.unranked
        self.runs = history.runs_on(state)
        self.retired_before = [Predecessor(each, len(history.runs_on(each))) for each in history.retired_before(state)]

        # Every rival is compared with every other, so each run's grades are read and totalled only once.
        self._places: dict[int, Place] = {}
        self._grades_by_run: dict[int, list[Grade]] = {}
        self._cluster_scores_by_runs: dict[tuple[int, ...], dict[str, int]] = {}

    def _show(self, entries: list[Entry]) -> None:
        self.ranked = entries
        self.listed = sorted(entries, key=lambda entry: bool(self.marks(entry)))
        self.by_label = {entry.run.label: entry for entry in self.listed}
        # These compete for a rank. Baselines are only shown for scale, and marked entries below all others.
        self.rivals = [entry for entry in entries if self.competes(entry)]

    def marks(self, entry: Entry) -> list[Mark]:
        return self._marks.get(entry.run.group[0].number, [])

    def competes(self, entry: Entry) -> bool:
        return not is_baseline(entry) and not self.marks(entry)

    def track_of(self, entry: Entry) -> Track | None:
        return track_of(entry.run, self.dataset.queries)

    @cached_property
    def tracks(self) -> list[Standing]:
        """The set's own budget leads. Then come the other budgets from the smallest up, and last the files."""
        if self.dataset.queries is None or self.track:
            return [self]
        own = Track(self.dataset.queries)
        others = {track for entry in self.ranked if (track := self.track_of(entry)) and track != own}
        in_order = sorted(others, key=lambda track: (track.queries is None, track.queries))
        return [self._on(track) for track in (own, *in_order)]

    def _on(self, track: Track) -> Standing:
        view = copy.copy(self)
        view.track = track
        view._show([entry for entry in self.ranked if self.track_of(entry) in (track, None)])
        return view

    @property
    def lead(self) -> Standing:
        """The track that speaks for the set."""
        return self.tracks[0]

    @property
    def is_side_track(self) -> bool:
        return self.track is not None and self.track.queries != self.dataset.queries

    @cached_property
    def traps(self) -> list[str]:
        """Those that occur in this set, in the benchmark's order."""
        met = {name for entry in self.ranked for name in traps_met(entry)}
        return [name for name in self.benchmark.traps if name in met]

    @property
    def separates(self) -> bool:
        """One group of items, such as a world or a county, gives no spread, so it supports no rank and no tie."""
        return self.state.record.size > 1

    @cached_property
    def corrections(self) -> list[Correction]:
        """Of all its runs, ranked or not."""
        found = []
        for run in self.runs:
            if self.state.secret:
                found += differences.sealed_corrections(run, self.benchmark)
            elif differences.older_scores(run, self.benchmark):
                grades = self.dataset.grade(load_replies(self.dataset.root, run))
                found += differences.corrections(run, self.benchmark, grades)
        return found

    def grades(self, run: RunState) -> list[Grade]:
        """Today's."""
        if run.number not in self._grades_by_run:
            is_up_to_date = run.scores[-1].scorer == self._scorer
            grades = stored_grades(self.dataset.root, run) if is_up_to_date else None
            self._grades_by_run[run.number] = grades or self.dataset.grade(load_replies(self.dataset.root, run))
        return self._grades_by_run[run.number]

    def _samples(self, entry: Entry) -> pooling.Samples:
        return [self.grades(run) for run in entry.runs]

    def _cluster_scores(self, entry: Entry) -> dict[str, int]:
        numbers = tuple(run.number for run in entry.runs)
        if numbers not in self._cluster_scores_by_runs:
            self._cluster_scores_by_runs[numbers] = pooling.cluster_means(self._samples(entry), self.benchmark.weights)
        return self._cluster_scores_by_runs[numbers]

    def difference(self, first: Entry, second: Entry) -> Difference:
        if self.state.secret:
            return comparison.unpaired(first.summary, second.summary)
        return comparison.paired(self._cluster_scores(first), self._cluster_scores(second))

    def trap_difference(self, first: Entry, second: Entry, trap: str) -> Difference | None:
        if self.state.secret:
            return comparison.unpaired_rates(_per_sample(first, trap), _per_sample(second, trap))
        if len(first.runs) == len(second.runs) == 1:
            return comparison.paired_rates(self.grades(first.run), self.grades(second.run), trap)
        ours, theirs = (pooling.handled_shares(self._samples(entry), trap) for entry in (first, second))
        return comparison.paired_shares(ours, theirs) if ours else None

    def cost(self, entry: Entry) -> Cost | None:
        """Of one pass through the set. For samples, that is their mean."""
        price = self._later_prices.get(entry.run.start.solver)
        return cost_of(entry.run, mean_usage(entry), price)

    def place(self, entry: Entry) -> Place:
        """Several pages and both downloads ask for it, and each rival takes a comparison."""
        if entry.run.number not in self._places:
            self._places[entry.run.number] = self._find_place(entry)
        return self._places[entry.run.number]

    def ranked_place(self, entry: Entry) -> Place | None:
        """None for an entry that does not compete, and on a set that supports no rank."""
        return self.place(entry) if self.competes(entry) and self.separates else None

    def _find_place(self, entry: Entry) -> Place:
        place = Place(ahead_of=[], tied_with=[], behind=[])
        track = self.track_of(entry) or self.lead.track
        for rival in self.rivals:
            if rival is entry or self.track_of(rival) != track:
                continue
            sign = self.difference(entry, rival).sign
            if sign > 0:
                place.ahead_of.append(rival)
            elif sign < 0:
                place.behind.append(rival)
            else:
                place.tied_with.append(rival)
        return place


def _per_sample(entry: Entry, trap: str) -> Tally | None:
    """Samples of one item are not independent, so for an interval each item counts once."""
    tally = entry.summary.traps.get(trap)
    count = len(entry.runs)
    return tally and Tally(tally.n // count, stats.divide(tally.handled, count), false_alarms=0)


def one_entry_per_solver(standings: Sequence[Standing]) -> list[Entry]:
    """Solvers come in the order in which they are first ranked, each with its entry on the last of its standings."""
    by_label: dict[str, Entry] = {}
    for standing in standings:
        by_label.update(standing.by_label)
    return list(by_label.values())


@dataclass(frozen=True)
class Gap:
    """One solver's score on a public set minus its score on a holdout. `entry` is its run on the public set."""

    public: Standing
    holdout: Standing
    entry: Entry
    difference: Difference

    @property
    def suggests_contamination(self) -> bool:
        """A model that has seen the public items does better on them."""
        return self.difference.sign > 0

    @property
    def reading(self) -> str:
        if self.suggests_contamination:
            return "higher on the public items: possible contamination"
        return "no sign of contamination"


def gaps(standings: Sequence[Standing], labels: Iterable[str] | None = None) -> list[Gap]:
    """For each solver that is ranked on both a public set and a holdout of one tier and level; or only for `labels`."""
    found = []
    for public, holdout in _public_and_holdout_pairs(standings):
        for label, entry in public.by_label.items():
            if label in holdout.by_label:
                difference = comparison.unpaired(entry.summary, holdout.by_label[label].summary)
                found.append(Gap(public, holdout, entry, difference))
    if labels is None:
        return found
    wanted = set(labels)
    return [gap for gap in found if gap.entry.run.label in wanted]


def _public_and_holdout_pairs(standings: Sequence[Standing]) -> Iterator[tuple[Standing, Standing]]:
    current = [standing for standing in standings if standing.is_current]
    public_sets = [standing for standing in current if not standing.state.record.holdout]
    holdouts = [standing for standing in current if standing.state.record.holdout]
    for public in public_sets:
        for holdout in holdouts:
            if are_alike(public.state, holdout.state):
                yield public, holdout
