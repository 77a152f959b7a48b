"""Run the baselines and today's queue, and park what keeps failing."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.base import console
from benchcore.receipts.history import RunState
from benchcore.receipts.records import Parked
from benchcore.receipts.writer import Writer
from benchcore.running import runs
from benchcore.running.budget import Budget
from benchcore.running.dispatch import Stop
from benchcore.scoring import display
from benchcore.solvers import by_name
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset
from prbench.autopilot.ledger_space import Room
from prbench.autopilot.planning import Due, is_done, receipt_bytes_of

# A model is parked after this many failed attempts in which its run gained no answer, unless the last of them
# took a conversation further.
PARK_AFTER = 3
# An item with files takes a baseline seconds. With more of those than this, silence would look like a hang.
FEW_ITEMS = 6


def run_baselines(writer: Writer, datasets: Sequence[Dataset], config: Config, room: Room | None = None) -> None:
    """The demo's ledger is never pushed, so it gives no `room`."""
    for dataset in datasets:
        for name in by_name.baseline_names(dataset):
            job = runs.Job(dataset, by_name.baseline(name, dataset))
            if is_done(writer.history, job):
                continue
            if room:
                room.require(receipt_bytes_of(writer.history, job))
            if len(dataset.items) > FEW_ITEMS and next(iter(dataset.items.values())).files:
                console.note(f"Running the baseline {name} on {dataset.state.record.split}. It is free, and slow.")
            runs.execute(writer, job, config)


def run_queue(writer: Writer, queue: Sequence[Due], config: Config, room: Room, budget: Budget) -> dict[str, str]:
    """Gives the models that are not finished, each with the reason. One budget covers them all."""
    unfinished: dict[str, str] = {}
    closed_providers: dict[str, str] = {}
    for model in queue:
        if model.provider in closed_providers:
            unfinished[model.solver] = f"not tried: {closed_providers[model.provider]}"
            continue
        # All of its runs must fit: a model that is half tested when the ledger is archived was paid for in vain.
        if not room.fits(model.receipt_bytes):
            unfinished[model.solver] = f"not tried: {room.full()}"
            continue
        for attempt, stop in _run_model(writer, model, config, budget):
            run = attempt.run
            unfinished[model.solver] = stop.reason
            if stop.cause == "interrupted":
                raise KeyboardInterrupt
            if stop.cause == "account":
                closed_providers[model.provider] = stop.reason
            elif stop.cause in ("budget", "disk", "memory"):
                closed_providers = {queued.provider: stop.reason for queued in queue}
            elif not attempt.turns_bought and _idle_attempts(run) >= PARK_AFTER:
                reason = f"{PARK_AFTER} attempts on {run.dataset.record.split} made no progress: {stop.reason}"
                writer.append(Parked(model.solver, reason))
                unfinished[model.solver] = f"parked: {reason}"
                break
    return unfinished


def _run_model(writer: Writer, model: Due, config: Config, budget: Budget) -> list[tuple[runs.Attempt, Stop]]:
    """Try the model on each data set that is due. Gives the attempts that stopped short, each with its stop."""
    stopped = []
    for dataset in model.datasets:
        job = runs.Job(dataset, by_name.model(model.solver, dataset, config))
        attempt = runs.execute(writer, job, config, budget)
        run = attempt.run
        heading = f"{model.solver} on {dataset.state.record.split}"
        if attempt.stop is None:
            console.note(f"{heading}: {display.shown(run.summary.composite, dataset.benchmark.scale)}")
            continue
        stopped.append((attempt, attempt.stop))
        first_failure = next(iter(attempt.failures.values()), attempt.stop.reason)
        console.note(f"{heading}: {len(run.answers)} of {run.size} answered; {first_failure}", "yellow")
        if not _only_some_items_failed(run, attempt.stop):
            break
    return stopped


def _only_some_items_failed(run: RunState, stop: Stop) -> bool:
    """A few bad items are no reason to skip the model's other splits. Anything worse is."""
    most_are_answered = 2 * len(run.answers) > run.size
    return stop.cause == "errors" and most_are_answered


def _idle_attempts(run: RunState) -> int:
    """The failed attempts since the last one that gained an answer.

    An empty account or a reached cap is not the model's fault, and doesn't count.
    """
    idle = 0
    answered_before = 0
    for stop in run.stops:
        if stop.cause == "errors" and answered_before == len(run.answers):
            idle += 1
        answered_before = stop.answered
    return idle
