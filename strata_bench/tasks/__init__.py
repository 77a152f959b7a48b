"""The tasks, one file per family. A task is a grader and one entry in its family's table."""

from strata_bench.tasks import axis, geo, interp, live, src, syn, temp

TASKS = {task.id: task for family in (geo, temp, src, interp, axis, syn) for task in family.TASKS}
PROBES = {task.id: task for task in live.TASKS}
