"""A recorded data set, read back against the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError, CheckFailed, suggest
from benchcore.receipts.history import DatasetState
from benchcore.schema import Benchmark, Grade, Item, JsonObject, Reply, group_of
from benchcore.scoring.grading import grade_reply
from benchcore.workspace.made_files import MadeFiles, OnDemand
from benchcore.workspace.packing import ITEMS, KEY, META, SECRET, Meta

_DOCUMENTS = "sandbox/"


def _by_group(hashes: Mapping[str, str], folder: str = "") -> dict[str, dict[str, str]]:
    """Of the paths `<group>/<folder><name>`, the hash of each name."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for path, sha256 in sorted(hashes.items()):
        group, _, inner = path.partition("/")
        if inner.startswith(folder):
            groups[group][inner.removeprefix(folder)] = sha256
    return groups


def leaves_its_folder(path: str) -> bool:
    return any(part in ("", "..") or ":" in part or "\\" in part for part in path.split("/"))


class Dataset:
    """A recorded data set. Each file is read when first needed, and only if it matches the ledger."""

    def __init__(self, root: Path, state: DatasetState, benchmark: Benchmark) -> None:
        self.root = root
        self.state = state
        self.benchmark = benchmark
        self._made_files = MadeFiles(self._make_files)

    @property
    def queries(self) -> int | None:
        """A model's budget for each item. A set that records none has that of its benchmark's tools, if any."""
        toolkit = self.benchmark.toolkit
        return (self.state.record.queries or toolkit.queries) if toolkit else None

    def read(self, name: str, sha256: str | None) -> bytes:
        place = f"{self.state.folder}/{name}"
        remedy = "Restore it from git or a backup."
        if self.state.secret:
            remedy = "A bundle never has it; the operator has a backup."
        if not (self.root / place).is_file():
            raise CheckFailed(place, "is absent", remedy)
        data = (self.root / place).read_bytes()
        if files.sha256(data) != sha256:
            raise CheckFailed(place, f"is not the file that the ledger records for {self.state.id}", remedy)
        return data

    def _rows(self, name: str, sha256: str) -> Iterator[JsonObject]:
        place = f"{self.state.folder}/{name}"
        for number, line in enumerate(self.read(name, sha256).splitlines(), 1):
            row = jsontext.parse_stored(line, place, number)
            if not isinstance(row, dict) or not isinstance(row.get("id"), str):
                raise CheckFailed(f"{place}:{number}", "a row without an id", "Generate the set again.")
            yield row

    @cached_property
    def meta(self) -> Meta:
        place = f"{self.state.folder}/{META}"
        fields = jsontext.parse_stored(self.read(META, self.state.record.meta_sha256), place)
        meta = codec.decode(Meta, fields, place)
        if any(map(leaves_its_folder, [*meta.files, *meta.on_demand])):
            raise CheckFailed(place, "names a file outside its folder", "Generate the set again.")
        return meta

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

    @cached_property
    def key_rows(self) -> dict[str, JsonObject]:
        return {row["id"]: row for row in self._rows(KEY, self.state.record.key_sha256)}

    @cached_property
    def keys(self) -> dict[str, Any]:
        return {group: self.benchmark.read_key(row) for group, row in self.key_rows.items()}

    def require_intact(self) -> None:
        """Raise now, and not halfway through some work, if a file is missing or altered."""
        if not (self.items and self.keys):
            raise CheckFailed(self.state.folder, "holds no items", "Generate the set again.")

    def key_for(self, item_id: str) -> Any:
        return self.keys[group_of(item_id)]

    def item(self, name: str) -> Item:
        """By its id, the end of its id, or its position from 1."""
        for position, item in enumerate(self.items.values(), 1):
            if name.lstrip("0") == str(position):
                return item
        for item in self.items.values():
            if item.id == name or item.id.lower().endswith("/" + name.lower()):
                return item
        raise BenchError(name, f"no such item in {self.state.record.split}", suggest(name, self.items))

    def grade(self, replies: dict[str, Reply]) -> list[Grade]:
        """In the order of the items."""
        answered = [item_id for item_id in self.items if item_id in replies]
        return [grade_reply(self.benchmark, self.key_for(each), each, replies[each]) for each in answered]
