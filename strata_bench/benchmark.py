"""STRATA-Bench as the core sees it. An item is one task in one world; a key row is the world.

What only generating and running need is imported late, so that `evaluate` starts quickly.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Callable

from benchcore.base import codec, jsontext
from benchcore.schema import Generated, Grade, Item, JsonObject, Marks, Measure, Split, Tier, Toolkit, TrapResult
from benchcore.workspace.catalog import Catalog
from strata_bench.answers.answer import Answer
from strata_bench.answers.reader import TELLTALE_FIELDS, Remarks, read_answer
from strata_bench.scoring import score
from strata_bench.scoring.hard_fails import CODES
from strata_bench.scoring.task import WEIGHTS, Task
from strata_bench.submissions.submission import answers_by_item
from strata_bench.tasks import PROBES, TASKS
from strata_bench.world.facts import CLASSIC, World, draw_frontier_world, draw_world
from strata_bench.world.quarters import period
from strata_bench.world.register import Register
from strata_bench.world.tools import TOOLKIT

PUBLISHED_SEED = "strata-2026"
ABOUT = "Compile five years of rents from fragmented sources, without relabelling, inventing or hiding gaps."


def draw_worlds(split: Split, seed: str, prefix: str, size: int) -> list[World]:
    from benchcore.rng import Stream

    if split.fixed:
        return [CLASSIC]
    if split.tier == "frontier":
        return [
            draw_frontier_world(
                Stream(seed, split.name, index // 2), f"{prefix}-{index + 1:02d}", second_twin=index % 2 == 1
            )
            for index in range(size)
        ]
    return [draw_world(Stream(seed, split.name, number), f"{prefix}-{number:02d}") for number in range(1, size + 1)]


def public_task(task: Task) -> JsonObject:
    track = "live" if task.id in PROBES else "sandbox"
    return {"id": task.id, "family": task.family, "title": task.title, "track": track, "prompt": task.prompt}


def readable_files(world: World) -> dict[str, str]:
    """All of a world's folder but its gold."""
    from strata_bench.world import corpus, frontier_corpus

    publishers = frontier_corpus if world.is_frontier else corpus
    sandbox = corpus.sandbox(publishers.documents(Register(world)), publishers.PROTOCOL)
    tasks = jsontext.pretty([public_task(task) for task in (*TASKS.values(), *PROBES.values())])
    return {"public/tasks.json": tasks, **{f"sandbox/{path}": text for path, text in sandbox.items()}}


def _gold(world: World) -> str:
    """For people to read. The scorer works from the key."""
    register = Register(world)
    figures = [[f.document, f.source, period(f.quarter), f.geography, f.unit, f.cents] for f in register.figures]
    gold = {
        "milestones": dict(zip(("base", "peak", "mid_correction", "trough", "rebound"), map(period, world.milestones))),
        "catalysts": dict(zip(("rise", "fall", "rebound"), world.catalysts)),
        "figures_in_cents": [" ".join(map(str, figure)) for figure in figures],
        "tasks": {
            task.id: {"dimensions": task.dimensions, "success": task.success, "hard_fail": CODES[task.risk]}
            for task in TASKS.values()
        },
    }
    return jsontext.pretty(gold)


class StrataBench:
    name = "strata"
    title = "STRATA-Bench"
    scale = 10
    scorer_version = score.SCORER_VERSION
    splits: Sequence[Split] = (
        Split("strata_classic", "classic", 1, "classic", fixed=True),
        Split("strata_public", "seeded", 3, PUBLISHED_SEED),
        Split("strata_holdout", "seeded", 5, None),
        Split("strata_frontier", "frontier", 4, PUBLISHED_SEED, opt_in=True),
        Split("strata_holdout_frontier", "frontier", 6, None, opt_in=True),
    )
    tiers: Mapping[str, Tier] = {
        **dict.fromkeys(("classic", "seeded"), Tier(1, "STRATA", ABOUT)),
        "frontier": Tier(1, "STRATA", "Frontier worlds add errata, footnotes, fiscal quarters and reprints."),
    }
    traps: Mapping[str, str] = CODES
    weights: Mapping[str, int] = WEIGHTS
    measures: Mapping[str, Measure] = {"hard_failed": Measure("tasks with a hard fail", "count")}
    answer_fields = TELLTALE_FIELDS
    toolkit: Toolkit | None = TOOLKIT

    def generate(self, split: Split, seed: str, prefix: str, size: int) -> Generated:
        drawn, items, files = draw_worlds(split, seed, prefix, size), [], {}
        for world in drawn:
            folder = readable_files(world)
            documents = {
                path.removeprefix("sandbox/"): text for path, text in folder.items() if path.startswith("sandbox/")
            }
            items += [Item(f"{world.id}/{task.id}", task.prompt, documents) for task in TASKS.values()]
            if not split.holdout:  # A holdout's only answer file is its key, which git ignores.
                folder["hidden/gold.json"] = _gold(world)
            files.update({f"{world.id}/{path}": text for path, text in folder.items()})
        return Generated(items, [codec.encode(world, defaults=False) for world in drawn], files)

    def make_files(self, key: Register) -> Mapping[str, str]:
        return {}

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        from strata_bench.agents.roster import AGENTS, FRONTIER_AGENTS

        return FRONTIER_AGENTS if tier == "frontier" else AGENTS

    def oracle(self, key: Register) -> JsonObject | None:
        return None

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        return answers_by_item(path)

    def read_key(self, row: JsonObject) -> Register:
        fields = {name: value for name, value in row.items() if name != "nonce"}
        return Register(codec.decode(World, fields, f"key {row.get('id')}"))

    def mark(self, key: Register, item_id: str, answer: JsonObject | None) -> Marks:
        task = TASKS[item_id.rpartition("/")[2]]
        return marks_of(task, score.mark(task, read_answer(answer, task.id, Remarks()) if answer else Answer(), key))

    def explain(self, key: Register, item_id: str, answer: JsonObject | None) -> list[str]:
        task, remarks = TASKS[item_id.rpartition("/")[2]], Remarks()
        return score.mark(task, read_answer(answer or {}, task.id, remarks), key).notes + remarks.errors[:5]

    def annotate(self, key: Register, item: Item) -> Mapping[str, str]:
        task = TASKS[item.id.rpartition("/")[2]]
        return {task.request: f"invites {task.risk}"}

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return {"hard_failed": sum(grade.facts["hard_fails"] > 0 for grade in grades)}


def marks_of(task: Task, marked: score.Marked) -> Marks:
    """The hard fail that a task invites counts as handled where the task earned something without it."""
    traps: dict[str, TrapResult] = {task.risk: "handled" if any(marked.parts.values()) else "missed"}
    traps.update(dict.fromkeys(marked.hard_fails, "missed"))
    return Marks(marked.parts, traps, {"hard_fails": len(marked.hard_fails)})


STRATA = StrataBench()
CATALOG = Catalog((STRATA,))
