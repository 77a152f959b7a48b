"""STRATA-Bench as `verify` sees it: its tiers, how a key is read, and how an answer is marked."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from benchcore.base import codec
from benchcore.schema import Grade, JsonObject, Marks, Measure, Tier, TrapResult
from benchcore.scoring.scorer import Scorer
from strata_bench.answers.answer import Answer
from strata_bench.answers.reader import TELLTALE_FIELDS, Remarks, read_answer
from strata_bench.scoring import score
from strata_bench.scoring.task import WEIGHTS, Task
from strata_bench.tasks import TASKS, tasks_of
from strata_bench.world.facts import World
from strata_bench.world.register import Register
from strata_bench.world.tiers import RECIPES

_FORMAT_REMARKS_SHOWN = 5


def task_of(item_id: str) -> Task:
    return TASKS[item_id.rpartition("/")[2]]


def _marks_of(marked: score.Marked, world: World, reasons: list[str]) -> Marks:
    """Any task can commit any hard fail, so each is counted over all tasks. One that earns nothing handles none."""
    earned_something = any(marked.parts.values())
    # The table of hard fails may grow. Those that a tier's tasks invite never change.
    invited = sorted({task.risk for task in tasks_of(world)})
    traps: dict[str, TrapResult] = dict.fromkeys(invited, "handled" if earned_something else "unanswered")
    for code in marked.hard_fails:
        traps[code] = "missed"
    return Marks(marked.parts, traps, facts={"hard_fails": len(marked.hard_fails)}, reasons=reasons)


class StrataScorer(Scorer):
    name = "strata"
    scale = 10
    scorer_version = score.SCORER_VERSION
    tiers: Mapping[str, Tier] = {name: recipe.tier for name, recipe in RECIPES.items()}
    weights: Mapping[str, int] = WEIGHTS
    measures: Mapping[str, Measure] = {"hard_failed": Measure("tasks with a hard fail", "count")}
    answer_fields = TELLTALE_FIELDS

    def mark(self, key: Register, item_id: str, answer: JsonObject | None) -> Marks:
        task = task_of(item_id)
        remarks = Remarks()
        marked = score.mark(task, read_answer(answer, task.id, remarks) if answer else Answer(), key)
        on_the_format = [*remarks.errors, *remarks.warnings]
        return _marks_of(marked, key.world, marked.notes + on_the_format[:_FORMAT_REMARKS_SHOWN])

    def read_key(self, row: JsonObject) -> Register:
        # The core salts a holdout's rows with a nonce, which is no part of the world.
        fields = {name: value for name, value in row.items() if name != "nonce"}
        return Register(codec.decode(World, fields, f"key {row.get('id')}"))

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        hard_failed = [grade for grade in grades if grade.facts["hard_fails"] > 0]
        return {"hard_failed": len(hard_failed)}

    def baseline_names(self, tier: str) -> Collection[str]:
        common = ("literalist", "econometrician", "extractor")
        return (*common, "skimmer") if tier == "frontier" else common
