"""`run`: put each solver through each split, and report the runs."""

from __future__ import annotations

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchcore.base import console, jsontext
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.commands import public_splits
from benchcore.receipts.history import MAX_SAMPLES, History
from benchcore.receipts.writer import Writer, writing
from benchcore.reports import totals
from benchcore.reports.run_report import RunReport
from benchcore.running import prices, runs
from benchcore.running.budget import Budget
from benchcore.running.forecast import Forecast, forecast, stop_by_a_cap
from benchcore.running.runs import Attempt, Job
from benchcore.solvers import by_name, settings
from benchcore.workspace import lifecycle
from benchcore.workspace.config import MAX_CONCURRENCY, Config, ModelConfig
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace

SHOWN_FAILURES = 5
# Nothing that comes after one of these would fare better.
_STOPS_THAT_END_THE_COMMAND = ("interrupted", "budget", "disk", "memory")


def run(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    config = replace(workspace.config, concurrency=arguments.concurrency or workspace.config.concurrency)
    if config.concurrency > MAX_CONCURRENCY:
        raise BenchError("--concurrency", f"the limit is {MAX_CONCURRENCY}", "Use a smaller number.")
    options = _options(arguments)
    missing = public_splits.missing(workspace.history(), workspace.catalog, arguments.split)
    if arguments.dry_run:
        return _dry_run(context, arguments, options, missing)
    with writing(workspace.root) as writer:
        public_splits.generate(writer, workspace, missing)
        datasets = [workspace.open(writer.history.find(name)) for name in arguments.split]
        return _execute(context, writer, _jobs(writer.history, datasets, config, arguments, options), config)


def _options(arguments: Namespace) -> by_name.Options:
    solvers = set(arguments.solver)
    given = ModelConfig(
        max_output_tokens=arguments.max_output_tokens,
        effort=arguments.effort,
        thinking_budget=arguments.thinking_budget,
        temperature=arguments.temperature,
        system=arguments.system,
        set=settings.read_fields(arguments.set or []),
    )
    if given != ModelConfig() and not any(map(by_name.is_a_model, solvers)):
        raise BenchError("--solver", "settings such as --temperature and --system are for a model", "Leave them out.")
    if arguments.samples > MAX_SAMPLES:
        raise BenchError("--samples", f"the limit is {MAX_SAMPLES}", "Use a smaller number.")
    if arguments.samples > 1 and all(map(by_name.is_a_baseline, solvers)):
        raise BenchError("--samples", "a baseline gives the same answers every time", "Leave it out.")
    if arguments.name and len(solvers) > 1:
        raise BenchError("--name", "it can stand for only one solver", "Run each with a command of its own.")
    return by_name.Options(
        scaffold=arguments.scaffold,
        max_steps=arguments.max_steps,
        queries=arguments.queries,
        name=arguments.name,
        timeout=arguments.timeout,
        on_timeout=arguments.on_timeout,
        unconfined=arguments.unconfined,
        dry_run=arguments.dry_run,
        settings=given,
    )


def _jobs(
    history: History, datasets: Sequence[Dataset], config: Config, arguments: Namespace, options: by_name.Options
) -> list[Job]:
    """All are checked before the first is paid for."""
    distinct = {dataset.state.id: dataset for dataset in datasets}.values()
    jobs = []
    for name in dict.fromkeys(arguments.solver):
        for dataset in distinct:
            solver = by_name.solver_named(name, dataset, config, options)
            samples = 1 if solver.kind == "baseline" else arguments.samples
            jobs.append(Job(dataset, solver, arguments.limit, arguments.again, samples))
    if options.queries and not any(job.solver.toolkit and job.solver.toolkit.queries for job in jobs):
        raise BenchError("--queries", "it is for a model on a split with a budget of queries", "Leave it out.")
    prices.require_no_typo(config, history, [job.solver.name for job in jobs if job.solver.kind == "model"])
    for job in jobs:
        runs.check_allowed(job)
        runs.check_name(history, job)
    return jobs


def _execute(context: Context, writer: Writer, jobs: Sequence[Job], config: Config) -> int:
    """One spending cap covers all the jobs."""
    budget = Budget(config)
    reports: list[RunReport] = []
    for job in jobs:
        attempt = runs.execute(writer, job, config, budget)
        reports.append(RunReport(attempt, job.dataset, writer.history, config))
        if not context.as_json:
            console.say(("\n" if len(reports) > 1 else "") + reports[-1].as_text())
        _advise(attempt, job.solver.short_name)
        if attempt.stop and attempt.stop.cause in _STOPS_THAT_END_THE_COMMAND:
            break
    if len(reports) < len(jobs):
        console.note(f"{len(jobs) - len(reports)} of the {len(jobs)} pairs of solver and split were not begun.")
    if context.as_json:
        data = [each.as_json() for each in reports]
        console.say(jsontext.pretty(data[0] if len(jobs) == 1 else {"runs": data}).rstrip())
    return 1 if any(each.attempt.stop for each in reports) else 0


def _dry_run(context: Context, arguments: Namespace, options: by_name.Options, missing: Sequence[str]) -> int:
    """It writes nothing to the workspace, so the splits that are missing are made in a scratch folder."""
    workspace = context.workspace
    history = workspace.history()
    with tempfile.TemporaryDirectory() as folder, writing(Path(folder)) as writer:
        scratch = Workspace(Path(folder), workspace.catalog)
        made = {name: lifecycle.generate(writer, scratch.catalog, lifecycle.DatasetRequest(name)) for name in missing}
        datasets = [
            scratch.open(made[name].dataset) if name in made else workspace.open(history.find(name))
            for name in arguments.split
        ]
        jobs = _jobs(history, datasets, workspace.config, arguments, options)
        forecasts = [forecast(history, job) for job in jobs]
    _report_forecasts(context, forecasts)
    return 0


def _report_forecasts(context: Context, forecasts: Sequence[Forecast]) -> None:
    config = context.workspace.config
    data = []
    lines = []
    for each in forecasts:
        price = config.price_for(each.solver)
        data.append({"solver": each.solver, "split": each.split, **totals.forecast_json(each.spend, price)})
        lines.append(f"{each.solver} on {each.split}: {totals.forecast_text(each.spend, price)}")
    stop = stop_by_a_cap(config, forecasts)
    if stop:
        lines.append(f"{stop} The same command goes on from there.")
    context.emit({**(data[0] if len(data) == 1 else {"runs": data}), "cap": stop}, "\n".join(lines))


def report_attempt(context: Context, history: History, dataset: Dataset, attempt: Attempt) -> int:
    """Print the run, and give the exit status."""
    run_report = RunReport(attempt, dataset, history, context.workspace.config)
    # Not `emit`, which takes both forms: the JSON form grades every reply again.
    console.say(jsontext.pretty(run_report.as_json()).rstrip() if context.as_json else run_report.as_text())
    _advise(attempt)
    return 0 if attempt.run.end or attempt.run.awaits_the_reveal else 1


def _advise(attempt: Attempt, short_name: str = "") -> None:
    run = attempt.run
    if attempt.was_finished:
        console.note("This run was finished already, so nothing was asked. --again repeats it, unranked.")
        if run.start.kind == "command":
            console.note("If the program has changed, give it a new --name.")
    if run.awaits_the_reveal:
        console.note(
            "This sealed set has given totals to as many submitted runs as the config's sealed_submissions allows. "
            "These answers are stored, and `reveal` will grade them."
        )
    if short_name and short_name != run.start.name:
        console.note(f"These settings were first run without that name, so call the run by its number, {run.numbers}.")
    for item_id, failure in sorted(attempt.failures.items())[:SHOWN_FAILURES]:
        console.note(f"{item_id}: {failure}")
    if attempt.stop:
        left = console.plural(sum(each.size - len(each.answers) for each in run.group), "open item")
        errors = console.plural(len(attempt.failures), "error")
        again = "Submit" if attempt.stop.cause == "waiting" else "Run the same command again to ask for"
        console.note(f"Incomplete ({attempt.stop.reason}; {errors}). {again} the {left} only.", "yellow")
