"""The public functions. docs/python-api.md describes them."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Callable, Union

from benchcore.base.errors import BenchError, suggest
from benchcore.receipts.ledger import LEDGER
from benchcore.receipts.writer import writing
from benchcore.running import report, runs
from benchcore.running.describe import RunReport
from benchcore.schema import Benchmark, Item, Reply, group_of
from benchcore.scoring import grading
from benchcore.solvers import choice
from benchcore.workspace import lifecycle
from benchcore.workspace.config import MAX_CONCURRENCY
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG

__all__ = ["BenchError", "Item", "Score", "grade", "load_items", "run"]
Folder = Union[str, "os.PathLike[str]"]
Answer = Union[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Score:
    """One graded reply. `composite` and `components` are 0 to 100; `notes` say why points were lost."""

    composite: float
    outcome: str
    components: dict[str, float]
    traps: dict[str, str]
    notes: list[str]


@dataclass(frozen=True)
class _Loaded:
    benchmark: Benchmark
    items: dict[str, Item]
    keys: dict[str, Any]


def _load(split: str, root: Folder) -> _Loaded:
    ledger = Path(root, LEDGER).resolve()
    version = (ledger.stat().st_size, ledger.stat().st_mtime_ns) if ledger.is_file() else None
    return _load_once(split, Path(root).resolve(), version)


@lru_cache(maxsize=4)
def _load_once(split: str, root: Path, ledger_version: object) -> _Loaded:
    workspace = Workspace(root, CATALOG)
    history, recipe = workspace.history(), CATALOG.splits.get(split)
    if recipe and recipe.seed and split not in history.current():
        benchmark = CATALOG.recipe(split)[0]
        made = benchmark.generate(recipe, recipe.seed, split, recipe.size)
        return _Loaded(
            benchmark, {i.id: i for i in made.items}, {row["id"]: benchmark.read_key(row) for row in made.keys}
        )
    dataset = workspace.open(history.find(split))
    if dataset.state.secret:
        raise BenchError(split, "this is an unrevealed holdout", "Use run(), which records totals only.")
    return _Loaded(dataset.benchmark, dataset.items, dataset.keys)


def _reply(answer: Answer) -> Reply:
    if not isinstance(answer, (str, Mapping)):
        raise TypeError(f"a reply is text or a dict, not {type(answer).__name__}")
    return Reply(answer if isinstance(answer, str) else json.dumps(dict(answer)))


def load_items(split: str, *, root: Folder = ".") -> list[Item]:
    """A split's items. A public split that the workspace lacks is built from its published seed."""
    return list(_load(split, root).items.values())


def grade(split: str, item_id: str, reply: Answer, *, root: Folder = ".") -> Score:
    """Grade one raw reply, or one answer object. Records nothing."""
    loaded, given = _load(split, root), _reply(reply)
    if item_id not in loaded.items:
        raise BenchError(item_id, f"no such item in {split}", suggest(item_id, loaded.items))
    key = loaded.keys[group_of(item_id)]
    graded = grading.grade_reply(loaded.benchmark, key, item_id, given)
    components = {name: report.points(value) for name, value in graded.parts.items()}
    notes = grading.explain_reply(loaded.benchmark, key, item_id, given)
    return Score(graded.composite, graded.outcome, components, dict(graded.traps), notes)


def run(
    solver: Callable[[Item], Answer],
    split: str,
    *,
    name: str,
    root: Folder = ".",
    limit: int | None = None,
    concurrency: int = 1,
) -> dict[str, Any]:
    """Run or resume `solver` with receipts, and give what `prbench run --format json` prints."""
    if not 0 < concurrency <= MAX_CONCURRENCY or (limit is not None and limit < 1):
        raise BenchError(
            "run()", "limit or concurrency is out of range", f"Use 1 or more; at most {MAX_CONCURRENCY} at once."
        )
    workspace, recipe = Workspace(Path(root), CATALOG), CATALOG.splits.get(split)
    workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(workspace.root) as writer:
        if recipe and recipe.seed:
            lifecycle.generate(writer, CATALOG, lifecycle.DatasetRequest(split))
        dataset = workspace.open(writer.history.find(split))
        job = runs.Job(dataset, choice.function(name, lambda item: _reply(solver(item)), dataset), limit)
        attempt = runs.execute(writer, job, replace(workspace.config, concurrency=concurrency))
    if attempt.stop and attempt.stop.cause == "interrupted":
        raise KeyboardInterrupt
    return RunReport(attempt, dataset, writer.history, workspace.config).as_json()
