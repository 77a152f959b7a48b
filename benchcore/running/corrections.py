"""Corrections are appended. Nothing that was recorded is ever changed."""

from __future__ import annotations

from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.receipts import records, samples
from benchcore.receipts.history import History, RunState
from benchcore.receipts.results import load_replies
from benchcore.receipts.writer import Writer
from benchcore.running import runs
from benchcore.scoring import sealing
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.stored_set import KEY

MAX_REASON_LENGTH = 500


def awaits_exact_totals(run: RunState) -> bool:
    """Its set is revealed, and all that is on record are the few coarse totals of a sealed run, or none."""
    if run.is_held:
        return run.dataset.reveal is not None
    if not (run.end and run.dataset.reveal):
        return False
    return run.scores[-1].grades_sha256 is None and not sealing.is_finely_rounded(run.summary)


def outdated(history: History, catalog: Catalog) -> list[RunState]:
    return [run for run in history.runs.values() if _needs_grades(run, catalog) or _lacks_a_pool(run)]


def _needs_grades(run: RunState, catalog: Catalog) -> bool:
    has_older_scorer = run.end is not None and run.scores[-1].scorer < catalog.of(run.dataset).scorer_version
    return has_older_scorer or awaits_exact_totals(run)


def _lacks_a_pool(run: RunState) -> bool:
    """A crash can come between the end of the last sample and its group's record."""
    return run.sample == 1 and samples.have_ended(run) and not samples.is_scored(run)


def rescore(writer: Writer, catalog: Catalog) -> list[RunState]:
    """Grade the outdated runs anew. Those of a sealed set whose files are elsewhere must wait."""
    return _grade_anew(writer, catalog, outdated(writer.history, catalog))


def record_exact_totals(writer: Writer, catalog: Catalog) -> None:
    """After a reveal, when there is nothing left to hide."""
    _grade_anew(writer, catalog, [run for run in writer.history.runs.values() if awaits_exact_totals(run)])


def _grade_anew(writer: Writer, catalog: Catalog, chosen: list[RunState]) -> list[RunState]:
    done = []
    touched = []
    opened = {}
    for run in chosen:
        if run.scores and run.scores[-1].scorer > catalog.of(run.dataset).scorer_version:
            continue  # `verify` reports it.
        state = run.dataset
        needed = (f"{state.folder}/{KEY}", run.replies_file)
        if state.sealed and not all((writer.root / name).is_file() for name in needed):
            console.warn(f"run {run.number} is on sealed {state.id}, whose files are not here; it stays unranked.")
            continue
        if state.id not in opened:
            opened[state.id] = Dataset(writer.root, state, catalog.of(state))
        if run.is_held:
            runs.finish(writer, opened[state.id], run, None)
        elif _needs_grades(run, catalog):
            writer.append(runs.score(writer, opened[state.id], run, load_replies(writer.root, run)))
            done.append(run)
        touched.append(run)
    for run in touched:
        runs.pool_samples(writer, opened[run.dataset.id], run)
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
