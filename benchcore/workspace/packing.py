"""A data set as bytes: the files that a generator's output becomes, and the receipt that binds them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from benchcore.base import codec, files, jsontext
from benchcore.benchmark import Benchmark, Generated
from benchcore.receipts.records import DatasetAdded
from benchcore.rng import Stream
from benchcore.schema import JsonObject, Split
from benchcore.workspace.stored_set import ITEMS, KEY, META, SECRET, Meta

CANARY = "BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387"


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
    content = _content(generated, secret)
    hashes = {path: files.sha256(data) for path, data in content.items()}
    meta = Meta(
        id=f"{split.name}-{files.sha256(jsontext.canonical(hashes))[:12]}",
        benchmark=benchmark.name,
        split=split.name,
        items=len(generated.items),
        generator=benchmark.tiers[split.tier].generator_version,
        canary=CANARY,
        about=about or {},
        files=hashes,
        on_demand=dict(sorted(generated.on_demand.items())),
    )
    content[META] = jsontext.pretty(codec.encode(meta)).encode()
    if secret:
        content[SECRET] = jsontext.lines([secret])
    record = DatasetAdded(
        id=meta.id,
        benchmark=benchmark.name,
        split=split.name,
        tier=split.tier,
        holdout=secret is not None,
        size=len(generated.keys),
        items=meta.items,
        generator=meta.generator,
        seed=None if secret else seed,
        items_sha256=hashes[ITEMS],
        key_sha256=hashes[KEY],
        meta_sha256=files.sha256(content[META]),
        secret_sha256=files.sha256(content[SECRET]) if secret else None,
        level=split.level,
        queries=split.queries,
    )
    return Packed(record, content)


def reissued(packed: Packed) -> Packed:
    """The same items under an id that depends on their budget too, for a workspace that had them with another."""
    record = packed.record
    new_id = f"{record.split}-{files.sha256(jsontext.canonical([record.id, record.queries]))[:12]}"
    meta = packed.files[META].replace(record.id.encode(), new_id.encode())
    return Packed(replace(record, id=new_id, meta_sha256=files.sha256(meta)), {**packed.files, META: meta})


def _content(generated: Generated, secret: str | None) -> dict[str, bytes]:
    def lines(kind: str, rows: Iterable[JsonObject]) -> bytes:
        if secret:  # With a nonce in each row, a holdout's public hashes confirm no guess.
            rows = [{**row, "nonce": Stream(secret, "nonce", kind, row["id"]).hex(16)} for row in rows]
        return jsontext.lines(rows)

    item_rows = [{"id": item.id, "prompt": item.task, "canary": CANARY} for item in generated.items]
    return {
        ITEMS: lines("item", item_rows),
        KEY: lines("key", generated.keys),
        **{path: text.encode() for path, text in sorted(generated.files.items())},
    }
