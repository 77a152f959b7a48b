"""`commit` and `reveal`: seal the holdouts before any model sees them, and open them when the season ends."""

from __future__ import annotations

import getpass
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from benchcore.base import console, invocation
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.cli.context import Context
from benchcore.receipts.commitments import STRONG_SALT_LENGTH, is_weak
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.results import journal_files
from benchcore.receipts.writer import Writer, writing
from benchcore.running import corrections
from benchcore.schema import JsonObject
from benchcore.workspace import lifecycle
from benchcore.workspace.stored_set import KEY, SECRET
from benchcore.workspace.workspace import Workspace
from prbench.commands.pack_keys import pack_command, update_command

SALT_VARIABLE = "PRBENCH_SALT"
NOTHING_TO_SEAL = "every holdout is sealed already, so no salt was used now. Keep the salt that they were sealed with."


def commit(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    with writing(workspace.root) as writer:
        if not any(dataset.secret for dataset in writer.history.datasets.values()):
            raise BenchError(
                "commit",
                "there is no holdout to commit",
                f"Run `{invocation.command('generate', context.workspace.root)}` first.",
            )
        newly_sealed = []
        if lifecycle.uncommitted(writer):
            salt = _salt(arguments.salt, confirm=True)
            if is_weak(salt):
                advice = f"Next time use {STRONG_SALT_LENGTH} or more varied characters of your own."
                console.warn(f"this salt is easy to guess. {advice}")
            newly_sealed = lifecycle.commit(writer, workspace.catalog, salt)
        else:
            console.warn(NOTHING_TO_SEAL)

    sealed = [dataset for dataset in writer.history.current().values() if dataset.state == "sealed"]
    commitments = [_commitment_json(dataset, is_new=dataset in newly_sealed) for dataset in sealed]
    lines = [_commitment_text(dataset, is_new=dataset in newly_sealed) for dataset in sealed]
    lines += _safekeeping_lines(context, sealed)
    context.emit({"commitments": commitments, "update_command": update_command(context)}, "\n".join(lines))
    return 0


def _commitment_json(dataset: DatasetState, *, is_new: bool) -> JsonObject:
    return {"split": dataset.record.split, "id": dataset.id, "key_commitment": dataset.commitment, "new": is_new}


def _commitment_text(dataset: DatasetState, *, is_new: bool) -> str:
    status = "sealed" if is_new else "already sealed:"
    return f"{status} {dataset.id}  key_commitment {dataset.commitment}"


def _safekeeping_lines(context: Context, sealed: Sequence[DatasetState]) -> list[str]:
    return [
        "",
        "Back these up now, outside this folder. Nothing can rebuild them, and they are never sent to GitHub:",
        "  the salt",
        *(f"  {dataset.folder}/{KEY} and {dataset.folder}/{SECRET}" for dataset in sealed),
        "",
        "Only if you have set up the daily job on GitHub: it needs these answer keys, as the secret HOLDOUT_KEYS_B64.",
        f"  `{pack_command(context)} | pbcopy` copies the value, for you to paste there.",
        "  Or set it with GitHub's program gh:",
        f"  {update_command(context)}",
    ]


def reveal(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    # Looked for first, since opening the writer already finishes a part of that work.
    half_done = _half_revealed(workspace)
    with writing(workspace.root) as writer:
        sealed = _sealed_among(writer.history, arguments.split)
        if not sealed and not half_done:
            raise BenchError("reveal", "there is no sealed holdout", "`generate` and `commit` start a new season.")
        revealed = list(half_done)
        if not arguments.abandon_runs:
            _require_no_unfinished_run(writer, sealed)
        if sealed:
            salt = _salt(arguments.salt, confirm=False)
            revealed += lifecycle.reveal(writer, workspace.catalog, salt, sealed)
        corrections.record_exact_totals(writer, workspace.catalog)
    for dataset in sealed:
        if dataset.reveal is None:
            console.warn(f"{dataset.id} was committed with another salt, and stays sealed.")
        elif not dataset.reveal.with_secret:
            console.warn(f"the secret of {dataset.id} is not here: it can be re-scored, but not generated again.")
    lines = [f"revealed {dataset.id}, now in {dataset.folder}" for dataset in revealed]
    lines.append("Anyone can now re-score them.")
    lines.append("`leaderboard` updates the site. For a new season, run `generate` and `commit`.")
    context.emit({"revealed": [dataset.id for dataset in revealed]}, "\n".join(lines))
    return 0


def _require_no_unfinished_run(writer: Writer, sealed: Sequence[DatasetState]) -> None:
    """One that ends after the reveal is never ranked, so what was paid for it would be lost."""
    stranded = [
        f"run {run.number}, {run.label} on {dataset.record.split}, has {len(run.answers)} of {run.size} answers"
        for dataset in sealed
        for run in writer.history.runs_on(dataset)
        if not (run.end or run.retraction or run.is_held or run.start.kind == "baseline")
        and (any(each.answers for each in run.group) or journal_files(writer.root, run))
    ]
    if stranded:
        remedy = "Nothing changed. Finish each with the command that began it, or add --abandon-runs."
        raise CheckFailed("reveal", f"a run that ends afterwards can't be ranked, and {'; '.join(stranded)}", remedy)


def _half_revealed(workspace: Workspace) -> list[DatasetState]:
    """The sets that a killed `reveal` had recorded, but not moved or given their exact totals."""
    history = workspace.history()

    def is_half_done(dataset: DatasetState) -> bool:
        folder = workspace.root / dataset.folder
        is_in_place = folder.is_dir() and not (folder / ".gitignore").exists()
        return not is_in_place or any(map(corrections.awaits_exact_totals, history.runs_on(dataset)))

    return [dataset for dataset in history.datasets.values() if dataset.reveal and is_half_done(dataset)]


def _sealed_among(history: History, names: Sequence[str] | None) -> list[DatasetState]:
    """The sealed ones of the named data sets, each once; or of all data sets, if none is named."""
    chosen = [history.find(name) for name in names] if names else list(history.datasets.values())
    sealed_by_id = {dataset.id: dataset for dataset in chosen if dataset.sealed}
    return list(sealed_by_id.values())


def _salt(from_flag: str | None, *, confirm: bool) -> str:
    """From the flag, else from the environment, else from the terminal."""
    salt = from_flag
    if salt is None:
        salt = os.environ.get(SALT_VARIABLE)
    if salt is None:
        salt = _ask_for_salt(confirm=confirm)
    if salt is None or not salt.strip():
        raise BenchError("--salt", "no salt was given", f"Pass --salt, set {SALT_VARIABLE}, or use a terminal.")
    return salt


def _ask_for_salt(*, confirm: bool) -> str | None:
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    try:
        salt = getpass.getpass("Salt (hidden as you type): ")
        if confirm and salt != getpass.getpass("The same again: "):
            raise BenchError("salt", "the two entries differ", "Run the command again.")
    except EOFError:
        return None
    return salt
