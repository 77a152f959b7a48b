"""`rescore` and `retract`: correct the ranking by adding to the ledger, which is never rewritten."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.cli.context import Context
from benchcore.receipts.history import RunState
from benchcore.receipts.writer import writing
from benchcore.running import corrections
from benchcore.scoring import display


def rescore(context: Context, arguments: Namespace) -> int:
    catalog = context.workspace.catalog
    with writing(context.workspace.root) as writer:
        rescored = corrections.rescore(writer, catalog)
    left = corrections.outdated(writer.history, catalog)
    data = {"rescored": [run.number for run in rescored], "left": [run.number for run in left]}
    lines = [_change_text(run, catalog.of(run.dataset).scale) for run in rescored]
    if any(run.dataset.sealed for run in rescored):
        lines.append(
            "A sealed set's totals are blunted until the reveal, which can move them, above all in a small set."
        )
    lines.append(f"Re-scored {console.plural(len(rescored), 'run')}; {len(left)} left with an older scorer.")
    context.emit(data, "\n".join(lines))
    return 1 if left else 0


def retract(context: Context, arguments: Namespace) -> int:
    with writing(context.workspace.root) as writer:
        run = corrections.retract(writer, arguments.run, arguments.reason)
    context.emit({"retracted": run.number}, f"Retracted {_run_text(run)}. It stays listed, with your reason.")
    return 0


def _change_text(run: RunState, scale: int) -> str:
    previous, newest = run.scores[-2:]
    before = display.shown(previous.summary.composite, scale)
    after = display.shown(newest.summary.composite, scale)
    return f"{_run_text(run)}: {before} is now {after}"


def _run_text(run: RunState) -> str:
    return f"run {run.number}, {run.label} on {run.dataset.record.split}"
