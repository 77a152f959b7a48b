"""Why an entry's score may not have been earned. A marked entry is listed, but has no rank and leads nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from benchcore.receipts import ranking, samples
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ranking import Entry
from benchcore.schema import Summary
from benchcore.scoring import comparison
from prbench.standings.entries import is_baseline

Mark = Literal["unconfined", "submitted", "contaminated"]


def marks_by_run(history: History, dataset: DatasetState, entries: list[Entry], scorer: int) -> dict[int, list[Mark]]:
    """By the number of each entry's first run."""
    flagged = set() if dataset.record.holdout else set(_better_than_on_a_holdout(history, dataset, entries, scorer))
    marks: dict[int, list[Mark]] = {}
    for entry in entries:
        run = entry.run
        applies: dict[Mark, bool] = {
            "unconfined": run.is_unconfined,
            "submitted": run.start.kind == "submitted",
            "contaminated": ranking.same_solver(run) in flagged,
        }
        marks[run.number] = [mark for mark, is_so in applies.items() if is_so]
    return marks


def _better_than_on_a_holdout(
    history: History, public: DatasetState, entries: list[Entry], scorer: int
) -> Iterator[str]:
    """The solvers that may have been trained on the public set. Neither other settings nor a new season clear one."""
    by_label = {entry.run.label: entry for entry in entries if not is_baseline(entry)}
    for holdout in history.datasets.values():
        if holdout.record.holdout and are_alike(public, holdout):
            for label, summary in _scores_on(history, holdout, scorer).items():
                entry = by_label.get(label)
                if entry and comparison.unpaired(entry.summary, summary).sign > 0:
                    yield ranking.same_solver(entry.run)


def _scores_on(history: History, holdout: DatasetState, scorer: int) -> dict[str, Summary]:
    """By label. A retracted run counts until another takes its place, or retracting it would clear the mark."""
    retracted = [run for run in ranking.tries_on(history, holdout) if run.retraction and samples.are_complete(run)]
    scores = {run.label: run.summary for run in retracted}
    return {**scores, **{entry.run.label: entry.summary for entry in ranking.board(history, holdout, scorer).ranked}}


def are_alike(first: DatasetState, second: DatasetState) -> bool:
    """A set of a higher level is harder, and the gap would pass for contamination."""
    ours, theirs = first.record, second.record
    return (ours.benchmark, ours.tier, ours.level) == (theirs.benchmark, theirs.tier, theirs.level)
