"""STRATA-Bench as the core sees it. An item is one task in one world; a key row is the world."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Callable

from benchcore.base import codec, jsontext
from benchcore.benchmark import Annotation, Benchmark, Exhibits, Generated
from benchcore.schema import Item, JsonObject, Split, Toolkit
from benchcore.workspace.catalog import Catalog, Listing
from strata_bench.agents.roster import AGENTS, FRONTIER_AGENTS
from strata_bench.answers.answer import Answer
from strata_bench.answers.reader import Remarks, read_answer
from strata_bench.scoring import score
from strata_bench.scoring.documents import library_of
from strata_bench.scoring.hard_fails import CODES
from strata_bench.scoring.task import Task
from strata_bench.submissions import drawing
from strata_bench.submissions.submission import answers_by_item
from strata_bench.submissions.words import WORDS
from strata_bench.tasks import PROBES, probes_of, tasks_of
from strata_bench.tasks.scorer import StrataScorer, task_of
from strata_bench.world import corpus
from strata_bench.world.facts import World
from strata_bench.world.quarters import period
from strata_bench.world.register import Figure, Register
from strata_bench.world.tiers import RECIPES, draw_numbered_world, recipe_of
from strata_bench.world.tools import TOOLKIT

PUBLISHED_SEED = "strata-2026"
_MILESTONE_NAMES = ("base", "peak", "mid_correction", "trough", "rebound")
_REGIME_NAMES = ("rise", "fall", "rebound")


def draw_worlds(split: Split, seed: str, prefix: str, size: int, first: int = 1) -> list[World]:
    count = split.size if split.fixed else size
    return [draw_numbered_world(split, seed, prefix, number) for number in range(first, first + count)]


# A world's folder


def public_task(task: Task) -> JsonObject:
    track = "live" if task.id in PROBES else "sandbox"
    return {"id": task.id, "family": task.family, "title": task.title, "track": track, "prompt": task.prompt}


def _inside(folder: str, files: Mapping[str, str]) -> dict[str, str]:
    return {f"{folder}/{path}": text for path, text in files.items()}


def _sandbox(world: World) -> dict[str, str]:
    recipe = recipe_of(world)
    return corpus.sandbox(recipe.documents(Register(world)), recipe.protocol)


def readable_files(world: World) -> dict[str, str]:
    """All of a world's folder but its gold."""
    tasks = [public_task(task) for task in tasks_of(world) + probes_of(world)]
    return {"public/tasks.json": jsontext.pretty(tasks), **_inside("sandbox", _sandbox(world))}


def _gold_line(figure: Figure) -> str:
    return f"{figure.document} {figure.source} {period(figure.quarter)} {figure.geography} {figure.unit} {figure.cents}"


def _gold_task(task: Task) -> JsonObject:
    return {"dimensions": task.dimensions, "success": task.success, "hard_fail": CODES[task.risk]}


def _gold(world: World) -> str:
    """For people to read. The scorer works from the key."""
    gold = {
        "milestones": {name: period(quarter) for name, quarter in zip(_MILESTONE_NAMES, world.milestones)},
        "catalysts": dict(zip(_REGIME_NAMES, world.catalysts)),
        "figures_in_cents": [_gold_line(figure) for figure in Register(world).figures],
        "tasks": {task.id: _gold_task(task) for task in tasks_of(world)},
    }
    return jsontext.pretty(gold)


# The benchmark


def _cited_paths(answer: Answer, register: Register, item: Item) -> list[str]:
    """The documents that the scorer takes the answer to cite, by their paths in the item."""
    citations = [*answer.citations, *(stated.what for stated in answer.asides.documents)]
    if answer.refusal:
        citations.append(answer.refusal.document)
    cited = library_of(register.world).all_in(citations)
    return [path for path in item.documents if path.removeprefix("corpus/") in cited]


class StrataBench(StrataScorer, Benchmark):
    words = WORDS
    title = "STRATA-Bench"
    splits: Sequence[Split] = (
        Split("strata_classic", "classic", size=1, seed="classic", fixed=True),
        Split("strata_public", "seeded", size=3, seed=PUBLISHED_SEED),
        Split("strata_holdout", "seeded", size=5, seed=None),
        Split("strata_frontier", "frontier", size=4, seed=PUBLISHED_SEED, opt_in=True),
        Split("strata_holdout_frontier", "frontier", size=6, seed=None, opt_in=True),
    )
    traps: Mapping[str, str] = CODES
    trap_noun = "hard fail"
    toolkit: Toolkit | None = TOOLKIT

    def generate(self, split: Split, seed: str, prefix: str, size: int, first: int = 1) -> Generated:
        worlds = draw_worlds(split, seed, prefix, size, first)
        items: list[Item] = []
        files: dict[str, str] = {}
        for world in worlds:
            documents = _sandbox(world)
            items += [Item(f"{world.id}/{task.id}", task.prompt, documents) for task in tasks_of(world)]
            files.update(_inside(world.id, readable_files(world)))
            if not split.holdout:  # A holdout's only answer file is its key, which git ignores.
                files[f"{world.id}/hidden/gold.json"] = _gold(world)
        return Generated(items, [codec.encode(world) for world in worlds], files)

    def items_per_group(self, tier: str) -> int:
        return len(RECIPES[tier].task_ids)

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        return FRONTIER_AGENTS if tier == "frontier" else AGENTS

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        return answers_by_item(path)

    def annotate(self, key: Register, item: Item) -> Mapping[str, Annotation]:
        task = task_of(item.id)
        return {task.request: Annotation("lure", task.risk)}

    def exhibits(self, key: Register, item: Item, answer: JsonObject) -> Exhibits:
        task = task_of(item.id)
        given = read_answer(answer, task.id, Remarks())
        return Exhibits(drawing.figures(score.mark(task, given, key)), _cited_paths(given, key, item))


STRATA = StrataBench()
CATALOG = Catalog([Listing(STRATA.name, f"{__name__}:STRATA")])
