"""`show`: one item, its key, a run's reply, and why each point was lost. Without an item, see `worst.py`."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence

from benchcore.base import invocation
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.receipts.results import load_replies
from benchcore.reports import totals
from benchcore.schema import JsonObject, group_of
from benchcore.scoring import display, grading
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace
from prbench.commands.worst import show_worst


def show(context: Context, arguments: Namespace) -> int:
    if arguments.item is None:
        return show_worst(context, arguments)
    if arguments.limit or arguments.trap or arguments.outcome:
        cause = "--limit, --trap and --outcome choose among the worst items"
        raise BenchError(arguments.item, cause, "Leave out the item, or these flags.")
    workspace = context.workspace
    history = workspace.history()
    state = _choose_dataset(workspace, history, arguments)
    if state.secret and not arguments.sealed:
        raise BenchError(state.record.split, "this would print a holdout's prompt and key", "Add --sealed to do so.")
    dataset = workspace.open(state)
    item = dataset.item(arguments.item)
    group = group_of(item.id)
    key_row = {name: value for name, value in dataset.key_rows[group].items() if name != "nonce"}
    about = dataset.benchmark.describe_key(dataset.keys[group], item.id)

    data: JsonObject = {"id": item.id, "prompt": item.task, "key": key_row, "about": about}
    lines = [item.task.rstrip(), "", "KEY", json.dumps(key_row), *about]
    if item.documents:
        lines += ["", f"The documents are in {state.folder}/{group}/sandbox/."]
    if item.files:
        lines += ["", f"To get its files: {_export_command(context, state)}"]
    run = _choose_run(history.runs_on(state), item.id, arguments.run, arguments.solver)
    if run:
        reply_data, reply_lines = _graded_reply(dataset, run, item.id)
        data.update(reply_data)
        lines += reply_lines
    context.emit(data, "\n".join(lines))
    return 0


def _export_command(context: Context, state: DatasetState) -> str:
    name = state.record.split if state.in_use else state.id
    words = f"export --split {name} -o FOLDER{' --sealed' if state.secret else ''}"
    return invocation.command(words, context.workspace.root)


def _graded_reply(dataset: Dataset, run: RunState, item_id: str) -> tuple[JsonObject, list[str]]:
    """The run's reply with its grade and the points lost, as JSON and as lines of text."""
    benchmark = dataset.benchmark
    reply = load_replies(dataset.root, run)[item_id]
    key = dataset.keys[group_of(item_id)]
    grade = grading.grade_reply(benchmark, key, item_id, reply)
    notes = grading.explain_reply(benchmark, key, item_id, reply)

    (data,) = totals.grades_json([grade])
    data.update(run=run.number, solver=run.label, reply=reply.response, notes=notes)
    lines = ["", f"REPLY of run {run.number}, {run.label}"]
    if reply.reasoning:
        data["reasoning"] = reply.reasoning
        lines.append(f"[reasoning] {reply.reasoning}")
    lines += [f"[{step.role}] {step.text}" for step in reply.transcript]
    lines += [reply.response, "", f"SCORE {display.shown(grade.score, benchmark.scale)} of {benchmark.scale}"]
    if grade.repaired:
        lines.append("The answer was not plain JSON, and was repaired. That costs nothing.")
    lines += [f"- {note}" for note in notes]
    return data, lines


def _choose_dataset(workspace: Workspace, history: History, arguments: Namespace) -> DatasetState:
    """That of --split, else that of --run, else the one that the item's id points to."""
    if arguments.split:
        return history.find(arguments.split)
    if arguments.run:
        return history.run(arguments.run).dataset
    return _dataset_with_item(workspace, history, arguments.item)


def _dataset_with_item(workspace: Workspace, history: History, name: str) -> DatasetState:
    splits = [split for split in history.current() if name.startswith((f"{split}-", f"{split}/"))]
    if splits:
        # One split's name may start with another's, as `county-east` does with `county`.
        return history.find(max(splits, key=len))
    for state in history.current().values():
        if not state.secret and any(_is_short_for(name, item_id) for item_id in workspace.open(state).items):
            return state
    raise BenchError(name, "no public split here has this item", "Add --split NAME.")


def _is_short_for(name: str, item_id: str) -> bool:
    """An id may be typed in either case, and without the group before its slash."""
    name = name.lower()
    item_id = item_id.lower()
    return item_id == name or item_id.endswith(f"/{name}")


def _choose_run(runs: Sequence[RunState], item_id: str, number: int | None, solver: str | None) -> RunState | None:
    """The newest run that answered the item, among those with the number and the solver that were asked for."""
    answering = [run for run in runs if item_id in run.answers]
    matching = answering
    if number:
        matching = [run for run in matching if run.number == number]
    if solver:
        matching = [run for run in matching if run.is_called(solver)]
    if matching:
        return matching[-1]
    if not number and not solver:
        return None
    solvers = [run.start.solver for run in answering]
    remedy = suggest(solver or "", solvers) if solvers else "Run it first."
    raise BenchError(solver or f"run {number}", f"has no reply for {item_id}", remedy)
