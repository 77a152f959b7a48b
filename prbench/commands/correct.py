"""`rescore` and `retract`."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.cli.context import Context
from benchcore.receipts.writer import writing
from benchcore.running import corrections, report


def rescore(context: Context, arguments: Namespace) -> int:
    with writing(context.workspace.root) as writer:
        done = corrections.rescore(writer, context.workspace.catalog)
    left = corrections.outdated(writer.history, context.workspace.catalog)
    lines = []
    for run in done:
        before, after = (
            report.shown(s.summary.composite, context.workspace.catalog.of(run.dataset).scale) for s in run.scores[-2:]
        )
        lines.append(f"run {run.number}, {run.label} on {run.dataset.record.split}: {before} is now {after}")
    lines.append(f"Re-scored {console.plural(len(done), 'run')}; {len(left)} left with an older scorer.")
    context.emit({"rescored": [run.number for run in done], "left": [run.number for run in left]}, "\n".join(lines))
    return 1 if left else 0


def retract(context: Context, arguments: Namespace) -> int:
    with writing(context.workspace.root) as writer:
        run = corrections.retract(writer, arguments.run, arguments.reason)
    text = f"Retracted run {run.number}, {run.label} on {run.dataset.record.split}. It stays listed, with your reason."
    context.emit({"retracted": run.number}, text)
    return 0
