"""Which runs count. Derived from the ledger alone, so that anyone can recompute it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.schema import Summary


@dataclass(frozen=True)
class Entry:
    """`replaces` are the retracted runs that came before it. They are shown, or retracting would be a free retry."""

    run: RunState
    summary: Summary
    replaces: tuple[int, ...]


@dataclass(frozen=True)
class Unranked:
    run: RunState
    reason: str


@dataclass(frozen=True)
class Board:
    """One data set's runs: the ranked ones best first, and all others with the reason."""

    ranked: list[Entry]
    unranked: list[Unranked]


def firsts(runs: Sequence[RunState]) -> list[RunState]:
    """Of one solver's runs on one set: the first complete one, and each that took a retracted one's place.

    A retraction makes room only for a run begun after it, so nobody can choose among known scores.
    """
    found: list[RunState] = []
    for run in runs:
        if run.complete and (not found or (found[-1].retraction and found[-1].retracted_at < run.number)):
            found.append(run)
    return found


def board(history: History, dataset: DatasetState, scorer: int) -> Board:
    ranked, unranked, by_label = [], [], defaultdict(list)
    for run in history.runs_on(dataset):
        by_label[run.label].append(run)
    for runs in by_label.values():
        counted = firsts(runs)
        for run in runs:
            before = [first for first in counted if first.number < run.number]
            repeated = before[-1] if before and not any(run is first for first in counted) else None
            if reason := _why_unranked(run, repeated, scorer):
                unranked.append(Unranked(run, reason))
            else:
                ranked.append(Entry(run, run.summary, tuple(first.number for first in before)))
    ranked.sort(key=lambda entry: (-entry.summary.composite, entry.run.number))
    return Board(ranked, sorted(unranked, key=lambda each: each.run.number))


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
