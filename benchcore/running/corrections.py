"""Corrections are appended. Nothing that was recorded is ever changed."""

from __future__ import annotations

from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.receipts import records
from benchcore.receipts.history import History, RunState
from benchcore.receipts.results import load_replies
from benchcore.receipts.writer import Writer
from benchcore.running import runs
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.packing import KEY

MAX_REASON_LENGTH = 500


def outdated(history: History, catalog: Catalog) -> list[RunState]:
    return [
        run
        for run in history.runs.values()
        if run.end and run.scores[-1].scorer < catalog.of(run.dataset).scorer_version
    ]


def rescore(writer: Writer, catalog: Catalog) -> list[RunState]:
    """Grade the runs of an older scorer anew. Those of a sealed set whose files are elsewhere must wait."""
    done = []
    opened = {}
    for run in outdated(writer.history, catalog):
        state = run.dataset
        needed = (f"{state.folder}/{KEY}", run.replies_file)
        if state.sealed and not all((writer.root / name).is_file() for name in needed):
            console.warn(f"run {run.number} is on sealed {state.id}, whose files are not here; it stays unranked.")
            continue
        if state.id not in opened:
            opened[state.id] = Dataset(writer.root, state, catalog.of(state))
        writer.append(runs.score(writer, opened[state.id], run, load_replies(writer.root, run)))
        done.append(run)
    return done


def retract(writer: Writer, number: int, reason: str) -> RunState:
    run = writer.history.run(number)
    reason = console.redact(" ".join(reason.split()))
    if run.retraction:
        raise BenchError(f"run {number}", f"is retracted already ({run.retraction.reason})")
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise BenchError("--reason", f"it needs 1 to {MAX_REASON_LENGTH} characters", "Say why; it is published.")
    writer.append(records.Retracted(number, reason))
    return run
