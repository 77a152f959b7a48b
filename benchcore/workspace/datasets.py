"""A data set's files: how they are made from a seed, and read back against the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError, CheckFailed, suggest
from benchcore.receipts.history import DatasetState
from benchcore.receipts.records import DatasetAdded
from benchcore.rng import Stream
from benchcore.schema import Benchmark, Generated, Grade, Item, JsonObject, Reply, Split, group_of
from benchcore.scoring.grading import grade_reply

ITEMS, KEY, META, SECRET = "items.jsonl", "key.jsonl", "meta.json", "secret"
CANARY = "BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387"
_READABLE = "sandbox/"


@dataclass(frozen=True)
class Meta:
    """`meta.json`. It binds the set's other files, and the ledger binds it."""

    id: str
    benchmark: str
    split: str
    items: int
    generator: int
    canary: str
    about: dict[str, str]
    files: dict[str, str]


@dataclass(frozen=True)
class Packed:
    """A data set as bytes by relative path, with the receipt that describes them."""

    record: DatasetAdded
    files: dict[str, bytes]


def build(benchmark: Benchmark, split: Split, seed: str, size: int) -> Packed:
    # A holdout's ids differ by season, so answers to an old one can't be taken for the new.
    prefix = f"{split.name}-{Stream(seed, split.name, 'tag').hex(2)}" if split.holdout else split.name
    return pack(benchmark, split, benchmark.generate(split, seed, prefix, size), seed)


def pack(
    benchmark: Benchmark, split: Split, generated: Generated, seed: str | None, about: dict[str, str] | None = None
) -> Packed:
    """`seed` is None for records that were imported."""
    secret = seed if split.holdout else None

    def salted(kind: str, row: JsonObject) -> JsonObject:
        return {**row, "nonce": Stream(secret, "nonce", kind, row["id"]).hex(16)} if secret else row

    item_rows = ({"id": item.id, "prompt": item.task, "canary": CANARY} for item in generated.items)
    content = {
        ITEMS: files.json_lines(salted("item", row) for row in item_rows),
        KEY: files.json_lines(salted("key", row) for row in generated.keys),
        **{path: text.encode() for path, text in sorted(generated.files.items())},
    }
    hashes = {path: files.sha256(data) for path, data in content.items()}
    dataset_id = f"{split.name}-{files.sha256(jsontext.canonical(hashes))[:12]}"
    count, generator = len(generated.items), benchmark.tiers[split.tier].generator_version
    meta = Meta(dataset_id, benchmark.name, split.name, count, generator, CANARY, about or {}, hashes)
    content[META] = jsontext.pretty(codec.encode(meta)).encode()
    if secret:
        content[SECRET] = jsontext.canonical(secret) + b"\n"
    record = DatasetAdded(
        id=dataset_id,
        benchmark=benchmark.name,
        split=split.name,
        tier=split.tier,
        holdout=secret is not None,
        size=len(generated.keys),
        items=count,
        generator=generator,
        seed=None if secret else seed,
        items_sha256=hashes[ITEMS],
        key_sha256=hashes[KEY],
        meta_sha256=files.sha256(content[META]),
        secret_sha256=files.sha256(content[SECRET]) if secret else None,
    )
    return Packed(record, content)


def readable_documents(paths: dict[str, str]) -> dict[str, dict[str, str]]:
    """By group, the files that a solver may read, keyed by their path inside the sandbox."""
    documents: dict[str, dict[str, str]] = defaultdict(dict)
    for path, content in sorted(paths.items()):
        group, _, inner = path.partition("/")
        if inner.startswith(_READABLE):
            documents[group][inner[len(_READABLE) :]] = content
    return documents


class Dataset:
    """A recorded data set. Each file is read when first needed, and only if it matches the ledger."""

    def __init__(self, root: Path, state: DatasetState, benchmark: Benchmark) -> None:
        self.root, self.state, self.benchmark = root, state, benchmark

    def read(self, name: str, sha256: str | None) -> bytes:
        place = f"{self.state.folder}/{name}"
        remedy = (
            "A bundle never has it; the operator has a backup."
            if self.state.secret
            else "Restore it from git or a backup."
        )
        if not (self.root / place).is_file():
            raise CheckFailed(place, "is absent", remedy)
        data = (self.root / place).read_bytes()
        if files.sha256(data) != sha256:
            raise CheckFailed(place, f"is not the file that the ledger records for {self.state.id}", remedy)
        return data

    def _rows(self, name: str, sha256: str) -> Iterator[JsonObject]:
        place = f"{self.state.folder}/{name}"
        for number, line in enumerate(self.read(name, sha256).split(b"\n")[:-1], 1):
            row = jsontext.parse(line.decode("latin-1"), place, number)
            if not isinstance(row, dict) or not isinstance(row.get("id"), str):
                raise CheckFailed(f"{place}:{number}", "a row without an id", "Generate the set again.")
            yield row

    @cached_property
    def meta(self) -> Meta:
        place = f"{self.state.folder}/{META}"
        text = self.read(META, self.state.record.meta_sha256).decode("latin-1")
        meta = codec.decode(Meta, jsontext.parse(text, place), place)
        if any(part in ("", "..") or ":" in part or "\\" in part for path in meta.files for part in path.split("/")):
            raise CheckFailed(place, "names a file outside its folder", "Generate the set again.")
        return meta

    @cached_property
    def items(self) -> dict[str, Item]:
        documents = {
            group: {name: self.read(f"{group}/{_READABLE}{name}", sha).decode() for name, sha in hashes.items()}
            for group, hashes in readable_documents(self.meta.files).items()
        }
        return {
            row["id"]: Item(row["id"], str(row.get("prompt", "")), documents.get(group_of(row["id"]), {}))
            for row in self._rows(ITEMS, self.state.record.items_sha256)
        }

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

    def item(self, name: str) -> Item:
        """By its id, the end of its id, or its position from 1."""
        ids = list(self.items)
        if name.isascii() and name.isdigit() and len(name) < 10 and 0 < int(name) <= len(ids):
            return self.items[ids[int(name) - 1]]
        for item_id in ids:
            if item_id == name or item_id.lower().endswith("/" + name.lower()):
                return self.items[item_id]
        raise BenchError(name, f"no such item in {self.state.record.split}", suggest(name, ids))

    def grade(self, replies: dict[str, Reply]) -> list[Grade]:
        """In the order of the items."""
        keys, benchmark = self.keys, self.benchmark
        return [grade_reply(benchmark, keys[group_of(i)], i, replies[i]) for i in self.items if i in replies]
