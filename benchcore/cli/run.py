"""`run`: put a solver through a split, and report the run."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from benchcore.base import console, jsontext
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.history import History
from benchcore.receipts.writer import writing
from benchcore.running import report, runs
from benchcore.running.describe import RunReport
from benchcore.running.runs import Attempt, Job
from benchcore.solvers.choice import Options, solver_named
from benchcore.workspace.config import MAX_CONCURRENCY
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace

SHOWN_FAILURES = 5


def run(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    config = replace(workspace.config, concurrency=arguments.concurrency or workspace.config.concurrency)
    if config.concurrency > MAX_CONCURRENCY:
        raise BenchError("--concurrency", f"the limit is {MAX_CONCURRENCY}", "Use a smaller number.")
    if arguments.dry_run:
        return _dry_run(context, arguments)
    with writing(workspace.root) as writer:
        job = _job(workspace, writer.history, arguments)
        attempt = runs.execute(writer, job, config)
    return report_attempt(context, writer.history, job.dataset, attempt)


def _job(workspace: Workspace, history: History, arguments: Namespace) -> Job:
    dataset = workspace.open(history.find(arguments.split))
    options = Options(
        scaffold=arguments.scaffold,
        max_steps=arguments.max_steps,
        name=arguments.name,
        timeout=arguments.timeout,
        on_timeout=arguments.on_timeout,
        dry_run=arguments.dry_run,
    )
    solver = solver_named(arguments.solver, dataset, workspace.config, options)
    return Job(dataset, solver, arguments.limit, arguments.again)


def _dry_run(context: Context, arguments: Namespace) -> int:
    history = context.workspace.history()
    job = _job(context.workspace, history, arguments)
    runs.check_allowed(job)
    spend = runs.forecast(history, job)
    price = context.workspace.config.price_for(job.solver.name)
    text = f"{job.solver.name} on {job.dataset.state.record.split}: {report.forecast_text(spend, price)}"
    context.emit(report.forecast_json(spend, price), text)
    return 0


def report_attempt(context: Context, history: History, dataset: Dataset, attempt: Attempt) -> int:
    """Print the run, and give the exit status."""
    run_report = RunReport(attempt, dataset, history, context.workspace.config)
    # Not `emit`, which takes both forms: the JSON form grades every reply again.
    console.say(jsontext.pretty(run_report.as_json()).rstrip() if context.as_json else run_report.as_text())
    _advise(attempt)
    return 0 if attempt.run.end else 1


def _advise(attempt: Attempt) -> None:
    if attempt.was_finished:
        console.note("This run was finished already, so nothing was asked. --again repeats it, unranked.")
        if attempt.run.start.kind == "command":
            console.note("If the program has changed, give it a new --name.")
    for item_id, failure in sorted(attempt.failures.items())[:SHOWN_FAILURES]:
        console.note(f"{item_id}: {failure}")
    if attempt.stop:
        left = console.plural(attempt.run.size - len(attempt.run.answers), "open item")
        errors = console.plural(len(attempt.failures), "error")
        again = "Submit" if attempt.stop.cause == "waiting" else "Run the same command again to ask for"
        console.note(f"Incomplete ({attempt.stop.reason}; {errors}). {again} the {left} only.", "yellow")
