"""A data set's life: generated, then for a holdout sealed and revealed."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchcore.base import console, files, invocation
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.receipts import records
from benchcore.receipts.commitments import commitment_for, opening_for
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.results import load_replies
from benchcore.receipts.writer import Writer, writing
from benchcore.rng import Stream
from benchcore.schema import Split
from benchcore.workspace import packing
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.packing import Packed
from benchcore.workspace.stored_set import KEY, SECRET

SECRET_BYTES = 32


@dataclass(frozen=True)
class DatasetRequest:
    """What `generate` is asked for. None leaves the split's own default."""

    split: str
    size: int | None = None
    seed: str | None = None
    replace: bool = False
    level: int | None = None
    queries: int | None = None


@dataclass(frozen=True)
class Installed:
    """A split's data set. It is `kept` where the workspace had it already."""

    dataset: DatasetState
    kept: bool


def generate(writer: Writer, catalog: Catalog, request: DatasetRequest) -> Installed:
    """Make the split's data set unless the ledger has one in use."""
    benchmark, split = catalog.recipe(request.split)
    existing = writer.history.current().get(split.name)
    if existing and existing.in_use and not request.replace:
        return Installed(existing, kept=True)
    if split.fixed:
        request = DatasetRequest(split.name)
    if request.level is not None:
        split = replace(split, level=request.level)
    if request.queries is not None:
        split = replace(split, queries=request.queries)
    packed = packing.build(benchmark, split, _seed(split, request.seed), request.size or split.size)
    same_items = writer.history.datasets.get(packed.record.id)
    # A holdout's items never get a second budget, which could be chosen after seeing results.
    if same_items and same_items.record.queries != split.queries and not split.holdout:
        packed = packing.reissued(packed)
    return install(writer, packed)


def _seed(split: Split, given: str | None) -> str:
    if split.seed is not None:
        return given or split.seed
    if given:  # Revealing one holdout's secret must not give away another's.
        return Stream(given, "secret", split.name).hex(SECRET_BYTES)
    return secrets.token_hex(SECRET_BYTES)


def install(writer: Writer, packed: Packed) -> Installed:
    """Write a set and record it. One that holds its place is retired, never overwritten."""
    record = packed.record
    existing = writer.history.current().get(record.split)
    in_use = existing if existing and existing.in_use else None
    if in_use and in_use.id == record.id:
        return Installed(in_use, kept=True)
    _require_new(writer.history, record)
    folder = writer.root / "data" / record.split
    draft = folder.with_name(f"._{record.split}")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        _write(draft, packed)
        if in_use:
            writer.append(records.Retired(in_use.id))
            writer.archive(in_use)
            console.note(f"Retired {in_use.id} to {in_use.folder}. Its runs stay verifiable.")
        if folder.exists():
            console.warn(f"data/{record.split} has no receipt; moved it to {files.set_aside(writer.root, folder)}.")
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    files.sync_folder(folder.parent)
    writer.append(record)
    return Installed(writer.history.datasets[record.id], kept=False)


def _require_new(history: History, record: records.DatasetAdded) -> None:
    for old in history.datasets.values():
        if old.id == record.id or old.shares_its_secret_with(record):
            raise BenchError(record.split, f"these are the items of {old.id}, now {old.state}", "Use a new seed.")


def _write(folder: Path, packed: Packed) -> None:
    is_holdout = packed.record.holdout
    if is_holdout:
        files.append(folder / ".gitignore", f"/{KEY}\n/{SECRET}\n".encode())
    for name, data in packed.files.items():
        # A group's documents are hundreds of small files. Waiting for the drive on each would take too long.
        is_document = "/" in name
        files.append(folder / name, data, private=is_holdout and name in (KEY, SECRET), durable=not is_document)


def uncommitted(writer: Writer) -> list[DatasetState]:
    return [dataset for dataset in writer.history.datasets.values() if dataset.state == "uncommitted"]


def commit(writer: Writer, catalog: Catalog, salt: str) -> list[DatasetState]:
    """Seal every uncommitted holdout."""
    waiting = uncommitted(writer)
    for state in waiting:
        Dataset(writer.root, state, catalog.of(state)).read(KEY, state.record.key_sha256)
    commitments = [
        records.Committed(state.id, commitment_for(opening_for(salt, state.record), state.record)) for state in waiting
    ]
    if commitments:
        writer.append(*commitments)
    return waiting


def reveal(writer: Writer, catalog: Catalog, salt: str, sealed: Sequence[DatasetState]) -> list[DatasetState]:
    """Open those of the sealed sets that the salt fits. Nothing changes unless all their files are whole."""
    reveals = []
    for state in sealed:
        opening = opening_for(salt, state.record)
        if commitment_for(opening, state.record) == state.commitment:
            dataset = Dataset(writer.root, state, catalog.of(state))
            dataset.require_intact()
            for run in writer.history.runs_on(state):
                load_replies(writer.root, run)
            reveals.append(records.Revealed(state.id, opening, with_secret=dataset.seed is not None))
    if not reveals:
        raise CheckFailed("salt", "this is the wrong salt: it opens no commitment, so nothing changed", _lost(sealed))
    writer.append(*reveals)
    revealed = [writer.history.datasets[record.dataset] for record in reveals]
    for state in revealed:
        writer.archive(state)
    return revealed


def _lost(sealed: Sequence[DatasetState]) -> str:
    splits = " ".join(f"--split {state.record.split}" for state in sealed)
    return (
        'Use the one that `commit` was given when it printed "sealed". If that is lost for good, '
        f"`generate --replace {splits}` makes new holdouts, and the old ones can never be revealed."
    )


def require_committed(dataset: Dataset) -> None:
    if dataset.state.secret and not dataset.state.sealed:
        remedy = f"Run `{invocation.program()} commit` first."
        raise BenchError(dataset.state.record.split, "this holdout is not committed, so it can't be used", remedy)


def record_export(dataset: Dataset, *, allowed: bool) -> None:
    """Call before prompts leave the workspace. A sealed set's may only leave on purpose, and on record."""
    require_committed(dataset)
    if dataset.state.sealed:
        if not allowed:
            remedy = "If you mean to hand its prompts out, add --sealed. The ledger will say so."
            raise BenchError(dataset.state.record.split, "this holdout is sealed", remedy)
        with writing(dataset.root) as writer:
            writer.append(records.Exported(dataset.state.id))
