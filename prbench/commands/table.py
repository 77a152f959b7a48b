"""`table`: a row for each answer, as CSV or JSON Lines."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import lru_cache

from benchcore.base import console, files, markup
from benchcore.base.errors import BenchError
from benchcore.benchmark import Figures
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.receipts.results import usage_of
from benchcore.running.budget import cost_of
from benchcore.schema import JsonObject
from benchcore.scoring import display, grading
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset
from prbench.commands.graded_answers import GradedAnswer, graded_answers, without_sealed
from prbench.commands.run_states import statuses
from prbench.parcel.real import SOURCE_ROWS

QUERIES_USED = "queries_used"
SOURCE_ROW = "source_row"


@dataclass(frozen=True)
class _Row:
    """The columns that every benchmark fills, in their order. None stands for what is not known."""

    run: int
    name: str
    solver: str
    settings: dict[str, str]
    group: int
    sample: int
    state: str
    split: str
    dataset: str
    item: str
    score: float
    scale: int
    composite: float
    outcome: str
    repaired: bool
    traps_handled: list[str]
    traps_missed: list[str]
    false_alarms: list[str]
    input_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    latency_ms: int | None
    cost_usd: float | None


def table(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    target = workspace.output_path(arguments.output) if arguments.output else None
    history = workspace.history()
    runs = _choose_runs(history, arguments.split or (), arguments.run or ())
    status_of = statuses(history, workspace.catalog)
    components = _component_columns(workspace.catalog)

    rows = []
    for answer in graded_answers(workspace, runs):
        row = _row(answer, status_of[answer.run.number].state, workspace.config)
        rows.append(
            {
                **vars(row),
                **_components(answer, components),
                **_figures(answer),
                SOURCE_ROW: _source_rows(answer.dataset).get(answer.grade.id),
            }
        )
    header = [
        *(field.name for field in fields(_Row)),
        *components.values(),
        *(field.name for field in fields(Figures)),
        QUERIES_USED,
        SOURCE_ROW,
    ]
    text = _json_lines(rows) if context.as_json else _csv(header, rows)

    if not rows:
        console.note("There is no answer to list. `runs` shows what was run.")
    if target:
        files.replace(target, text)
        console.note(f"Wrote {console.plural(len(rows), 'row')} to {target}.")
    elif text:
        console.say(text.removesuffix("\n"))
    return 0


def _choose_runs(history: History, splits: Sequence[str], numbers: Sequence[int]) -> list[RunState]:
    datasets = [history.find(split) for split in splits]
    for split, dataset in zip(splits, datasets):
        _require_not_secret(dataset, f"--split {split}")
    on_the_splits = [run for run in history.runs.values() if not datasets or run.dataset in datasets]
    if not numbers:
        return without_sealed(on_the_splits)

    named = [history.run(number) for number in sorted(set(numbers))]
    for run in named:
        _require_not_secret(run.dataset, f"run {run.number}")
        if datasets and run.dataset not in datasets:
            raise BenchError(f"run {run.number}", f"it was made on {run.dataset.id}", "Leave out --split.")
    return named


def _require_not_secret(dataset: DatasetState, place: str) -> None:
    if dataset.secret:
        cause = f"a table holds nothing of {dataset.record.split}, a holdout that has not been revealed"
        raise BenchError(place, cause, "`runs` shows its totals.")


def _component_columns(catalog: Catalog) -> dict[str, str]:
    """By component. Those of every benchmark are always there, so that any two tables can be stacked."""
    return {name: f"component_{name}" for benchmark in catalog.benchmarks for name in benchmark.weights}


def _components(answer: GradedAnswer, columns: dict[str, str]) -> dict[str, float | None]:
    parts = answer.grade.parts
    return {column: display.points(parts[name]) if name in parts else None for name, column in columns.items()}


def _figures(answer: GradedAnswer) -> JsonObject:
    dataset = answer.dataset
    item_id = answer.grade.id
    _, found = grading.read_answer(dataset.benchmark, answer.reply)
    figures = dataset.benchmark.figures(dataset.key_for(item_id), item_id, found.answer or {})
    budget = answer.run.start.settings.get("queries", "")
    calls = sum(step.role == "call" for step in answer.reply.transcript)
    # A call beyond the budget is not run.
    return {**vars(figures), QUERIES_USED: min(calls, int(budget)) if budget.isdecimal() else None}


@lru_cache(maxsize=1)
def _source_rows(dataset: Dataset) -> dict[str, int]:
    """By item, if the set was imported."""
    lines = dataset.meta.about.get(SOURCE_ROWS, "").split()
    return {item_id: int(line) for item_id, line in zip(dataset.items, lines) if line.isdecimal()}


def _row(answer: GradedAnswer, state: str, config: Config) -> _Row:
    run = answer.run
    reply = answer.reply
    grade = answer.grade
    scale = answer.dataset.benchmark.scale
    tokens = asdict(reply.tokens)
    cost = cost_of(run, usage_of([reply]), config.price_for(run.start.solver))
    if not reply.tokens.total:  # The solver reported none, which is not to say that it used none.
        tokens = dict.fromkeys(tokens)
        cost = None
    return _Row(
        run=run.number,
        name=run.title,
        solver=run.start.solver,
        settings=run.start.settings,
        group=run.group[0].number,
        sample=run.sample,
        state=state,
        split=run.dataset.record.split,
        dataset=run.dataset.id,
        item=grade.id,
        score=display.points(grade.score, scale),
        scale=scale,
        composite=grade.composite,
        outcome=grade.outcome,
        repaired=grade.repaired,
        traps_handled=grade.traps_with("handled"),
        traps_missed=grade.traps_with("missed"),
        false_alarms=grade.traps_with("false_alarm"),
        **tokens,
        latency_ms=reply.latency_ms or None,
        cost_usd=cost.usd if cost else None,
    )


def _json_lines(rows: Sequence[JsonObject]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def _csv(header: Sequence[str], rows: Sequence[JsonObject]) -> str:
    return markup.csv_text([header, *(map(_cell, row.values()) for row in rows)])


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, dict):
        return json.dumps(value, sort_keys=True)
    return value
