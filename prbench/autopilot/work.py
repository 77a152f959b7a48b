"""Run the baselines and today's queue, and park what keeps failing."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.base import console
from benchcore.receipts.history import RunState
from benchcore.receipts.records import Parked
from benchcore.receipts.writer import Writer
from benchcore.running import report, runs
from benchcore.running.budget import Budget
from benchcore.solvers import choice
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset
from prbench.autopilot.planning import Due

PARK_AFTER = 3


def run_baselines(writer: Writer, datasets: Sequence[Dataset], config: Config) -> None:
    for dataset in datasets:
        for name in choice.baseline_names(dataset):
            runs.execute(writer, runs.Job(dataset, choice.baseline(name, dataset)), config)


def run_queue(writer: Writer, queue: Sequence[Due], config: Config) -> dict[str, str]:
    """Gives the models that are not finished, each with the reason."""
    budget, unfinished = Budget(config), {}
    closed: dict[str, str] = {}
    for model in queue:
        if reason := closed.get(model.provider):
            unfinished[model.solver] = f"not tried: {reason}"
            continue
        for attempt in _stopped_attempts(writer, model, config, budget):
            stop = attempt.stop
            assert stop
            unfinished[model.solver] = stop.reason
            if stop.cause == "interrupted":
                raise KeyboardInterrupt
            if stop.cause == "account":
                closed[model.provider] = stop.reason
            elif stop.cause in ("budget", "disk"):
                closed = {each.provider: stop.reason for each in queue}
            elif _is_stuck(attempt.run):
                reason = f"{PARK_AFTER} attempts on {attempt.run.dataset.record.split} made no progress: {stop.reason}"
                writer.append(Parked(model.solver, reason))
                unfinished[model.solver] = f"parked: {reason}"
                break
    return unfinished


def _stopped_attempts(writer: Writer, model: Due, config: Config, budget: Budget) -> list[runs.Attempt]:
    stopped = []
    for dataset in model.datasets:
        solver = choice.model(model.solver, dataset, config)
        attempt = runs.execute(writer, runs.Job(dataset, solver), config, budget)
        run, place = attempt.run, f"{model.solver} on {dataset.state.record.split}"
        if not attempt.stop:
            console.note(f"{place}: {report.shown(run.summary.composite, dataset.benchmark.scale)}")
            continue
        stopped.append(attempt)
        first = next(iter(attempt.failures.values()), attempt.stop.reason)
        console.note(f"{place}: {len(run.answers)} of {run.size} answered; {first}", "yellow")
        # A few bad items are no reason to skip the other splits. Anything worse is.
        if attempt.stop.cause != "errors" or 2 * len(run.answers) <= run.size:
            break
    return stopped


def _is_stuck(run: RunState) -> bool:
    """An empty account or a reached cap is not the model's fault, and doesn't count."""
    answered_before = [0, *(stop.answered for stop in run.stops)]
    idle = [stop for stop, before in zip(run.stops, answered_before) if before == len(run.answers)]
    return sum(stop.cause == "errors" for stop in idle) >= PARK_AFTER
