"""The only code that appends to a ledger, and that mends what a crash left behind."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Callable

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts import records as r
from benchcore.receipts.history import DatasetState, RunState
from benchcore.receipts.ledger import LEDGER, read_chain
from benchcore.receipts.lock import LOCK_FILE, locked
from benchcore.receipts.results import parse_row, reply_row
from benchcore.schema import Reply

# A workspace outside our repository needs the same protection from git.
_GIT_FILES = {".gitattributes": "* -text\n", ".gitignore": f"{LOCK_FILE}\n/site/\n._*\n/unrecorded/\n/holdout-keys*\n"}


class Writer:
    """Holds the lock. Get one from `writing`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.chain = read_chain(root).require_sound()
        self.history = self.chain.history

    def append(self, *records: r.Record) -> int:
        """Store the records in one synced write, and give the `seq` of the last."""
        if not self.chain.leaves:
            records = (r.Genesis(r.FORMAT, f"prbench/{os.urandom(8).hex()}", r.RANKING_RULE), *records)
            for name, content in _GIT_FILES.items():
                if not (self.root / name).exists():
                    files.replace(self.root / name, content)
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        files.append(self.root / LEDGER, b"".join([self.chain.extend(record, now) for record in records]))
        return len(self.chain.leaves) - 1

    def store_replies(
        self, run: RunState, replies: Sequence[tuple[str, Reply]], meanwhile: Callable[[], None] | None = None
    ) -> None:
        """Replies reach the disk before their receipts, so a crash in between loses nothing.

        `meanwhile` is called once they would outlive this process, before the wait for the drive.
        """
        rows = [(item, reply_row(item, reply, with_nonce=run.dataset.record.holdout)) for item, reply in replies]
        files.append(self.root / run.replies_file, b"".join(row + b"\n" for _, row in rows), before_sync=meanwhile)
        self.append(*(r.Answered(run.number, item, files.sha256(row)) for item, row in rows))

    def archive(self, dataset: DatasetState) -> None:
        """Move a revealed or retired set to where the ledger now says it is."""
        target = self.root / dataset.folder
        for source in (self.root / "data" / dataset.record.split, self.root / "data" / "retired" / dataset.id):
            meta = source / "meta.json"
            if not target.exists() and meta.is_file() and files.sha256(meta.read_bytes()) == dataset.record.meta_sha256:
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
        if dataset.reveal:
            (target / ".gitignore").unlink(missing_ok=True)

    def recover(self) -> None:
        if self.chain.torn_bytes:
            if _is_whole((self.root / LEDGER).read_bytes()[-self.chain.torn_bytes :]):
                files.append(self.root / LEDGER, b"\n")
                self.chain = read_chain(self.root).require_sound()
                self.history = self.chain.history
            else:
                self._cut(LEDGER, self.chain.torn_bytes)
                self.chain.torn_bytes = 0
        for run in list(self.history.runs.values()):
            if not run.end and not run.retraction and (self.root / run.replies_file).is_file():
                self._recover_replies(run)
        for dataset in self.history.datasets.values():
            if not dataset.in_use:
                self.archive(dataset)

    def _cut(self, name: str, size: int) -> None:
        path = self.root / name
        os.truncate(path, path.stat().st_size - size)
        self.append(r.Recovered(name, size))
        console.note(f"{name}: cut off what an interrupted write had left.")

    def _recover_replies(self, run: RunState) -> None:
        """Give receipts to the replies that lack one."""
        path = self.root / run.replies_file
        if _is_whole(path.read_bytes().rpartition(b"\n")[2]):
            files.append(path, b"\n")
        *rows, fragment = path.read_bytes().split(b"\n")
        if [files.sha256(row) for row in rows[: len(run.answers)]] != list(run.answers.values()):
            return  # No crash does this. `verify` reports it, and the evidence stays as it is.
        for row in rows[len(run.answers) :]:
            item = _item_of(row)
            if item is None or item in run.answers:
                fragment = b"\n".join([*rows[len(run.answers) :], fragment])
                files.append(self.root / "unrecorded" / f"run-{run.number}-replies.jsonl", fragment)
                break
            self.append(r.Answered(run.number, item, files.sha256(row)))
        if fragment:
            self._cut(run.replies_file, len(fragment))


def _is_whole(line: bytes) -> bool:
    """True for a line that lacks only its line feed."""
    try:
        return isinstance(jsontext.parse(line.decode("latin-1"), ""), dict)
    except BenchError:
        return False


def _item_of(row: bytes) -> str | None:
    try:
        return parse_row(row, "", 0)[0]
    except BenchError:
        return None


@contextlib.contextmanager
def writing(root: Path) -> Iterator[Writer]:
    with locked(root):
        writer = Writer(root)
        writer.recover()
        yield writer
