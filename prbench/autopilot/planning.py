"""Which data sets may be paid for, and which models are due on them. It reads, and changes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base.errors import BenchError
from benchcore.receipts.history import History
from benchcore.running import runs
from benchcore.running.budget import Spend
from benchcore.solvers import choice
from benchcore.solvers.models.providers import providers
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace

NEW_SEASON = "Run `python3 -m prbench generate`, then `commit`, and update HOLDOUT_KEYS_B64."
RESTORE = "Restore it from your backup; for a daily job, update HOLDOUT_KEYS_B64 with the command that `commit` prints."


@dataclass(frozen=True)
class Readiness:
    """No paid call is made while there is a blocker. `to_generate` are public splits, which need no operator."""

    datasets: list[Dataset]
    blockers: list[str]
    to_generate: list[str]


@dataclass(frozen=True)
class Due:
    """A model that still lacks a complete run on each of `datasets`."""

    solver: str
    pinned: bool
    datasets: list[Dataset]
    forecast: Spend

    @property
    def provider(self) -> str:
        return self.solver.partition(":")[0]


def readiness(workspace: Workspace, history: History) -> Readiness:
    ready = Readiness([], [], [])
    workspace.known_splits(history, workspace.config.publish_splits or (), "publish_splits")
    for name in workspace.known_splits(history, workspace.listed_splits, "splits"):
        state = history.current().get(name)
        if state is None and not workspace.catalog.splits[name].holdout:
            ready.to_generate.append(name)
        elif state is None or state.state not in ("public", "sealed"):
            ready.blockers.append(f"{name} is {state.state if state else 'not generated'}. {NEW_SEASON}")
        else:
            try:
                dataset = workspace.open(state)
                dataset.require_intact()
                ready.datasets.append(dataset)
            except BenchError as error:
                ready.blockers.append(f"{error.place} {error.cause}. {RESTORE if state.sealed else error.remedy}")
    return ready


def finished_run_is_on(history: History, dataset: Dataset, solver: str, config: Config) -> bool:
    run = runs.earlier_run(history, _unsent_job(dataset, solver, config))
    return bool(run and run.end)


def _unsent_job(dataset: Dataset, solver: str, config: Config) -> runs.Job:
    return runs.Job(dataset, choice.model(solver, dataset, config, choice.Options(dry_run=True)))


def candidates(history: History, config: Config) -> list[str]:
    """The pinned models, then the new ones in the order in which they appeared."""
    known, names = providers(config), list(config.pinned_models)
    for solver in history.queued_models:
        provider, _, model = solver.partition(":")
        if provider in known and known[provider].options.wants(model):
            names.append(solver)
    return list(dict.fromkeys(names))


def parked(history: History, config: Config) -> dict[str, str]:
    """With the reasons. A new season gives the pinned models another chance."""
    season = max((state.seq for state in history.current().values() if state.sealed), default=0)
    freed = [name for name in config.pinned_models if history.parked_at.get(name, 0) < season]
    return {name: reason for name, reason in history.parked.items() if name not in freed}


def due(history: History, config: Config, datasets: Sequence[Dataset], solver: str) -> Due:
    left = [dataset for dataset in datasets if not finished_run_is_on(history, dataset, solver, config)]
    forecast = sum((runs.forecast(history, _unsent_job(dataset, solver, config)) for dataset in left), Spend())
    return Due(solver, solver in config.pinned_models, left, forecast)


def queue(history: History, config: Config, ready: Readiness) -> list[Due]:
    set_aside = parked(history, config)
    models = [
        due(history, config, ready.datasets, name) for name in candidates(history, config) if name not in set_aside
    ]
    return [each for each in models if each.datasets or ready.to_generate]


def todays(queued: Sequence[Due], unusable: set[str], most_new: int) -> list[Due]:
    """A model whose provider can't be reached takes nobody's place."""
    usable = [each for each in queued if each.provider not in unusable]
    return [each for each in usable if each.pinned] + [each for each in usable if not each.pinned][:most_new]
