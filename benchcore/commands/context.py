"""What every command is handed, and the one place where errors become messages."""

from __future__ import annotations

import errno
import importlib
import os
from argparse import Namespace
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchcore import console, files, jsontext
from benchcore.catalog import Catalog
from benchcore.errors import BenchError, suggest

if TYPE_CHECKING:  # Imported where they are used, as scoring one file needs no workspace and should start at once.
    from benchcore.config import Config
    from benchcore.datasets import Dataset
    from benchcore.receipts.history import DatasetState, History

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
        from benchcore.config import load_config

        return load_config(self.root)

    def history(self) -> History:
        """For commands that only read."""
        from benchcore.receipts.ledger import read_chain

        return read_chain(self.root).require_sound().history

    def open(self, state: DatasetState) -> Dataset:
        from benchcore.datasets import Dataset

        return Dataset(self.root, state, self.catalog.of(state))

    def known_splits(self, history: History, names: tuple[str, ...], key: str) -> tuple[str, ...]:
        """The names under a key of the config, each once."""
        known = {**self.catalog.splits, **history.current()}
        for name in names:
            if name not in known:
                raise BenchError(f"bench.config.json: {key}", f"no split is called {name!r}", suggest(name, known))
        return tuple(dict.fromkeys(names))

    def output_path(self, name: str, *inputs: str) -> Path:
        """A path that the user wants written, unless that would destroy an input or upset `verify`."""
        path = Path(os.path.expanduser(name))
        real = path.resolve()
        if any(real == Path(each).resolve() for each in inputs):
            raise BenchError(name, "is this command's input too", "Name another file for the output.")
        bound = [(self.root / folder).resolve() for folder in files.BOUND_FOLDERS]
        if (bound[-1] / "ledger.jsonl").exists() and any(folder in (real, *real.parents) for folder in bound):
            raise BenchError(name, "lies among the files that the ledger binds", "Name a place outside them.")
        return path

    def emit(self, data: object, text: str) -> None:
        console.say(jsontext.pretty(data).rstrip() if self.as_json else text)


def _load(reference: str) -> Any:
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(module), name)


def call(handler: str, catalog: str, program: str, arguments: Namespace) -> int:
    try:
        context = Context(Path(os.path.expanduser(arguments.root)), _load(catalog), program, arguments.format == "json")
        if not context.root.is_dir() and not arguments.makes_root:
            raise BenchError(f"--root {arguments.root}", "no such folder", "Check the path, or start with `generate`.")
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
