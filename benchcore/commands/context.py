"""What every command is handed, and the one place where errors become messages."""

from __future__ import annotations

import errno
import importlib
from argparse import Namespace
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchcore import console, jsontext
from benchcore.catalog import Catalog
from benchcore.config import Config, load_config
from benchcore.datasets import Dataset
from benchcore.errors import BenchError
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ledger import read_chain

_REMEDIES = {
    errno.ENOSPC: "Free some space and run the command again; what was stored is safe.",
    errno.ENOENT: "Check the path.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EACCES: "Work in a folder that you may write to, or name one with --root.",
    errno.EROFS: "Work in a folder that you may write to, or name one with --root.",
}


@dataclass(frozen=True)
class Context:
    root: Path
    catalog: Catalog
    program: str = "python3 -m prbench"
    as_json: bool = False

    @cached_property
    def config(self) -> Config:
        return load_config(self.root)

    def history(self) -> History:
        """For commands that only read."""
        return read_chain(self.root).require_sound().history

    def open(self, state: DatasetState) -> Dataset:
        return Dataset(self.root, state, self.catalog.of(state))

    def emit(self, data: object, text: str) -> None:
        console.say(jsontext.pretty(data).rstrip() if self.as_json else text)


def _load(reference: str) -> Any:
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(module), name)


def call(handler: str, catalog: str, program: str, arguments: Namespace) -> int:
    try:
        context = Context(Path(arguments.root).expanduser(), _load(catalog), program, arguments.format == "json")
        status: int = _load(handler)(context, arguments)
    except BenchError as error:
        console.note(f"error: {error}", "red")
        return error.exit_status
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Mend that and run the command again.")
        console.note(f"error: {error.filename or arguments.root}: {error.strerror or error}. {remedy}", "red")
        return 2
    except KeyboardInterrupt:
        console.note("Interrupted. Run the same command again to go on.")
        return 1
    return status
