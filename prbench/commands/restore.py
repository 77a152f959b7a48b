"""`restore`: put back the ledger and the config that an unzipped release replaced."""

from __future__ import annotations

import os
import shutil
import tempfile
from argparse import Namespace
from pathlib import Path

from benchcore.base import console, files
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.cli.context import Context
from benchcore.receipts import ledger_copies
from benchcore.receipts.history import History
from benchcore.receipts.ledger import LEDGER, read_chain
from benchcore.receipts.lock import locked
from benchcore.receipts.writer import keep_copies
from benchcore.workspace import strays
from benchcore.workspace.config import CONFIG_FILE
from benchcore.workspace.workspace import Workspace
from prbench.commands.verify import verify

NO_SECOND_COPY = (
    "Only the ledger and the config have kept copies. If `verify` names a file in data/ or results/ above, "
    "the unzip may have overwritten it, and it must come from git or a backup."
)


def restore(context: Context, arguments: Namespace) -> int:
    root = context.workspace.root
    if not (root / ledger_copies.KEPT_LEDGER).is_file():
        remedy = "Take the ledger and the config from git or a backup; docs/upgrading.md says how."
        raise BenchError(root / ledger_copies.KEPT_LEDGER, "no copy has been kept here", remedy)
    with locked(root):
        was_replaced = ledger_copies.can_restore(root)
        if not was_replaced:
            console.note("The ledger was not replaced, so nothing changed.")
        elif arguments.accept:
            read_chain(root).require_sound()
            ledger_copies.let_go(root)
            keep_copies(root)
        else:
            _put_back(context.workspace)

    status = verify(context, Namespace(checkpoint=None, signers=None, strict=False, reproduce=False))
    if status and was_replaced and not arguments.accept:
        console.note(NO_SECOND_COPY)
    return status


def _put_back(workspace: Workspace) -> None:
    """The ledger comes last, so that a `restore` that is killed is still wanted, and finishes on the next try."""
    root = workspace.root
    ledger = (root / ledger_copies.KEPT_LEDGER).read_bytes()
    unknown = strays.unknown_files(workspace, _history_of(ledger))
    (root / "unrecorded").mkdir(exist_ok=True)
    aside = Path(tempfile.mkdtemp(prefix="before-restore-", dir=root / "unrecorded"))

    for name in unknown:
        os.renames(root / name, aside / name)
    if (root / CONFIG_FILE).exists():
        (root / CONFIG_FILE).rename(aside / CONFIG_FILE)
    if (root / ledger_copies.KEPT_CONFIG).exists():
        files.replace(root / CONFIG_FILE, (root / ledger_copies.KEPT_CONFIG).read_bytes())
    if (root / LEDGER).exists():
        shutil.copy(root / LEDGER, aside)
    files.replace(root / LEDGER, ledger)

    console.note("Restored the ledger and the config, as they were at the last command that wrote here.")
    console.note(f"What they replace is in {aside}, with {console.plural(len(unknown), 'file')} that had no receipt.")


def _history_of(ledger: bytes) -> History:
    with tempfile.TemporaryDirectory() as scratch:
        files.append(Path(scratch, LEDGER), ledger, durable=False)
        chain = read_chain(Path(scratch))
    if chain.problems:
        first = chain.problems[0]
        remedy = "Nothing changed. Take the ledger from git or a backup."
        raise CheckFailed(f"{ledger_copies.KEPT_LEDGER}:{first.line}", first.cause, remedy)
    return chain.history
