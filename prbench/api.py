"""The public functions. docs/python-api.md describes them."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from numbers import Integral
from pathlib import Path
from typing import Any, Callable, Union

from benchcore import schema
from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.benchmark import Benchmark
from benchcore.receipts import ledger_copies
from benchcore.receipts.ledger import LEDGER
from benchcore.receipts.writer import writing
from benchcore.reports.run_report import RunReport
from benchcore.running import runs
from benchcore.schema import Item, Outcome, TrapResult, group_of
from benchcore.scoring import display, grading
from benchcore.solvers import by_name, own_report
from benchcore.workspace import lifecycle, training_items
from benchcore.workspace.config import MAX_CONCURRENCY
from benchcore.workspace.workspace import Workspace, checked_root
from prbench.benchmarks import CATALOG

__all__ = ["BenchError", "Item", "Problem", "Reply", "Score", "grade", "load_items", "problem", "run"]

Folder = Union[str, "os.PathLike[str]"]
Answer = Union[str, Mapping[str, Any], "Reply"]


@dataclass(frozen=True)
class Reply:
    """A solver's text or answer object, with the tokens that it took. One that was `cut_off` scores zero."""

    response: str | Mapping[str, Any]
    input_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    reasoning_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


@dataclass(frozen=True)
class Score:
    """One graded reply. `composite` and `components` are 0 to 100; `notes` say why points were lost."""

    composite: float
    outcome: Outcome
    components: dict[str, float]
    traps: dict[str, TrapResult]
    notes: list[str]


@dataclass(frozen=True)
class Problem:
    """A fresh item that can grade a reply. `problem()` makes it, always alike from the same split, seed and index."""

    split: str
    seed: str
    index: int
    _drawn: training_items.FreshItem = field(repr=False, compare=False)

    @property
    def item(self) -> Item:
        return self._drawn.item

    def grade(self, reply: Answer) -> Score:
        """Grade one raw reply, or one answer object. Records nothing."""
        return _score(self._drawn.benchmark, self._drawn.key, self.item.id, _as_reply(reply))

    def __reduce__(self) -> tuple[Callable[[], Problem], tuple[()]]:
        """A pickle holds only the three arguments, so it is small, and the problem is made again on loading."""
        return partial(problem, self.split, seed=self.seed, index=self.index), ()


def problem(split: str, *, seed: str | int, index: int) -> Problem:
    """A fresh item of a public split's kind, made in memory. It is never one of the split's own items."""
    # NumPy's integers are Integral too.
    if not isinstance(seed, (str, Integral)):
        raise BenchError(
            f"seed={excerpt(seed)}", "this is neither text nor an integer", 'Use one such as "train" or 7.'
        )
    if not isinstance(index, Integral) or int(index) < 0:
        raise BenchError(f"index={excerpt(index)}", "this is no index", "Use an integer, 0 or more.")
    drawn = training_items.draw(CATALOG, split, str(seed), int(index))
    return Problem(split, str(seed), int(index), drawn)


def load_items(split: str, *, root: Folder = ".") -> list[Item]:
    """A split's items. A public split that the workspace lacks is built from its published seed."""
    return list(_load(split, root).items.values())


def grade(split: str, item_id: str, reply: Answer, *, root: Folder = ".") -> Score:
    """Grade one raw reply, or one answer object. Records nothing."""
    loaded = _load(split, root)
    given = _as_reply(reply)
    if item_id not in loaded.items:
        raise BenchError(item_id, f"no such item in {split}", suggest(item_id, loaded.items))
    return _score(loaded.benchmark, loaded.keys[group_of(item_id)], item_id, given)


def _score(benchmark: Benchmark, key: Any, item_id: str, given: schema.Reply) -> Score:
    graded = grading.grade_reply(benchmark, key, item_id, given)
    return Score(
        composite=graded.composite,
        outcome=graded.outcome,
        components={name: display.points(value) for name, value in graded.parts.items()},
        traps=dict(graded.traps),
        notes=grading.explain_reply(benchmark, key, item_id, given),
    )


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
        remedy = f"Use 1 or more; at most {MAX_CONCURRENCY} at once."
        raise BenchError("run()", "limit or concurrency is out of range", remedy)

    def solve(item: Item) -> schema.Reply:
        return _as_reply(solver(item))

    workspace = Workspace(Path(root), CATALOG)
    workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(workspace.root) as writer:
        if _has_published_seed(split):
            lifecycle.generate(writer, CATALOG, lifecycle.DatasetRequest(split))
        dataset = workspace.open(writer.history.find(split))
        job = runs.Job(dataset, by_name.function(name, solve, dataset), limit)
        attempt = runs.execute(writer, job, replace(workspace.config, concurrency=concurrency))
    if attempt.stop and attempt.stop.cause == "interrupted":
        raise KeyboardInterrupt
    return RunReport(attempt, dataset, writer.history, workspace.config).as_json()


def _as_reply(answer: Answer) -> schema.Reply:
    if isinstance(answer, Reply):
        reported = {each.name: getattr(answer, each.name) for each in fields(own_report.OwnReport)}
        return own_report.checked(reported, "Reply").reply(_as_reply(answer.response).response)
    if isinstance(answer, str):
        return schema.Reply(answer)
    if isinstance(answer, Mapping):
        return schema.Reply(json.dumps(dict(answer)))
    raise TypeError(f"a reply is text, a dict or a prbench.Reply, not {type(answer).__name__}")


def _has_published_seed(split: str) -> bool:
    return split in CATALOG.splits and not CATALOG.splits[split].holdout


@dataclass(frozen=True)
class _LoadedSplit:
    benchmark: Benchmark
    items: dict[str, Item]
    keys: dict[str, Any]


def _load(split: str, root: Folder) -> _LoadedSplit:
    """A training loop calls `grade` for every reply, so a split stays in memory until the ledger changes."""
    return _load_cached(split, checked_root(root).resolve(), _ledger_version(root))


def _ledger_version(root: Folder) -> tuple[int, int] | None:
    ledger = Path(root, LEDGER).resolve()
    if not ledger.is_file():
        return None
    status = ledger.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=4)
def _load_cached(split: str, root: Path, ledger_version: object) -> _LoadedSplit:
    """`ledger_version` serves only as a part of the cache's key."""
    ledger_copies.require_no_swap(root)
    workspace = Workspace(root, CATALOG)
    history = workspace.history()
    if _has_published_seed(split) and split not in history.current():
        return _generate_in_memory(split)
    dataset = workspace.open(history.find(split))
    if dataset.state.secret:
        raise BenchError(split, "this is an unrevealed holdout", "Use run(), which records totals only.")
    return _LoadedSplit(dataset.benchmark, dataset.items, dataset.keys)


def _generate_in_memory(split: str) -> _LoadedSplit:
    benchmark, recipe = CATALOG.recipe(split)
    assert recipe.seed is not None
    generated = benchmark.generate(recipe, recipe.seed, split, recipe.size)
    items = {item.id: item for item in generated.items}
    keys = {row["id"]: benchmark.read_key(row) for row in generated.keys}
    return _LoadedSplit(benchmark, items, keys)
