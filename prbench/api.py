"""The public functions. docs/python-api.md describes them."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, fields, replace
from numbers import Integral
from pathlib import Path
from typing import Any, Callable, Union

from benchcore import schema
from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.receipts.writer import writing
from benchcore.reports.run_report import RunReport
from benchcore.running import runs
from benchcore.schema import Item, Outcome, TrapResult
from benchcore.scoring import display, grading
from benchcore.solvers import by_name, own_report
from benchcore.solvers.episode import NO_TOOLS, Episode, open_episode
from benchcore.workspace import lifecycle, training_items
from benchcore.workspace.config import MAX_CONCURRENCY
from benchcore.workspace.exercise import Exercise, reward
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG
from prbench.harnesses.own_items import exercises_of, has_published_seed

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
    """One graded reply. `composite` and `components` are 0 to 100; `notes` say why points were lost.

    `reward` runs from 0, for the best answer that skips the work, to 1.
    """

    composite: float
    outcome: Outcome
    components: dict[str, float]
    traps: dict[str, TrapResult]
    notes: list[str]
    reward: float = 0.0


@dataclass(frozen=True)
class Problem:
    """A fresh item that can grade a reply. `problem()` makes it, always alike from the same split, seed and index."""

    split: str
    seed: str
    index: int
    _exercise: Exercise = field(repr=False, compare=False)
    level: int | None = None
    queries: int | None = None

    @property
    def item(self) -> Item:
        return self._exercise.item

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The `name`, the `description` and the JSON Schema of the `parameters` of each tool in an episode."""
        toolkit = self._exercise.toolkit
        return [asdict(tool) for tool in toolkit.tools] if toolkit else []

    def episode(self) -> AbstractContextManager[Episode]:
        """One attempt, with its `opening` message, and with `call(name, arguments)` for the tools."""
        return open_episode(self._exercise.toolkit or NO_TOOLS, self.item)

    def grade(self, reply: Answer) -> Score:
        """Grade one raw reply, or one answer object. Records nothing."""
        return _score(self._exercise, _as_reply(reply))


def problem(
    split: str, *, seed: str | int, index: int, level: int | None = None, queries: int | None = None
) -> Problem:
    """A fresh item of a public split's kind, made in memory. It is never one of the split's own items."""
    # NumPy's integers are Integral too.
    if not isinstance(seed, (str, Integral)):
        raise BenchError(
            f"seed={excerpt(seed)}", "this is neither text nor an integer", 'Use one such as "train" or 7.'
        )
    index = _at_least(0, "index", index)
    level = None if level is None else _at_least(0, "level", level)
    queries = None if queries is None else _at_least(1, "queries", queries)
    drawn = training_items.draw(CATALOG, split, str(seed), index, level, queries)
    return Problem(split, str(seed), index, drawn, level, drawn.queries)


def _at_least(lowest: int, name: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < lowest:
        raise BenchError(f"{name}={excerpt(value)}", "this is out of range", f"Use an integer, {lowest} or more.")
    return int(value)


def load_items(split: str, *, root: Folder = ".") -> list[Item]:
    """A split's items. A public split that the workspace lacks is built from its published seed."""
    return [exercise.item for exercise in exercises_of(split, root).values()]


def grade(split: str, item_id: str, reply: Answer, *, root: Folder = ".") -> Score:
    """Grade one raw reply, or one answer object. Records nothing."""
    exercises = exercises_of(split, root)
    given = _as_reply(reply)
    if item_id not in exercises:
        raise BenchError(item_id, f"no such item in {split}", suggest(item_id, exercises))
    return _score(exercises[item_id], given)


def _score(exercise: Exercise, given: schema.Reply) -> Score:
    graded, reasons = grading.grade_with_reasons(exercise.benchmark, exercise.key, exercise.item.id, given)
    return Score(
        composite=graded.composite,
        outcome=graded.outcome,
        components={name: display.points(value) for name, value in graded.parts.items()},
        traps=dict(graded.traps),
        notes=list(reasons),
        reward=reward(graded.score, exercise.floor),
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
        if has_published_seed(split):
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
