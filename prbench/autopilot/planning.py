"""Which data sets may be paid for, and which models are due on them. It reads, and changes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import invocation
from benchcore.base.errors import BenchError
from benchcore.receipts import ranking
from benchcore.receipts.history import History
from benchcore.running import prices, runs
from benchcore.running.budget import Spend
from benchcore.running.forecast import Forecast, forecast
from benchcore.solvers import by_name
from benchcore.solvers.models.providers import providers
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace
from prbench.autopilot.discovery import Discovery, split_solver
from prbench.autopilot.ledger_space import bytes_for_run

RESTORE = "Restore it from your backup; for a daily job, update HOLDOUT_KEYS_B64 with the command that `commit` prints."


@dataclass(frozen=True)
class Readiness:
    """No paid call is made while there is a blocker. `to_generate` are public splits, which need no operator."""

    datasets: list[Dataset]
    blockers: list[str]
    to_generate: list[str]


@dataclass(frozen=True)
class Due:
    """A model that still lacks a complete run on each of `datasets`. They add `receipt_bytes` to the ledger."""

    solver: str
    pinned: bool
    datasets: list[Dataset]
    forecasts: list[Forecast]
    receipt_bytes: int

    @property
    def forecast(self) -> Spend:
        return sum((each.spend for each in self.forecasts), Spend())

    @property
    def provider(self) -> str:
        provider, _ = split_solver(self.solver)
        return provider


@dataclass(frozen=True)
class Plan:
    """`queue` has every model that is due, and `today` those of them that this run will try."""

    found: Discovery
    ready: Readiness
    queue: list[Due]
    today: list[Due]
    parked: dict[str, str]


def plan(history: History, config: Config, found: Discovery, ready: Readiness) -> Plan:
    due_models = queue(history, config, ready)
    today = _todays_share(due_models, found.unusable, config.max_new_models_per_run)
    try:
        prices.require_no_typo(config, history, [model.solver for model in today])
    except BenchError as error:
        ready.blockers.append(str(error))
    return Plan(found, ready, due_models, today, parked(history, config))


def readiness(workspace: Workspace, history: History) -> Readiness:
    # A misspelt name would otherwise stop the job only at its end, after the calls are paid for.
    workspace.known_splits(history, workspace.config.publish_splits or (), "publish_splits")
    new_season = f"Run `{invocation.program()} generate`, then `commit`, and update HOLDOUT_KEYS_B64."
    ready = Readiness(datasets=[], blockers=[], to_generate=[])
    for name in workspace.known_splits(history, workspace.listed_splits, "splits"):
        state = history.current().get(name)
        if state is None and workspace.catalog.splits[name].holdout:
            ready.blockers.append(f"{name} is not generated. {new_season}")
        elif state is None:
            ready.to_generate.append(name)
        elif state.state not in ("public", "sealed"):
            ready.blockers.append(f"{name} is {state.state}. {new_season}")
        else:
            try:
                dataset = workspace.open(state)
                dataset.require_intact()
            except BenchError as error:
                remedy = RESTORE if state.sealed else error.remedy
                ready.blockers.append(f"{error.place} {error.cause}. {remedy}")
            else:
                ready.datasets.append(dataset)
    return ready


def queue(history: History, config: Config, ready: Readiness) -> list[Due]:
    set_aside = parked(history, config)
    solvers = [solver for solver in candidates(history, config) if solver not in set_aside]
    models = [due(history, config, ready.datasets, solver) for solver in solvers]
    # Every model is due on a split that is yet to be generated.
    return [model for model in models if model.datasets or ready.to_generate]


def candidates(history: History, config: Config) -> list[str]:
    """The pinned models, then the new ones in the order in which they appeared."""
    known_providers = providers(config)
    solvers = list(config.pinned_models)
    for solver in history.queued_models:
        provider, model = split_solver(solver)
        if provider in known_providers and known_providers[provider].options.wants(model):
            solvers.append(solver)
    return list(dict.fromkeys(solvers))


def parked(history: History, config: Config) -> dict[str, str]:
    """The models that kept failing, each with the reason. A new season gives the pinned ones another chance."""
    season_start = max((state.seq for state in history.current().values() if state.sealed), default=0)
    freed = [solver for solver in config.pinned_models if history.parked_at.get(solver, 0) < season_start]
    return {solver: reason for solver, reason in history.parked.items() if solver not in freed}


def due(history: History, config: Config, datasets: Sequence[Dataset], solver: str) -> Due:
    left = []
    forecasts = []
    receipt_bytes = 0
    for dataset in datasets:
        job = runs.Job(dataset, by_name.model(solver, dataset, config, by_name.Options(dry_run=True)))
        if not is_done(history, job):
            left.append(dataset)
            forecasts.append(forecast(history, job))
            receipt_bytes += receipt_bytes_of(history, job)
    pinned = solver in config.pinned_models
    return Due(solver, pinned=pinned, datasets=left, forecasts=forecasts, receipt_bytes=receipt_bytes)


def is_done(history: History, job: runs.Job) -> bool:
    """True once a finished run stands for the job. An unfinished repeat can never rank, so it is not worth a call."""
    same = [run for run in history.runs_on(job.dataset.state) if job.is_that_of(run)]
    return any(not run.retraction for run in ranking.firsts(same))


def receipt_bytes_of(history: History, job: runs.Job) -> int:
    return bytes_for_run(runs.open_items(job, runs.earlier_run(history, job)))


def _todays_share(due_models: Sequence[Due], unusable_providers: set[str], most_new: int) -> list[Due]:
    """Every pinned model, and the first new ones. A model whose provider can't be reached takes nobody's place."""
    usable = [model for model in due_models if model.provider not in unusable_providers]
    pinned = [model for model in usable if model.pinned]
    new = [model for model in usable if not model.pinned]
    return pinned + new[:most_new]
