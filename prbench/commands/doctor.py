"""`doctor`: the workspace's state, which keys are set, and the next command to run. It changes nothing."""

from __future__ import annotations

import platform
import shlex
from argparse import Namespace

from benchcore import __version__
from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.checkpoint import checkpoint_of, read_checkpoint
from benchcore.receipts.ledger import Chain, read_chain
from benchcore.running import corrections
from benchcore.workspace.config import CONFIG_FILE
from prbench.autopilot import planning
from prbench.autopilot.discovery import watched
from prbench.site.build import SITE


def doctor(context: Context, arguments: Namespace) -> int:
    chain = read_chain(context.workspace.root)
    history = chain.history
    parked = planning.parked(history, context.workspace.config)
    keys = {provider.name: (provider.key_env, provider) for provider in watched(context.workspace.config)}
    datasets = [
        {"split": split, "state": state.state, "items": state.record.items, "runs": len(history.runs_on(state))}
        for split, state in history.current().items()
    ]
    command, why = _next_step(context, chain)
    if str(context.workspace.root) != ".":
        command += f" --root {shlex.quote(str(context.workspace.root))}"
    command = f"{context.program} {command}"
    rows = [(str(d["split"]), str(d["state"]), f"{d['items']} items", f"{d['runs']} runs") for d in datasets]
    settings = [
        (
            name,
            f"{variable} is set"
            if variable
            else f"not set: {' or '.join(p.key_envs)}"
            if p.needs_key
            else "needs no key",
        )
        for name, (variable, p) in keys.items()
    ]
    source = CONFIG_FILE if (context.workspace.root / CONFIG_FILE).exists() else "the defaults"
    lines = [
        f"prbench {__version__} on Python {platform.python_version()}, in {context.workspace.root.resolve()}",
        f"Config: {source}. Ledger: {console.plural(len(chain.leaves), 'receipt')}.",
        *(["Data sets:", console.table(rows)] if rows else []),
        "API keys:",
        console.table(settings),
        *(f"Parked: {solver}: {reason}" for solver, reason in parked.items()),
        "",
        why,
        f"Next: {command}",
    ]
    data = {"datasets": datasets, "keys": {name: bool(variable) for name, (variable, _) in keys.items()}}
    context.emit({**data, "parked": parked, "next": command, "why": why}, "\n".join(lines))
    return 1 if chain.problems else 0


def _next_step(context: Context, chain: Chain) -> tuple[str, str]:
    history, config = chain.history, context.workspace.config
    if chain.problems:
        return "verify", "The ledger is damaged. Restore it from git or a backup."
    if not history.datasets:
        return "generate", "There is no data set here yet. To look around first, run `demo`."
    ready = planning.readiness(context.workspace, history)
    if any(state.state == "uncommitted" for state in history.datasets.values()):
        return "commit", "A holdout is not sealed yet."
    listed = [history.current().get(name) for name in context.workspace.listed_splits]
    if any(state is None or not state.in_use for state in listed):
        return "generate", "A listed split is missing, or its season has ended. New here? See START-HERE.md."
    if ready.blockers:
        return "verify", f"{ready.blockers[0]}\nAn auditor's bundle never has a sealed set, and needs none."
    if corrections.outdated(history, context.workspace.catalog):
        return "rescore", "Some runs were graded by an older scorer."
    usable = {provider.name for provider in watched(config) if not provider.lacks_key}
    if usable and usable.isdisjoint(history.known_models):
        return "auto --bootstrap", "No provider's models are marked as seen yet."
    due = planning.queue(history, config, ready)
    if runnable := [each.solver for each in due if each.provider in usable]:
        return "auto --dry-run", f"{runnable[0]} is due. This shows the cost, and `auto` runs it."
    keyless = f"{due[0].solver} is due, and its API key is not set: set it, or pin other models.\n" if due else ""
    if not history.runs:
        return (
            f"run --solver rules --split {next(iter(history.current()))}",
            f"{keyless}Nothing has run yet. A baseline needs no key.",
        )
    if not _site_is_current(context, chain):
        return "leaderboard", f"{keyless}The site is missing or behind."
    return "verify", f"{keyless}The site is up to date: {context.workspace.root / SITE / 'index.html'}."


def _site_is_current(context: Context, chain: Chain) -> bool:
    try:
        return read_checkpoint(context.workspace.root / SITE / "checkpoint.txt") == checkpoint_of(chain)
    except (BenchError, OSError):
        return False
