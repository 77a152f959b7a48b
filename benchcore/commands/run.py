"""`run`: put a solver through a split, and report the run."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from benchcore import console, grading, ranking, report, runs
from benchcore.commands.context import Context
from benchcore.config import MAX_CONCURRENCY
from benchcore.datasets import Dataset
from benchcore.errors import BenchError
from benchcore.receipts.history import History
from benchcore.receipts.writer import writing
from benchcore.replies import load_replies, usage_of
from benchcore.runs import Attempt, Job
from benchcore.schema import Grade, JsonObject
from benchcore.solvers import Options, solver_named

SHOWN_FAILURES = 5


def run(context: Context, arguments: Namespace) -> int:
    config = context.config
    config = replace(config, concurrency=arguments.concurrency or config.concurrency)
    if config.concurrency > MAX_CONCURRENCY:
        raise BenchError("--concurrency", f"the limit is {MAX_CONCURRENCY}", "Use a smaller number.")
    if arguments.dry_run:
        return _dry_run(context, arguments)
    with writing(context.root) as writer:
        job = _job(context, writer.history, arguments)
        attempt = runs.execute(writer, job, config)
    return report_attempt(context, writer.history, job.dataset, attempt)


def _job(context: Context, history: History, arguments: Namespace) -> Job:
    dataset, tools = context.open(history.find(arguments.split)), arguments.scaffold == "tools"
    options = Options(tools, arguments.max_steps, arguments.name, arguments.timeout, arguments.dry_run)
    return Job(
        dataset, solver_named(arguments.solver, dataset, context.config, options), arguments.limit, arguments.again
    )


def _dry_run(context: Context, arguments: Namespace) -> int:
    history = context.history()
    job = _job(context, history, arguments)
    runs.check_allowed(job)
    spend, price = runs.forecast(history, job), context.config.price_for(job.solver.name)
    text = f"{job.solver.name} on {job.dataset.state.record.split}: {report.forecast_text(spend, price)}"
    context.emit(report.forecast_json(spend, price), text)
    return 0


def report_attempt(context: Context, history: History, dataset: Dataset, attempt: Attempt) -> int:
    """Print the run, and give the exit status."""
    context.emit(*describe(context, history, dataset, attempt))
    _advise(attempt)
    return 0 if attempt.run.end else 1


def describe(context: Context, history: History, dataset: Dataset, attempt: Attempt) -> tuple[JsonObject, str]:
    run, benchmark = attempt.run, dataset.benchmark
    board = ranking.board(history, dataset.state, benchmark.scorer_version)
    unranked = next((entry.reason for entry in board.unranked if entry.run is run), None)
    replies = load_replies(context.root, run)
    usage = usage_of(replies.values())
    price = run.end.price if run.end else context.config.price_for(run.start.solver)
    data: JsonObject = {
        "run": run.number,
        "solver": run.start.solver,
        "settings": run.start.settings,
        "split": dataset.state.record.split,
        "dataset": dataset.state.id,
        "complete": run.complete,
        "unranked": unranked,
        "answered": len(run.answers),
        "usage": report.usage_json(usage, price),
    }
    lines = [f"run {run.number}: {run.label} on {dataset.state.record.split}"]
    if run.end:
        data.update(report.summary_json(benchmark, run.scores[-1].summary))
        lines.append(report.summary_text(benchmark, run.scores[-1].summary))
    else:
        data.update(composite=None, components={}, traps={}, stopped=attempt.stop and attempt.stop.reason)
    grades: list[Grade] = []
    if not dataset.state.sealed and (context.as_json or not run.end):
        grades = dataset.grade(replies)
        data["items"] = report.grades_json(grades)
    if not run.end:
        data["counts"] = {**vars(grading.count_outcomes(run.size, grades)), "errors": len(attempt.failures)}
    if run.start.kind in ("model", "command") or usage.input_tokens:
        lines.append(report.usage_text(usage, price))
    if run.end and not dataset.state.secret:
        lines.append(f"why points were lost: python3 -m prbench show 1 --run {run.number}  (or 2, 3, ...)")
    if unranked:
        lines.append(f"not ranked: {unranked}")
    if attempt.failures:
        data["failures"] = {item: console.redact(str(failure)) for item, failure in sorted(attempt.failures.items())}
    return data, "\n".join(lines)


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
