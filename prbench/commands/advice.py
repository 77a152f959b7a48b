"""What `doctor` advises: the one command that a workspace needs next, and why."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.base.errors import BenchError
from benchcore.receipts import ledger_copies
from benchcore.receipts.checkpoint import checkpoint_of, read_checkpoint
from benchcore.receipts.history import History
from benchcore.receipts.ledger import LEDGER, Chain
from benchcore.running import corrections
from benchcore.workspace import strays
from benchcore.workspace.config import CONFIG_FILE
from benchcore.workspace.workspace import Workspace
from prbench.autopilot import planning
from prbench.autopilot.discovery import watched
from prbench.autopilot.planning import Readiness
from prbench.site.build import SITE

SHOWN_FOLDERS = 3


@dataclass(frozen=True)
class Advice:
    command: str
    why: str


def next_step(workspace: Workspace, chain: Chain) -> Advice:
    """The steps are tried in the order in which an operator takes them."""
    history = chain.history
    if chain.problems:
        return Advice("verify", "The ledger is damaged. Restore it from git or a backup.")
    unknown = strays.unknown_sets_and_runs(workspace.root, history)
    if unknown:
        return _find_the_ledger(workspace, unknown)
    if not history.datasets:
        return Advice("generate", "There is no data set here yet. To look around first, run `demo`.")
    ready = planning.readiness(workspace, history)
    repair = _repair(workspace, history, ready)
    if repair:
        return repair

    usable_providers = {provider.name for provider in watched(workspace.config) if not provider.lacks_key}
    if usable_providers and usable_providers.isdisjoint(history.known_models):
        return Advice("auto --bootstrap", "No provider's models are marked as seen yet.")
    queue = planning.queue(history, workspace.config, ready)
    for model in queue:
        if model.provider in usable_providers:
            return Advice("auto --dry-run", f"{model.solver} is due. This shows the cost, and `auto` runs it.")

    step = _step_without_a_model(workspace, chain)
    if queue:
        warning = f"{queue[0].solver} is due, and its API key is not set: set it, or pin other models."
        return Advice(step.command, f"{warning}\n{step.why}")
    return step


def _find_the_ledger(workspace: Workspace, unknown: list[str]) -> Advice:
    """Release 1.0.0 kept no copy of the ledger, so these folders may be the only sign that it was replaced."""
    finding = (
        f"The ledger doesn't know some data sets or runs here, such as {', '.join(unknown[:SHOWN_FOLDERS])}.\n"
        "It may have been replaced or removed, as when a release is unzipped over this folder."
    )
    if ledger_copies.can_restore(workspace.root):
        return Advice("restore", f"{finding}\nA copy of it was kept.")
    remedy = (
        f"Get {LEDGER} and {CONFIG_FILE} back from git or a backup; docs/upgrading.md says how.\n"
        "If the ledger is the right one, move the files that `verify` lists out of data/ and results/."
    )
    return Advice("verify", f"{finding}\n{remedy}")


def _repair(workspace: Workspace, history: History, ready: Readiness) -> Advice | None:
    """What the data sets and the older runs need before any model is run."""
    if any(dataset.state == "uncommitted" for dataset in history.datasets.values()):
        return Advice("commit", "A holdout is not sealed yet.")
    current = history.current()
    if missing := [split for split in workspace.listed_splits if split not in current]:
        why = f"There is no data set yet for {', '.join(missing)}."
        if not any(dataset.sealed for dataset in current.values()):
            why += "\nTo start a leaderboard of your own, follow steps 2 and 3 of START-HERE.md first."
        return Advice("generate", why)
    if ended := [split for split in workspace.listed_splits if not current[split].in_use]:
        return Advice("generate", _after_a_season(history, ended))
    if ready.blockers:
        return Advice("verify", f"{ready.blockers[0]}\nAn auditor's bundle never has a sealed set, and needs none.")
    if corrections.outdated(history, workspace.catalog):
        return Advice("rescore", "Some runs were graded by an older scorer.")
    return None


def _after_a_season(history: History, ended: list[str]) -> str:
    why = f"The season has ended for {', '.join(ended)}."
    if all(run.start.kind == "baseline" for run in history.runs.values()):
        why += "\nOnly baselines ran here, as in our sample results. Step 3 of START-HERE.md moves those away first."
    return why


def _step_without_a_model(workspace: Workspace, chain: Chain) -> Advice:
    if not chain.history.runs:
        first_split = next(iter(chain.history.current()))
        return Advice(f"run --solver rules --split {first_split}", "Nothing has run yet. A baseline needs no key.")
    if not _site_is_current(workspace, chain):
        return Advice("leaderboard", "The site is missing or behind.")
    return Advice("verify", f"The site is up to date: {workspace.root / SITE / 'index.html'}.")


def _site_is_current(workspace: Workspace, chain: Chain) -> bool:
    try:
        return read_checkpoint(workspace.root / SITE / "checkpoint.txt") == checkpoint_of(chain)
    except (BenchError, OSError):
        return False
