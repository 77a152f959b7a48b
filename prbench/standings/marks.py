"""Why an entry's score may not have been earned. A marked entry is listed, but has no rank and leads nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from benchcore.receipts import ranking, samples
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.receipts.ranking import Entry
from benchcore.scoring import comparison

Mark = Literal["unconfined", "submitted", "contaminated"]


def marks_by_run(history: History, dataset: DatasetState, entries: list[Entry], scorer: int) -> dict[int, list[Mark]]:
    """By the number of each entry's first run."""
    flagged = set() if dataset.record.holdout else set(_better_than_on_a_holdout(history, dataset, scorer))
    marks: dict[int, list[Mark]] = {}
    for entry in entries:
        run = entry.run
        applies: dict[Mark, bool] = {
            "unconfined": run.is_unconfined,
            "submitted": run.start.kind == "submitted",
            "contaminated": _author(run) in flagged,
        }
        marks[run.number] = [mark for mark, is_so in applies.items() if is_so]
    return marks


def _better_than_on_a_holdout(history: History, public: DatasetState, scorer: int) -> Iterator[tuple[str, str]]:
    """The solvers that may have been trained on the public set. Neither other settings nor a new season clear one."""
    on_public = _runs_by_label(history, public, scorer)
    for holdout in history.datasets.values():
        if holdout.record.holdout and are_alike(public, holdout):
            for label, sealed in _runs_by_label(history, holdout, scorer).items():
                run = on_public.get(label)
                if run and comparison.unpaired(samples.summary_of(run), samples.summary_of(sealed)).sign > 0:
                    yield _author(run)


def _runs_by_label(history: History, dataset: DatasetState, scorer: int) -> dict[str, RunState]:
    """A retracted run counts until another takes its place, or retracting it would clear the mark."""
    retracted = [run for run in ranking.tries_on(history, dataset) if run.retraction and samples.are_complete(run)]
    ranked = [entry.run for entry in ranking.board(history, dataset, scorer).ranked]
    return {run.label: run for run in (*retracted, *ranked) if run.start.kind != "baseline"}


def _author(run: RunState) -> tuple[str, str]:
    """Anyone can submit answers under a model's name, and that must not mark the model."""
    return run.start.kind, ranking.same_solver(run)


def are_alike(first: DatasetState, second: DatasetState) -> bool:
    """A set of a higher level is harder, and the gap would pass for contamination."""
    ours, theirs = first.record, second.record
    return (ours.benchmark, ours.tier, ours.level) == (theirs.benchmark, theirs.tier, theirs.level)
