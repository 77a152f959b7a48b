"""The stored answers of some runs, each graded by today's scorer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore.base import console
from benchcore.receipts.history import RunState
from benchcore.receipts.results import load_replies
from benchcore.schema import Grade, Reply
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace


@dataclass(frozen=True)
class GradedAnswer:
    run: RunState
    dataset: Dataset
    reply: Reply
    grade: Grade


def graded_answers(workspace: Workspace, runs: Sequence[RunState]) -> Iterator[GradedAnswer]:
    """Run by run, in the order of the items."""
    datasets = {run.dataset.id: workspace.open(run.dataset) for run in runs}
    for run in runs:
        dataset = datasets[run.dataset.id]
        replies = load_replies(workspace.root, run)
        for grade in dataset.grade(replies):
            yield GradedAnswer(run, dataset, replies[grade.id], grade)


def without_sealed(runs: Sequence[RunState]) -> list[RunState]:
    """The runs whose answers anyone may see. The user is told of the others."""
    sealed = [run for run in runs if run.dataset.secret]
    if sealed:
        splits = dict.fromkeys(run.dataset.record.split for run in sealed)
        console.note(f"Left out {console.plural(len(sealed), 'run')} on sealed holdouts: {', '.join(splits)}.")
    return [run for run in runs if not run.dataset.secret]
