"""What became of each run, in a word or two."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.receipts import ranking
from benchcore.receipts.history import History, RunState
from benchcore.workspace.catalog import Catalog


@dataclass(frozen=True)
class Status:
    """`why_unranked` is the ranking's own reason, and None for a run that counts."""

    state: str
    why_unranked: str | None


def statuses(history: History, catalog: Catalog) -> dict[int, Status]:
    """By the run's number."""
    found = {}
    for dataset in history.datasets.values():
        scorer = catalog.of(dataset).scorer_version
        board = ranking.board(history, dataset, scorer)
        reasons = {entry.run.number: entry.reason for entry in board.unranked}
        for run in history.runs_on(dataset):
            reason = reasons.get(run.number)
            found[run.number] = Status(_state(run, scorer, reason), reason)
    return found


def _state(run: RunState, scorer: int, why_unranked: str | None) -> str:
    if run.retraction:
        return "retracted"
    if run.is_held:
        return "awaits reveal"
    if run.end is None:
        return "incomplete"
    if run.start.limit:
        return "limited"
    if run.scores[-1].scorer != scorer:
        return "needs rescore"
    if why_unranked and why_unranked.startswith("repeats"):
        return "repeat"
    if run.ended_after_reveal:
        return "after reveal"
    return "complete"
