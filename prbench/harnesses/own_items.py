"""A split's own items with their keys, from a workspace or from the published seed. No secret set is given out."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from benchcore.base.errors import BenchError
from benchcore.receipts import ledger_copies
from benchcore.receipts.ledger import LEDGER
from benchcore.schema import group_of
from benchcore.workspace.exercise import Exercise
from benchcore.workspace.made_files import MadeFiles, OnDemand
from benchcore.workspace.workspace import Workspace, checked_root
from prbench.benchmarks import CATALOG


def has_published_seed(split: str) -> bool:
    recipe = CATALOG.split_named(split)
    return recipe is not None and not recipe.holdout


def exercises_of(split: str, root: str | os.PathLike[str]) -> dict[str, Exercise]:
    """A training loop calls `grade` for every reply, so a split stays in memory until the ledger changes."""
    return _load_cached(split, checked_root(root).resolve(), _ledger_version(root))


def _ledger_version(root: str | os.PathLike[str]) -> tuple[int, int] | None:
    ledger = Path(root, LEDGER).resolve()
    if not ledger.is_file():
        return None
    status = ledger.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=4)
def _load_cached(split: str, root: Path, ledger_version: object) -> dict[str, Exercise]:
    """`ledger_version` serves only as a part of the cache's key."""
    ledger_copies.require_no_swap(root)
    workspace = Workspace(root, CATALOG)
    history = workspace.history()
    if has_published_seed(split) and split not in history.current():
        return _generate_in_memory(split)
    dataset = workspace.open(history.find(split))
    if dataset.state.secret:
        raise BenchError(split, "this is an unrevealed holdout", "Use run(), which records totals only.")
    return {exercise.item.id: exercise for exercise in dataset.exercises()}


def _generate_in_memory(split: str) -> dict[str, Exercise]:
    benchmark, recipe = CATALOG.recipe(split)
    assert recipe.seed is not None
    generated = benchmark.generate(recipe, recipe.seed, split, recipe.size)
    rows = {row["id"]: row for row in generated.keys}
    made = MadeFiles(lambda group: _encoded(benchmark.make_files(benchmark.read_key(rows[group]))))
    large = {
        group: OnDemand(item.files, partial(made.read, group))
        for item in generated.items
        if item.files and (group := group_of(item.id))
    }
    return {
        item.id: Exercise(
            benchmark, recipe.tier, replace(item, files=large.get(group, {})), rows[group], recipe.queries
        )
        for item in generated.items
        if (group := group_of(item.id))
    }


def _encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in texts.items()}
