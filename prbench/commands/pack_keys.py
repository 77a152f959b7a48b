"""`pack-keys`: the sealed holdouts' keys as one line of text, the value of the daily job's secret."""

from __future__ import annotations

import base64
import io
import sys
import tarfile
from argparse import Namespace
from collections.abc import Sequence

from benchcore.base import console, invocation
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState
from benchcore.workspace.stored_set import KEY
from benchcore.workspace.workspace import Workspace

SECRET_NAME = "HOLDOUT_KEYS_B64"
# GitHub's limit for one secret is 48 KB.
MOST_BYTES = 48 * 1024
WARN_FROM_BYTES = MOST_BYTES * 9 // 10
MAKE_IT_SMALLER = "Name only the holdouts that the daily job runs with --split, or generate smaller ones."


def pack_keys(context: Context, arguments: Namespace) -> int:
    if sys.stdout.isatty():
        remedy = f"Send them to the clipboard with `{pack_command(context)} | pbcopy`, or to another program."
        raise BenchError("pack-keys", "the keys are secret, and are never shown on a terminal", remedy)
    holdouts = _chosen_holdouts(context, arguments.split)
    secret = _packed(context.workspace, holdouts)
    size = f"{len(secret):,} bytes, and GitHub allows {MOST_BYTES:,} in a secret"
    if len(secret) > MOST_BYTES:
        raise BenchError(SECRET_NAME, f"the keys take {size}", MAKE_IT_SMALLER)

    splits = [dataset.record.split for dataset in holdouts]
    context.emit({"secret": secret, "bytes": len(secret), "splits": splits}, secret)
    console.note(f"Packed the keys of {', '.join(splits)}. They take {size}.")
    if len(secret) >= WARN_FROM_BYTES:
        console.warn(f"that is near the limit, so next season's keys may not fit. {MAKE_IT_SMALLER}")
    return 0


def pack_command(context: Context) -> str:
    return invocation.command("pack-keys", context.workspace.root)


def update_command(context: Context) -> str:
    """The shell line that sets the secret. In a plain pipe, `gh` would run even if the packing failed."""
    return f'(keys=$({pack_command(context)}) && printf %s "$keys" | gh secret set {SECRET_NAME})'


def _chosen_holdouts(context: Context, names: Sequence[str] | None) -> list[DatasetState]:
    """The named ones, or else every holdout of this season."""
    history = context.workspace.history()
    if names:
        holdouts = [history.find(name) for name in dict.fromkeys(names)]
    else:
        holdouts = [dataset for dataset in history.current().values() if dataset.secret and dataset.in_use]
    if not holdouts:
        raise BenchError("pack-keys", "there is no sealed holdout", "`generate` and `commit` start a new season.")
    for dataset in holdouts:
        if dataset.state == "uncommitted":
            raise BenchError(
                dataset.record.split,
                "is not sealed yet",
                f"Run `{invocation.command('commit', context.workspace.root)}` first.",
            )
        if dataset.state != "sealed":
            raise BenchError(dataset.record.split, f"is {dataset.state}", "Name only sealed holdouts.")
    return holdouts


def _packed(workspace: Workspace, holdouts: Sequence[DatasetState]) -> str:
    """A gzipped tar in base64, which the daily workflow of every release unpacks.

    It is made here because the `tar` of macOS pads its output by up to 10 KB.
    """
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for dataset in holdouts:
            key = workspace.open(dataset).read(KEY, dataset.record.key_sha256)
            entry = tarfile.TarInfo(f"{dataset.folder}/{KEY}")
            entry.size = len(key)
            archive.addfile(entry, io.BytesIO(key))
    return base64.b64encode(packed.getvalue()).decode()
