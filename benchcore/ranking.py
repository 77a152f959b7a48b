"""Which runs count. Derived from the ledger alone, so that anyone can recompute it."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.schema import Summary


@dataclass(frozen=True)
class Entry:
    run: RunState
    summary: Summary


@dataclass(frozen=True)
class Unranked:
    run: RunState
    reason: str


@dataclass(frozen=True)
class Board:
    """One data set's runs: the ranked ones best first, and all others with the reason."""

    dataset: DatasetState
    ranked: list[Entry]
    unranked: list[Unranked]


def board(history: History, dataset: DatasetState, scorer: int) -> Board:
    ranked, unranked = [], []
    firsts: dict[str, RunState] = {}
    for run in history.runs_on(dataset):
        first = firsts.get(run.label)
        # A retraction makes room only for a run begun after it, so nobody can choose among known scores.
        if first and first.retraction and first.retracted_at < run.number:
            first = None
        if run.complete and first is None:
            firsts[run.label] = run
        if reason := _why_unranked(run, first, scorer):
            unranked.append(Unranked(run, reason))
        else:
            ranked.append(Entry(run, run.scores[-1].summary))
    return Board(dataset, sorted(ranked, key=lambda entry: (-entry.summary.composite, entry.run.number)), unranked)


def _why_unranked(run: RunState, first: RunState | None, scorer: int) -> str:
    if run.retraction:
        return f"retracted: {run.retraction.reason}"
    if run.start.limit:
        return f"limited to {run.start.limit} of {run.dataset.record.items} items"
    if run.end is None:
        return f"incomplete: {len(run.answers)} of {run.size} items answered"
    if first:
        return f"repeats run {first.number}"
    if run.ended_after_reveal:
        return "made after the key was revealed"
    if run.scores[-1].scorer != scorer:
        return f"graded by scorer {run.scores[-1].scorer}, not {scorer}; `rescore` ranks it again"
    return ""
