"""`list-tasks`: the tasks and the live probes, or those of one family."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from strata_bench.benchmark import public_task
from strata_bench.scoring.task import Task
from strata_bench.tasks import PROBES, TASKS


def list_tasks(context: Context, arguments: Namespace) -> int:
    tasks = [*TASKS.values(), *PROBES.values()]
    if arguments.family:
        tasks = _of_family(tasks, arguments.family)
    rows = [(task.id, task.dimensions[0], task.title) for task in tasks]
    context.emit([public_task(task) for task in tasks], console.table(rows, indent=""))
    return 0


def _of_family(tasks: list[Task], family: str) -> list[Task]:
    members = [task for task in tasks if task.family == family.upper()]
    if not members:
        families = dict.fromkeys(task.family for task in tasks)
        raise BenchError(f"--family {family}", "no such family", suggest(family, families))
    return members
