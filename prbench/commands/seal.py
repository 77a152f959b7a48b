"""`commit` and `reveal`: seal the holdouts before any model sees them, and open them when the season ends."""

from __future__ import annotations

import getpass
import os
import shlex
import sys
from argparse import Namespace

from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.commitments import STRONG_SALT_LENGTH, is_weak
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.datasets import KEY, SECRET

SALT_VARIABLE = "PRBENCH_SALT"


def _salt(arguments: Namespace, *, confirm: bool) -> str:
    salt: str | None = arguments.salt if arguments.salt is not None else os.environ.get(SALT_VARIABLE)
    if salt is None and sys.stdin and sys.stdin.isatty():
        try:
            salt = getpass.getpass("Salt (hidden as you type): ")
            if confirm and salt != getpass.getpass("The same again: "):
                raise BenchError("salt", "the two entries differ", "Run the command again.")
        except EOFError:
            salt = None
    if not salt or not salt.strip():
        raise BenchError("--salt", "no salt was given", f"Pass --salt, set {SALT_VARIABLE}, or use a terminal.")
    return salt


def commit(context: Context, arguments: Namespace) -> int:
    with writing(context.workspace.root) as writer:
        if not any(dataset.secret for dataset in writer.history.datasets.values()):
            raise BenchError("commit", "there is no holdout to commit", f"Run `{context.program} generate` first.")
        committed = []
        if lifecycle.uncommitted(writer):
            salt = _salt(arguments, confirm=True)
            if is_weak(salt):
                console.warn(
                    f"this salt is easy to guess. Next time use {STRONG_SALT_LENGTH} or more varied characters."
                )
            committed = lifecycle.commit(writer, context.workspace.catalog, salt)
    sealed = [dataset for dataset in writer.history.current().values() if dataset.state == "sealed"]
    keys = " ".join(f"{dataset.folder}/{KEY}" for dataset in sealed)
    inside = "" if str(context.workspace.root) == "." else f"-C {shlex.quote(str(context.workspace.root))} "
    update = f"COPYFILE_DISABLE=1 tar {inside}-czf - {keys} | base64 | gh secret set HOLDOUT_KEYS_B64"
    lines = [
        f"{'sealed' if dataset in committed else 'already sealed:'} {dataset.id}  key_commitment {dataset.commitment}"
        for dataset in sealed
    ]
    lines += [
        "",
        "Back these up now, outside this folder. Git ignores them, and nothing can rebuild them:",
        "  the salt",
    ]
    lines += [f"  {dataset.folder}/{KEY} and {dataset.folder}/{SECRET}" for dataset in sealed]
    lines += ["", "If a daily job runs this workspace, give it the keys:", f"  {update}"]
    lines.append("Without `gh`, end that line with `base64 | pbcopy` instead, and paste it as the secret's value.")
    rows = [
        {"split": d.record.split, "id": d.id, "key_commitment": d.commitment, "new": d in committed} for d in sealed
    ]
    context.emit({"commitments": rows, "update_command": update}, "\n".join(lines))
    return 0


def reveal(context: Context, arguments: Namespace) -> int:
    with writing(context.workspace.root) as writer:
        history = writer.history
        named = [history.find(name) for name in arguments.split or ()] or history.datasets.values()
        sealed = list({dataset.id: dataset for dataset in named if dataset.sealed}.values())
        if not sealed:
            raise BenchError("reveal", "there is no sealed holdout", "`generate` and `commit` start a new season.")
        revealed = lifecycle.reveal(writer, context.workspace.catalog, _salt(arguments, confirm=False), sealed)
    for dataset in sealed:
        if dataset.reveal is None:
            console.warn(f"{dataset.id} was committed with another salt, and stays sealed.")
        elif not dataset.reveal.with_secret:
            console.warn(f"the secret of {dataset.id} is not here: it can be re-scored, but not generated again.")
    lines = [f"revealed {dataset.id}, now in {dataset.folder}" for dataset in revealed]
    lines.append("Anyone can now re-score them. For a new season, run `generate` and `commit`.")
    context.emit({"revealed": [dataset.id for dataset in revealed]}, "\n".join(lines))
    return 0
