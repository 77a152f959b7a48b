"""The export to a folder: a text file for each item. A group of items gets a folder, with its large files too."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError, CheckFailed, excerpt
from benchcore.schema import Item, group_of
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.packing import CANARY
from benchcore.workspace.stored_set import leaves_its_folder

PROMPTS = "prompts.jsonl"


@dataclass(frozen=True)
class FolderExport:
    dataset: Dataset
    target: Path

    def require_free(self) -> None:
        """Exporting the same set again is fine, and leaves alone whatever a solver has added."""
        hashes = {name: files.sha256(data) for name, data in self._prompts()}
        for name, sha256 in {**hashes, **self.dataset.meta.on_demand}.items():
            path = self.target / name
            is_ours = path.is_file() and files.sha256(path.read_bytes()) == sha256
            if os.path.lexists(path) and not is_ours:
                raise BenchError(path, "is not part of this export", "Name a new or empty folder.")
            for folder in (self.target, path.parent):
                if os.path.lexists(folder) and not folder.is_dir():
                    raise BenchError(folder, "is not a folder", "Name a new or empty folder.")

    def write(self) -> None:
        """Each file arrives whole, so an export that was interrupted can be run again."""
        items_by_group = {group_of(item.id): item for item in self.dataset.items.values()}
        for group, item in items_by_group.items():
            for name in item.files:
                if not (self.target / group / name).exists():
                    files.replace(self.target / group / name, item.files[name])
        for name, data in self._prompts():
            files.replace(self.target / name, data)

    def _prompts(self) -> Iterator[tuple[str, bytes]]:
        rows = []
        for item in self.dataset.items.values():
            yield _prompt_file(item), item.prompt.encode("utf-8", "replace")
            folder = _prompt_file(item).rpartition("/")[0] or "."
            rows.append({"id": item.id, "prompt": item.prompt, "canary": CANARY, "folder": folder})
        yield PROMPTS, jsontext.lines(rows)


def _prompt_file(item: Item) -> str:
    if leaves_its_folder(item.id):
        raise CheckFailed(excerpt(item.id), "this item's id leads out of the folder", "Generate the set again.")
    return f"{item.id}/prompt.txt" if item.files and "/" not in item.id else f"{item.id}.txt"
