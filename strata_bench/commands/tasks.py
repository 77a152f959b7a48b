"""`list-tasks`."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from strata_bench.benchmark import public_task
from strata_bench.tasks import PROBES, TASKS


def list_tasks(context: Context, arguments: Namespace) -> int:
    every = [*TASKS.values(), *PROBES.values()]
    chosen = [task for task in every if (arguments.family or task.family).upper() == task.family]
    if not chosen:
        families = dict.fromkeys(task.family for task in every)
        raise BenchError(f"--family {arguments.family}", "no such family", suggest(arguments.family, families))
    rows = [(task.id, task.dimensions[0], task.title) for task in chosen]
    context.emit([public_task(task) for task in chosen], console.table(rows, indent=""))
    return 0
