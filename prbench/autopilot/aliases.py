"""Which names in a provider's listing are one model, so that it is paid for once.

A *snapshot* has a date or a serial number at the end of its name, and never changes. An *alias* is the same name
without that ending, and stands for one snapshot at a time.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.receipts.history import History, RunState
from benchcore.solvers.models.providers import Provider
from benchcore.workspace.config import Config

_YEAR = r"20\d\d"
_MONTH = r"(?:0[1-9]|1[0-2])"
_DAY = r"(?:0[1-9]|[12]\d|3[01])"
# As in -2025-08-07, -20251001, -05-20, -0613, -09-2025 and -001.
_SNAPSHOT_ENDING = re.compile(rf"[-@](?:(?:{_YEAR}-?)?{_MONTH}-?{_DAY}|{_MONTH}-{_YEAR}|00\d)$")
# Anthropic's claude-opus-4-0 stands for claude-opus-4-20250514.
_ALIAS_ENDING = re.compile(r"-(?:latest|0)$")


def duplicates(history: History, config: Config, provider: Provider, new: Sequence[str]) -> dict[str, str]:
    """The new and waiting models that need no run, each with the other name of the same model."""
    pinned = _models_of(provider, config.pinned_models)
    queued = _models_of(provider, [solver for solver in history.queued_models if solver not in history.parked])
    waiting = [model for model in (*queued, *new) if provider.options.wants(model) and model not in pinned]
    runs = _runs_by_model(history, provider)
    known = history.known_models.get(provider.name, set())
    names = _Names(earlier={*known, *pinned, *runs}, new=set(new), runs=runs)

    finished = [model for model in runs if names.has_finished(model) and model not in waiting]
    bought_as = {snapshot: model for model in (*finished, *pinned) for snapshot in names.snapshots_behind(model)}
    found = {}
    # Of two names, the one that has been started on is kept. Otherwise the snapshot is, as its meaning can't change.
    for model in sorted(waiting, key=lambda model: (model not in runs, not _is_snapshot(model))):
        snapshots = names.snapshots_behind(model)
        other_names = [bought_as[snapshot] for snapshot in snapshots if snapshot in bought_as]
        if model in new:
            # A new name for a model of the back catalogue is no release.
            other_names += [snapshot for snapshot in snapshots if snapshot in known and snapshot not in waiting]
        if other_names:
            found[model] = other_names[0]
        else:
            bought_as.update(dict.fromkeys(snapshots, model))
    return found


@dataclass(frozen=True)
class _Names:
    """One provider's models: those known before today's listing, those that it adds, and the runs of each."""

    earlier: set[str]
    new: set[str]
    runs: dict[str, list[RunState]]

    def has_finished(self, model: str) -> bool:
        return any(run.end for run in self.runs.get(model, []))

    def snapshots_behind(self, model: str) -> list[str]:
        """What a run under this name has measured, or would measure. An alias without a snapshot is itself."""
        if _is_snapshot(model):
            return [model]
        served = {name for run in self.runs.get(model, []) if run.end for name in run.end.usage.served_models}
        named_by_server = sorted(name for name in served if _is_snapshot_of(name, model))
        if named_by_server:
            return named_by_server
        snapshots = [name for name in self.earlier | self.new if _is_snapshot_of(name, model)]
        if not snapshots:
            return [model]
        # An alias moves on to each new snapshot, but a finished run stays what it was.
        oldest_first = sorted(snapshots, key=lambda name: (name in self.new, name))
        return [oldest_first[0] if self.has_finished(model) else oldest_first[-1]]


def _models_of(provider: Provider, solvers: Sequence[str]) -> list[str]:
    prefix = f"{provider.name}:"
    return [solver.removeprefix(prefix) for solver in solvers if solver.startswith(prefix)]


def _runs_by_model(history: History, provider: Provider) -> dict[str, list[RunState]]:
    """A trial with `--limit` and a retracted run can never rank, so they take no other name's place."""
    runs: dict[str, list[RunState]] = {}
    for run in history.runs.values():
        can_rank = run.start.limit is None and not run.retraction
        if run.start.kind == "model" and run.answers and can_rank:
            for model in _models_of(provider, [run.start.solver]):
                runs.setdefault(model, []).append(run)
    return runs


def _is_snapshot(model: str) -> bool:
    return bool(_SNAPSHOT_ENDING.search(model))


def _is_snapshot_of(model: str, alias: str) -> bool:
    return _is_snapshot(model) and _SNAPSHOT_ENDING.sub("", model) in (alias, _ALIAS_ENDING.sub("", alias))
