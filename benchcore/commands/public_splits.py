"""A public split that a command names is made from its published seed, if the workspace lacks it."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.base import console
from benchcore.receipts.history import History
from benchcore.receipts.writer import Writer
from benchcore.workspace import lifecycle
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.workspace import Workspace


def missing(history: History, catalog: Catalog, names: Sequence[str]) -> list[str]:
    """The public splits that are missing. Any other unknown name is refused here, before any is generated."""
    absent = []
    for name in dict.fromkeys(names):
        split = None if history.get(name) else catalog.split_named(name)
        if split and not split.holdout:
            absent.append(name)
        else:
            history.find(name)
    return absent


def generate(writer: Writer, workspace: Workspace, names: Sequence[str]) -> None:
    for name in names:
        made = lifecycle.generate(writer, workspace.catalog, lifecycle.DatasetRequest(name))
        console.note(f"Generated {name} from its published seed, in {workspace.root / made.dataset.folder}.")
