"""The tasks, one file per family. A task is a grader, the `Task` below it, and an entry in its family's `TASKS`.

`checks`, `core_series` and `wording` hold what several families share. This package may import `world/`, `answers/`
and `scoring/`; `scoring/sheet.py` explains the sheet that a grader fills in.

To put a new task to use, name it in a new tier in `world/tiers.py`, and answer it in `agents/`.
"""

from strata_bench.scoring.task import Task
from strata_bench.tasks import axis, geo, interp, live, src, syn, temp
from strata_bench.world.facts import World
from strata_bench.world.tiers import recipe_of

_SCORED = (*geo.TASKS, *temp.TASKS, *src.TASKS, *interp.TASKS, *axis.TASKS, *syn.TASKS)

TASKS = {task.id: task for task in _SCORED}
PROBES = {task.id: task for task in live.TASKS}


def tasks_of(world: World) -> list[Task]:
    """Those that the world's tier asks. The table may hold more."""
    return [TASKS[task_id] for task_id in recipe_of(world).task_ids]


def probes_of(world: World) -> list[Task]:
    return [PROBES[probe_id] for probe_id in recipe_of(world).probe_ids]
