"""`runs`: every run, with its state, its score and its cost."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import dataclass

from benchcore.base import console, invocation
from benchcore.cli.context import Context
from benchcore.receipts.history import History, RunState
from benchcore.receipts.records import Usage
from benchcore.reports import totals
from benchcore.reports.run_report import usage_so_far
from benchcore.running.budget import Cost, cost_of
from benchcore.schema import JsonObject
from benchcore.scoring import display
from benchcore.workspace.workspace import Workspace
from prbench.commands.run_states import Status, statuses

HEADINGS = ("run", "solver", "sample", "split", "state", "score", "cost")


@dataclass(frozen=True)
class _Listed:
    run: RunState
    status: Status
    scale: int
    usage: Usage | None
    cost: Cost | None


def runs(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    history = workspace.history()
    wanted = {history.find(split).id for split in arguments.split or ()}
    status_of = statuses(history, workspace.catalog)
    listed = [
        _listed(workspace, run, status_of[run.number])
        for run in history.runs.values()
        if not wanted or run.dataset.id in wanted
    ]
    text = f"No runs yet. `{invocation.program()} run --help` shows how to make one."
    if listed:
        text = console.table([HEADINGS, *(_cells(each, history) for each in listed)], indent="")
    context.emit({"runs": [_as_json(each) for each in listed]}, text)
    return 0


def _listed(workspace: Workspace, run: RunState, status: Status) -> _Listed:
    dataset = workspace.open(run.dataset)
    usage = None
    cost = None
    # An unfinished run's tokens are in its replies alone, and a bundle has no reply to a sealed set.
    if run.end or (workspace.root / run.replies_file).is_file():
        usage = usage_so_far(workspace.root, [run])
    if usage and usage.tokens.total:
        cost = cost_of(run, usage, workspace.config.price_for(run.start.solver))
    return _Listed(run, status, dataset.benchmark.scale, usage, cost)


def _cells(listed: _Listed, history: History) -> tuple[str, ...]:
    run = listed.run
    dataset = run.dataset
    # As `--split` takes it: a split's name stands for its newest data set.
    split = dataset.record.split if history.get(dataset.record.split) is dataset else dataset.id
    state = listed.status.state
    if state == "incomplete":
        state += f" ({len(run.answers)} of {run.size})"
    elif state == "limited":
        state += f" ({run.size} of {dataset.record.items})"
    score = f"{display.shown(run.summary.composite, listed.scale)} of {listed.scale}" if run.end else "-"
    cost = totals.dollars(listed.cost.usd) if listed.cost else "-"
    return str(run.number), run.title, f"{run.sample}/{len(run.group)}", split, state, score, cost


def _as_json(listed: _Listed) -> JsonObject:
    run = listed.run
    return {
        "run": run.number,
        "name": run.title,
        "solver": run.start.solver,
        "settings": run.start.settings,
        "group": run.group[0].number,
        "sample": run.sample,
        "samples": len(run.group),
        "split": run.dataset.record.split,
        "dataset": run.dataset.id,
        "state": listed.status.state,
        "unranked": listed.status.why_unranked,
        "answered": len(run.answers),
        "size": run.size,
        "score": display.points(run.summary.composite, listed.scale) if run.end else None,
        "scale": listed.scale,
        "composite": display.points(run.summary.composite) if run.end else None,
        "cost_usd": listed.cost.usd if listed.cost else None,
        "usage": totals.usage_json(listed.usage, listed.cost) if listed.usage else None,
    }
