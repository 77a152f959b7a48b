"""`show`: one item, its key, a run's reply, and why each point was lost."""

from __future__ import annotations

import json
from argparse import Namespace

from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState, History, RunState
from benchcore.receipts.results import load_replies
from benchcore.running import report
from benchcore.schema import JsonObject, group_of
from benchcore.scoring import grading


def show(context: Context, arguments: Namespace) -> int:
    history = context.workspace.history()
    state = _dataset(context, history, arguments)
    if state.secret and not arguments.sealed:
        raise BenchError(state.record.split, "this would print a holdout's prompt and key", "Add --sealed to do so.")
    dataset = context.workspace.open(state)
    item = dataset.item(arguments.item)
    key_row = {name: value for name, value in dataset.key_rows[group_of(item.id)].items() if name != "nonce"}
    data: JsonObject = {"id": item.id, "prompt": item.task, "key": key_row}
    lines = [item.task.rstrip(), "", "KEY", json.dumps(key_row)]
    if item.documents:
        lines += ["", f"The documents are in {state.folder}/{group_of(item.id)}/sandbox/."]
    if run := _run(history, state, item.id, arguments):
        reply, key = load_replies(context.workspace.root, run)[item.id], dataset.keys[group_of(item.id)]
        grade = grading.grade_reply(dataset.benchmark, key, item.id, reply)
        notes = grading.explain_reply(dataset.benchmark, key, item.id, reply)
        data.update(report.grades_json([grade])[0], run=run.number, solver=run.label, reply=reply.response, notes=notes)
        scale = dataset.benchmark.scale
        lines += ["", f"REPLY of run {run.number}, {run.label}"]
        lines += [f"[{step.role}] {step.text}" for step in reply.transcript]
        lines += [reply.response, "", f"SCORE {report.shown(grade.score, scale)} of {scale}"]
        lines += [f"- {note}" for note in notes]
    context.emit(data, "\n".join(lines))
    return 0


def _dataset(context: Context, history: History, arguments: Namespace) -> DatasetState:
    if arguments.run and not arguments.split:
        return history.run(arguments.run).dataset
    named = [split for split in history.current() if arguments.item.startswith((f"{split}-", f"{split}/"))]
    if not arguments.split and not named:
        for state in history.current().values():
            if not state.secret and any(
                f"/{item}".lower().endswith(f"/{arguments.item}".lower())
                for item in context.workspace.open(state).items
            ):
                return state
        raise BenchError(arguments.item, "no public split here has this item", "Add --split NAME.")
    return history.find(arguments.split or max(named, key=len))


def _run(history: History, state: DatasetState, item_id: str, arguments: Namespace) -> RunState | None:
    """The run that was asked for, else the newest that answered the item."""
    answering = [run for run in history.runs_on(state) if item_id in run.answers]
    chosen = [
        run for run in answering if arguments.run in (None, run.number) and run.is_called(arguments.solver or run.label)
    ]
    if not chosen and (arguments.run or arguments.solver):
        remedy = (
            suggest(arguments.solver or "", [run.start.solver for run in answering]) if answering else "Run it first."
        )
        raise BenchError(arguments.solver or f"run {arguments.run}", f"has no reply for {item_id}", remedy)
    return chosen[-1] if chosen else None
