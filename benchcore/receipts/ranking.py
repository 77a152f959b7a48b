"""Which runs count. Derived from the ledger alone, so that anyone can recompute it."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.receipts import samples, time_limit
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.schema import Summary


@dataclass(frozen=True)
class Entry:
    """A ranked run. Whatever came before it is shown, or trying again until the score is good would be free.

    `replaces` are the retracted runs whose place it took. `tries` counts all the runs that its solver started on the
    set, with any settings, finished or not; `try_number` says which of them this is. A group of samples is
    one try and one entry: `run` is the first of its `runs`, and `summary` is that of them all.
    """

    run: RunState
    summary: Summary
    replaces: tuple[int, ...]
    tries: int
    try_number: int
    runs: Sequence[RunState]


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
        if samples.are_complete(run) and (not found or _made_room_for(found[-1], run)):
            found.append(run)
    return found


def tries_on(history: History, dataset: DatasetState) -> list[RunState]:
    """The lone runs, and the first run of each group of samples."""
    return [run for run in history.runs_on(dataset) if run.sample == 1]


def same_solver(run: RunState) -> str:
    """Names that differ only in spaces, case or the form of a letter count their tries together."""
    return "".join(unicodedata.normalize("NFKC", run.start.solver).casefold().split())


def _made_room_for(earlier: RunState, run: RunState) -> bool:
    return earlier.retraction is not None and earlier.retracted_at < run.number


def board(history: History, dataset: DatasetState, scorer: int) -> Board:
    by_label = defaultdict(list)
    by_solver = defaultdict(list)
    for run in tries_on(history, dataset):
        by_label[_competing_label(history, run)].append(run)
        by_solver[same_solver(run)].append(run.number)
    ranked = []
    unranked = []
    for runs in by_label.values():
        counted = {first.number for first in firsts(runs)}
        for run in runs:
            before = tuple(sorted(number for number in counted if number < run.number))
            repeated = before[-1] if before and run.number not in counted else None
            if reason := _why_unranked(run, repeated, scorer):
                unranked += [Unranked(each, reason) for each in run.group]
            else:
                tries = by_solver[same_solver(run)]
                ranked.append(
                    Entry(run, samples.summary_of(run), before, len(tries), tries.index(run.number) + 1, run.group)
                )
    ranked.sort(key=lambda entry: (-entry.summary.composite, entry.run.number))
    unranked.sort(key=lambda entry: entry.run.number)
    return Board(ranked, unranked)


def _competing_label(history: History, run: RunState) -> str:
    """A program's run that recorded no time limit may have had any, so a run with any limit repeats it."""
    if run.start.kind != "command":
        return run.label
    for other in history.runs_on(run.dataset):
        is_untimed = time_limit.is_unrecorded(other.start) and other.start.limit is None
        is_same = other.start.solver == run.start.solver and time_limit.has_settings(other.start, run.start.settings)
        if is_untimed and is_same:
            return other.label
    return run.label


def _why_unranked(run: RunState, repeated: int | None, scorer: int) -> str:
    if run.retraction:
        return f"retracted: {run.retraction.reason}"
    if run.start.limit:
        return f"limited to {run.start.limit} of {run.dataset.record.items} items"
    if run.is_held:
        return "stored, and graded at the reveal"
    if not samples.are_complete(run):
        return f"incomplete: {samples.answered(run)} of {run.size * run.declared_samples} items answered"
    if repeated:
        return f"repeats run {repeated}"
    if any(each.ended_after_reveal for each in run.group):
        return "made after the key was revealed"
    if run.scores[-1].scorer != scorer:
        return f"graded by scorer {run.scores[-1].scorer}, not {scorer}; `rescore` ranks it again"
    if not samples.is_scored(run):
        return "its samples are not pooled; `rescore` ranks it"
    return ""
