"""The rankings with their ties and gaps: what the site, the drafts and `compare` all speak from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from benchcore.receipts import ranking
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ranking import Entry
from benchcore.receipts.results import load_replies, stored_grades
from benchcore.schema import Grade
from benchcore.scoring import comparison, grading
from benchcore.scoring.comparison import Difference
from benchcore.workspace.datasets import Dataset


@dataclass(frozen=True)
class Place:
    """`rank` is one more than the number of rivals that are measurably better."""

    rank: int
    ahead_of: list[Entry]
    tied_with: list[Entry]
    behind: list[Entry]


class Standing:
    """One data set's board. While the set is secret, only its recorded totals are used."""

    def __init__(self, history: History, state: DatasetState, dataset: Dataset, scorer: int | None = None) -> None:
        self.state, self.dataset, self.benchmark = state, dataset, dataset.benchmark
        self.split, self.tier, self.scale = state.record.split, state.record.tier, dataset.benchmark.scale
        self.is_current = history.current()[self.split] is state and not state.retired
        board = ranking.board(history, state, scorer or self.benchmark.scorer_version)
        self.ranked, self.unranked = board.ranked, board.unranked
        self.by_label = {entry.run.label: entry for entry in self.ranked}
        self._grades: dict[int, list[Grade]] = {}
        self._clusters: dict[int, dict[str, int]] = {}

    @cached_property
    def rivals(self) -> list[Entry]:
        return [entry for entry in self.ranked if entry.run.start.kind != "baseline"]

    @property
    def separates(self) -> bool:
        """One world gives no spread, so it supports neither a rank nor a tie."""
        return self.state.record.size > 1

    def grades(self, entry: Entry) -> list[Grade]:
        run, root = entry.run, self.dataset.root
        if run.number not in self._grades:
            self._grades[run.number] = stored_grades(root, run) or self.dataset.grade(load_replies(root, run))
        return self._grades[run.number]

    def _cluster_scores(self, entry: Entry) -> dict[str, int]:
        if entry.run.number not in self._clusters:
            self._clusters[entry.run.number] = grading.cluster_scores(self.grades(entry), self.benchmark.weights)
        return self._clusters[entry.run.number]

    def difference(self, first: Entry, second: Entry) -> Difference:
        if self.state.secret:
            return comparison.unpaired(first.summary, second.summary)
        return comparison.paired(self._cluster_scores(first), self._cluster_scores(second))

    def trap_difference(self, first: Entry, second: Entry, trap: str) -> Difference | None:
        if self.state.secret:
            return comparison.unpaired_rates(first.summary.traps.get(trap), second.summary.traps.get(trap))
        return comparison.paired_rates(self.grades(first), self.grades(second), trap)

    def place(self, entry: Entry) -> Place:
        by_sign: dict[int, list[Entry]] = {1: [], 0: [], -1: []}
        for rival in self.rivals:
            if rival is not entry:
                by_sign[self.difference(entry, rival).sign].append(rival)
        return Place(1 + len(by_sign[-1]), by_sign[1], by_sign[0], by_sign[-1])

    @cached_property
    def traps(self) -> list[str]:
        """Those that occur in this set, in the benchmark's order."""
        found = {name for entry in self.ranked for name, tally in entry.summary.traps.items() if tally.n}
        return [name for name in self.benchmark.traps if name in found]


@dataclass(frozen=True)
class Gap:
    """Public minus holdout. A model that has seen the public items does better on them."""

    public: Standing
    holdout: Standing
    entry: Entry
    difference: Difference

    @property
    def reading(self) -> str:
        return (
            "higher on the public items: possible contamination"
            if self.difference.sign > 0
            else "no sign of contamination"
        )


def gaps(standings: Sequence[Standing], labels: Iterable[str] | None = None) -> list[Gap]:
    current = [standing for standing in standings if standing.is_current]
    wanted = None if labels is None else set(labels)
    return [
        Gap(public, holdout, entry, comparison.unpaired(entry.summary, holdout.by_label[label].summary))
        for public in current
        for holdout in current
        if (public.benchmark, public.tier) == (holdout.benchmark, holdout.tier)
        and holdout.state.record.holdout
        and not public.state.record.holdout
        for label, entry in public.by_label.items()
        if label in holdout.by_label and (wanted is None or label in wanted)
    ]
