"""A recorded data set with its items, their documents and their files, as a solver gets them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError, CheckFailed, suggest
from benchcore.receipts.history import DatasetState
from benchcore.schema import Item, group_of
from benchcore.workspace.exercise import Exercise
from benchcore.workspace.made_files import MadeFiles, OnDemand
from benchcore.workspace.stored_set import ITEMS, SECRET, StoredSet

if TYPE_CHECKING:
    from benchcore.benchmark import Benchmark

_DOCUMENTS = "sandbox/"


def _by_group(hashes: Mapping[str, str], folder: str = "") -> dict[str, dict[str, str]]:
    """Of the paths `<group>/<folder><name>`, the hash of each name."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for path, sha256 in sorted(hashes.items()):
        group, _, inner = path.partition("/")
        if inner.startswith(folder):
            groups[group][inner.removeprefix(folder)] = sha256
    return groups


class Dataset(StoredSet):
    benchmark: Benchmark

    def __init__(self, root: Path, state: DatasetState, benchmark: Benchmark) -> None:
        super().__init__(root, state, benchmark)
        self._made_files = MadeFiles(self._make_files)

    @property
    def queries(self) -> int | None:
        """A model's budget for each item. A set that records none has that of its benchmark's tools, if any."""
        toolkit = self.benchmark.toolkit
        return (self.state.record.queries or toolkit.queries) if toolkit else None

    @property
    def seed(self) -> str | None:
        """None for imported records, and for a holdout whose secret is not here."""
        record = self.state.record
        place = f"{self.state.folder}/{SECRET}"
        if record.secret_sha256 and (self.root / place).is_file():
            return str(jsontext.parse_stored(self.read(SECRET, record.secret_sha256), place))
        return record.seed

    @cached_property
    def items(self) -> dict[str, Item]:
        documents = {
            group: {name: self.read(f"{group}/{_DOCUMENTS}{name}", sha).decode() for name, sha in hashes.items()}
            for group, hashes in _by_group(self.meta.files, _DOCUMENTS).items()
        }
        large = {
            group: OnDemand(hashes, partial(self._made_files.read, group))
            for group, hashes in _by_group(self.meta.on_demand).items()
        }
        items = {}
        for row in self._rows(ITEMS, self.state.record.items_sha256):
            group = group_of(row["id"])
            task = str(row.get("prompt", ""))
            items[row["id"]] = Item(row["id"], task, documents.get(group, {}), large.get(group, {}))
        return items

    def _make_files(self, group: str) -> dict[str, bytes]:
        made = {name: text.encode() for name, text in self.benchmark.make_files(self.keys[group]).items()}
        hashes = {name: files.sha256(data) for name, data in made.items()}
        if hashes != _by_group(self.meta.on_demand)[group]:
            cause = f"the files of {group} don't come out as the ledger records them"
            raise CheckFailed(self.state.folder, cause, "Use an unaltered copy of prbench.")
        return made

    def require_intact(self) -> None:
        """Raise now, and not halfway through some work, if a file is missing or altered."""
        if not (self.items and self.keys):
            raise CheckFailed(self.state.folder, "holds no items", "Generate the set again.")

    def exercises(self) -> list[Exercise]:
        tier = self.state.record.tier
        rows = self.key_rows
        return [
            Exercise(self.benchmark, tier, item, rows[group_of(item.id)], self.queries) for item in self.items.values()
        ]

    def item(self, name: str) -> Item:
        """By its id, the end of its id, or its position from 1."""
        for position, item in enumerate(self.items.values(), 1):
            if name.lstrip("0") == str(position):
                return item
        for item in self.items.values():
            if item.id == name or item.id.lower().endswith("/" + name.lower()):
                return item
        raise BenchError(name, f"no such item in {self.state.record.split}", suggest(name, self.items))
