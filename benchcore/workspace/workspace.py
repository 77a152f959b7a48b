"""A workspace: a folder with its config, its ledger and its data sets, and the benchmarks to read them with."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchcore.base.errors import BenchError, suggest
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ledger import read_chain
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.config import CONFIG_FILE, Config, load_config
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.outputs import checked_output


def checked_root(root: str | os.PathLike[str]) -> Path:
    """The `root` of a public function that only reads.

    Such a function falls back on the published seeds, so a mistyped root would be graded against the wrong key.
    """
    if not Path(root).is_dir():
        remedy = "Name the folder in which you ran `generate`, or leave `root` out to use the published items."
        raise BenchError(f"root={os.fspath(root)!r}", "no such folder", remedy)
    return Path(root)


@dataclass(frozen=True)
class Workspace:
    root: Path
    catalog: Catalog

    @cached_property
    def config(self) -> Config:
        return load_config(self.root)

    @property
    def listed_splits(self) -> tuple[str, ...]:
        """Those that the config asks for, else the catalog's own."""
        return self.catalog.default_splits if self.config.splits is None else self.config.splits

    @property
    def title(self) -> str:
        return self.catalog.title if self.config.site.title is None else self.config.site.title

    def history(self) -> History:
        """For those who only read. A writer has its own."""
        return read_chain(self.root).require_sound().history

    def open(self, state: DatasetState) -> Dataset:
        return Dataset(self.root, state, self.catalog.of(state))

    def known_splits(self, history: History, names: tuple[str, ...], key: str) -> tuple[str, ...]:
        """The names under a key of the config, each once."""
        known = [*self.catalog.splits, *history.current()]
        for name in names:
            if name not in known:
                raise BenchError(f"{CONFIG_FILE}: {key}", f"no split is called {name!r}", suggest(name, known))
        return tuple(dict.fromkeys(names))

    def output_path(self, name: str, *inputs: str) -> Path:
        """A path that the user wants written, unless that would destroy an input or a part of the workspace."""
        return checked_output(self.root, name, inputs)
