"""A data set's life: generated, then for a holdout sealed and revealed."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import console, files
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.receipts import records as r
from benchcore.receipts.commitments import commitment_for, opening_for
from benchcore.receipts.history import DatasetState
from benchcore.receipts.results import load_replies
from benchcore.receipts.writer import Writer, writing
from benchcore.rng import Stream
from benchcore.workspace import datasets
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.datasets import KEY, SECRET, Dataset, Packed

LOST_SALT = "Use the one that `commit` was given. If it is lost, `generate --replace --split NAME` starts anew."


@dataclass(frozen=True)
class DatasetRequest:
    """What `generate` is asked for. None leaves the split's own default."""

    split: str
    size: int | None = None
    seed: str | None = None
    replace: bool = False


@dataclass(frozen=True)
class Installed:
    dataset: DatasetState
    kept: bool


def generate(writer: Writer, catalog: Catalog, order: DatasetRequest) -> Installed:
    """Make the split's data set unless the ledger has one in use."""
    benchmark, split = catalog.recipe(order.split)
    existing = writer.history.current().get(split.name)
    if existing and existing.in_use and not order.replace:
        return Installed(existing, kept=True)
    if split.fixed:
        order = DatasetRequest(split.name)
    seed = order.seed or split.seed or secrets.token_hex(32)
    if split.holdout and order.seed:  # Revealing one holdout's secret must not give away another's.
        seed = Stream(order.seed, "secret", split.name).hex(32)
    return install(writer, datasets.build(benchmark, split, seed, order.size or split.size))


def install(writer: Writer, packed: Packed) -> Installed:
    """Write a set and record it. One that holds its place is retired, never overwritten."""
    record = packed.record
    existing = writer.history.current().get(record.split)
    in_use = existing if existing and existing.in_use else None
    if in_use and in_use.id == record.id:
        return Installed(in_use, kept=True)
    spent = [
        old
        for old in writer.history.datasets.values()
        if old.reveal and old.record.secret_sha256 == record.secret_sha256
    ]
    if earlier := writer.history.datasets.get(record.id) or next(iter(spent), None):
        raise BenchError(record.split, f"these are the items of {earlier.id}, now {earlier.state}", "Use a new seed.")
    draft = writer.root / "data" / f"._{record.split}"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        if record.holdout:
            files.append(draft / ".gitignore", f"/{KEY}\n/{SECRET}\n".encode())
        for name, data in packed.files.items():
            private = record.holdout and name in (KEY, SECRET)
            files.append(draft / name, data, private=private, durable="/" not in name)
        if in_use:
            writer.append(r.Retired(in_use.id))
            writer.archive(in_use)
            console.note(f"Retired {in_use.id} to {in_use.folder}. Its runs stay verifiable.")
        folder = draft.with_name(record.split)
        if folder.exists():
            console.warn(f"data/{record.split} has no receipt; moved it to {files.set_aside(writer.root, folder)}.")
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    files.sync_folder(draft.parent)
    writer.append(record)
    return Installed(writer.history.datasets[record.id], kept=False)


def uncommitted(writer: Writer) -> list[DatasetState]:
    return [dataset for dataset in writer.history.datasets.values() if dataset.state == "uncommitted"]


def commit(writer: Writer, catalog: Catalog, salt: str) -> list[DatasetState]:
    """Seal every uncommitted holdout."""
    waiting = uncommitted(writer)
    for state in waiting:
        Dataset(writer.root, state, catalog.of(state)).read(KEY, state.record.key_sha256)
    if waiting:
        writer.append(*(r.Committed(s.id, commitment_for(opening_for(salt, s.record), s.record)) for s in waiting))
    return waiting


def reveal(writer: Writer, catalog: Catalog, salt: str, sealed: Sequence[DatasetState]) -> list[DatasetState]:
    """Open those of the sealed sets that the salt fits. Nothing changes unless all their files are whole."""
    records = []
    for state in sealed:
        opening = opening_for(salt, state.record)
        if commitment_for(opening, state.record) == state.commitment:
            dataset = Dataset(writer.root, state, catalog.of(state))
            _ = dataset.items, dataset.keys, [load_replies(writer.root, run) for run in writer.history.runs_on(state)]
            with_secret = (writer.root / state.folder / SECRET).is_file()
            if with_secret:
                dataset.read(SECRET, state.record.secret_sha256)
            records.append(r.Revealed(state.id, opening, with_secret))
    if not records:
        raise CheckFailed("salt", "it opens no commitment, so nothing changed", LOST_SALT)
    writer.append(*records)
    revealed = [writer.history.datasets[record.dataset] for record in records]
    for state in revealed:
        writer.archive(state)
    return revealed


def require_committed(dataset: Dataset) -> None:
    if dataset.state.secret and not dataset.state.sealed:
        remedy = "Run `python3 -m prbench commit` first."
        raise BenchError(dataset.state.record.split, "this holdout is not committed, so it can't be used", remedy)


def record_export(dataset: Dataset, *, allowed: bool) -> None:
    """Call before prompts leave the workspace. A sealed set's may only leave on purpose, and on record."""
    require_committed(dataset)
    if dataset.state.sealed:
        if not allowed:
            remedy = "If you mean to hand its prompts out, add --sealed. The ledger will say so."
            raise BenchError(dataset.state.record.split, "this holdout is sealed", remedy)
        with writing(dataset.root) as writer:
            writer.append(r.Exported(dataset.state.id))
