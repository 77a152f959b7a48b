"""A recorded data set's files, read back against the ledger, and graded. `datasets.py` adds what a solver needs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import CheckFailed
from benchcore.receipts.history import DatasetState
from benchcore.schema import Grade, JsonObject, Reply, group_of
from benchcore.scoring.grading import grade_reply
from benchcore.scoring.scorer import Scorer

ITEMS = "items.jsonl"
KEY = "key.jsonl"
META = "meta.json"
SECRET = "secret"


@dataclass(frozen=True)
class Meta:
    """`meta.json`. It binds the set's other files, stored or made on demand, and the ledger binds it."""

    id: str
    benchmark: str
    split: str
    items: int
    generator: int
    canary: str
    about: dict[str, str]
    files: dict[str, str]
    on_demand: dict[str, str] = field(default_factory=dict)


def leaves_its_folder(path: str) -> bool:
    return any(part in ("", "..") or ":" in part or "\\" in part for part in path.split("/"))


class StoredSet:
    """Each file is read when first needed, and only if it matches the ledger."""

    def __init__(self, root: Path, state: DatasetState, benchmark: Scorer) -> None:
        self.root = root
        self.state = state
        self.benchmark = benchmark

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

    @cached_property
    def key_rows(self) -> dict[str, JsonObject]:
        return {row["id"]: row for row in self._rows(KEY, self.state.record.key_sha256)}

    @cached_property
    def keys(self) -> dict[str, Any]:
        return {group: self.benchmark.read_key(row) for group, row in self.key_rows.items()}

    def key_for(self, item_id: str) -> Any:
        return self.keys[group_of(item_id)]

    def grade(self, replies: dict[str, Reply]) -> list[Grade]:
        """In the order of the items."""
        answered = [item_id for item_id in self.item_ids if item_id in replies]
        return [grade_reply(self.benchmark, self.key_for(each), each, replies[each]) for each in answered]

    @cached_property
    def item_ids(self) -> list[str]:
        return list(dict.fromkeys(row["id"] for row in self._rows(ITEMS, self.state.record.items_sha256)))
