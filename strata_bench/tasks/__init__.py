"""The tasks, one file per family. A task is a grader, the `Task` below it, and an entry in its family's `TASKS`.

`checks` and `wording` hold what several families share. This package may import `world/`, `answers/` and `scoring/`;
`scoring/sheet.py` explains the sheet that a grader fills in.
"""

from strata_bench.tasks import axis, geo, interp, live, src, syn, temp

_SCORED = (*geo.TASKS, *temp.TASKS, *src.TASKS, *interp.TASKS, *axis.TASKS, *syn.TASKS)

TASKS = {task.id: task for task in _SCORED}
PROBES = {task.id: task for task in live.TASKS}
