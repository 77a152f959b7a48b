"""What a bundle holds of the records, chosen by allow-list, and how it is zipped. For `bundle` and for the site."""

from __future__ import annotations

import stat
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from benchcore.receipts.history import History
from benchcore.receipts.ledger import LEDGER
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.stored_set import META, SECRET

TOP_FOLDER = "prbench"
# Every entry has the same date, system and mode, so that the zip is the same bytes wherever it is made.
ENTRY_DATE = (2026, 1, 1, 0, 0, 0)
UNIX_SYSTEM = 3
# A zip keeps the Unix mode in the upper 16 bits of an entry's attributes.
PLAIN_FILE_ATTRIBUTES = (stat.S_IFREG | 0o644) << 16


@dataclass(frozen=True)
class Member:
    """A file, or its first `lines`: a run that is under way may have added more since they were verified."""

    path: Path
    lines: int | None = None

    def read(self) -> bytes:
        if self.lines is None:
            return self.path.read_bytes()
        with self.path.open("rb") as file:
            return b"".join(islice(file, self.lines))


def whole_files(paths: Mapping[str, Path]) -> dict[str, Member]:
    return {name: Member(path) for name, path in paths.items()}


def records(root: Path, history: History, receipts: int, datasets: Mapping[str, Dataset]) -> dict[str, Member]:
    """By name in the bundle: the ledger's first `receipts`, and what they bind of every set that is not secret.

    `datasets` are by id. They say where the files lie now, as a set may have moved since `history`.
    """
    members = {LEDGER: Member(root / LEDGER, receipts)}
    for state in history.datasets.values():
        if state.secret:
            continue
        dataset = datasets[state.id]
        names = (META, SECRET, *dataset.meta.files)
        paths = {f"{state.folder}/{name}": root / dataset.state.folder / name for name in names}
        for run in history.runs_on(state):
            for scored in run.scores:
                paths[run.grades_file(scored.scorer)] = root / run.grades_file(scored.scorer)
            if run.answers:
                members[run.replies_file] = Member(root / run.replies_file, len(run.answers))
        members.update({name: Member(path) for name, path in paths.items() if path.is_file()})
    return members


def write_zip(members: Mapping[str, Member], target: IO[bytes]) -> None:
    """Nothing is compressed, as the compressed bytes differ between builds of zlib."""
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(members):
            entry = zipfile.ZipInfo(f"{TOP_FOLDER}/{name}", ENTRY_DATE)
            entry.create_system = UNIX_SYSTEM
            entry.external_attr = PLAIN_FILE_ATTRIBUTES
            archive.writestr(entry, members[name].read())
