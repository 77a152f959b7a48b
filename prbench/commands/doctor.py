"""`doctor`: the workspace's state, which keys are set, and the next command to run. It changes nothing."""

from __future__ import annotations

import platform
from argparse import Namespace

from benchcore import __version__
from benchcore.base import console, invocation
from benchcore.cli.context import Context
from benchcore.receipts.history import History
from benchcore.receipts.ledger import read_chain
from benchcore.schema import JsonObject
from benchcore.solvers.models.providers import Provider
from benchcore.workspace.config import CONFIG_FILE
from prbench.autopilot import planning
from prbench.autopilot.discovery import watched
from prbench.commands.advice import next_step


def doctor(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    chain = read_chain(workspace.root)
    parked = planning.parked(chain.history, workspace.config)
    providers = watched(workspace.config)
    step = next_step(workspace, chain)
    command = invocation.command(step.command, workspace.root)

    data = {
        "datasets": _datasets_json(chain.history),
        "keys": {provider.name: bool(provider.key_env) for provider in providers},
        "parked": parked,
        "next": command,
        "why": step.why,
    }
    config_source = CONFIG_FILE if (workspace.root / CONFIG_FILE).exists() else "the defaults"
    lines = [
        f"prbench {__version__} on Python {platform.python_version()}, in {workspace.root.resolve()}",
        f"Config: {config_source}. Ledger: {console.plural(len(chain.leaves), 'receipt')}.",
    ]
    if chain.history.datasets:
        lines += ["Data sets:", _datasets_table(chain.history)]
    lines += ["API keys:", console.table([(provider.name, _key_status(provider)) for provider in providers])]
    lines += [f"Parked: {solver}: {reason}" for solver, reason in parked.items()]
    lines += ["", step.why, f"Next: {command}"]
    context.emit(data, "\n".join(lines))
    return 1 if chain.problems else 0


def _datasets_json(history: History) -> list[JsonObject]:
    return [
        {"split": split, "state": dataset.state, "items": dataset.record.items, "runs": len(history.runs_on(dataset))}
        for split, dataset in history.current().items()
    ]


def _datasets_table(history: History) -> str:
    rows = [
        (split, dataset.state, f"{dataset.record.items} items", f"{len(history.runs_on(dataset))} runs")
        for split, dataset in history.current().items()
    ]
    return console.table(rows)


def _key_status(provider: Provider) -> str:
    if provider.key_env:
        return f"{provider.key_env} is set"
    if provider.needs_key:
        return f"not set: {' or '.join(provider.key_envs)}"
    return "needs no key"
