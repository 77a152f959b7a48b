"""The only code that appends to a ledger, and that mends what a crash left behind."""

from __future__ import annotations

import contextlib
import os
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Callable

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts import ledger_copies, records
from benchcore.receipts.history import DatasetState, History, RunState, run_folder
from benchcore.receipts.ledger import LEDGER, read_chain
from benchcore.receipts.lock import LOCK_FILE, locked
from benchcore.receipts.results import have_their_receipts, journal_file, journal_files, parse_reply_row, reply_row
from benchcore.schema import Reply

# A workspace outside our repository needs the same protection from git.
_GIT_FILES = {
    ".gitattributes": "* -text\n",
    ".gitignore": f"{LOCK_FILE}\n{ledger_copies.GIT_PATTERN}\n/site/\n._*\n/unrecorded/\n/holdout-keys*\n",
}


class Writer:
    """Holds the lock. Get one from `writing`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.chain = read_chain(root).require_sound()

    @property
    def history(self) -> History:
        return self.chain.history

    def append(self, *new: records.Record) -> int:
        """Store the records in one synced write, and give the `seq` of the last."""
        if not self.chain.leaves:
            origin = f"prbench/{os.urandom(8).hex()}"
            new = (records.Genesis(records.FORMAT, origin, records.RANKING_RULE), *new)
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        lines = [self.chain.extend(record, now) for record in new]
        files.append(self.root / LEDGER, b"".join(lines))
        ledger_copies.catch_up(self.root)
        return len(self.chain.leaves) - 1

    def store_replies(
        self, run: RunState, replies: Sequence[tuple[str, Reply]], meanwhile: Callable[[], None] | None = None
    ) -> None:
        """Replies reach the disk before their receipts, so a crash in between loses nothing.

        `meanwhile` is called once they would outlive this process, before the wait for the drive.
        """
        rows = [(item, reply_row(item, reply, with_nonce=run.dataset.record.holdout)) for item, reply in replies]
        files.append(self.root / run.replies_file, b"".join(row + b"\n" for _, row in rows), before_sync=meanwhile)
        receipts = zip(rows, (reply.adopted for _, reply in replies))
        self.append(
            *(records.Answered(run.number, item, files.sha256(row), adopted) for (item, row), adopted in receipts)
        )
        self._remove_journals(run, [item for item, _ in rows])

    def require_writable(self, run: RunState | None) -> None:
        """Raise before a call is paid for, if its reply could not be stored."""
        folder = self.root / run_folder(run.number) if run else self.root / "results"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            for path in folder.glob("*.jsonl"):
                path.open("ab").close()
        except OSError as error:
            remedy = "Make it a folder that you may write to. No call was made."
            raise BenchError(folder, f"replies can't be stored here ({error.strerror})", remedy) from None

    def _remove_journals(self, run: RunState, answered: Iterable[str]) -> None:
        journals = set(journal_files(self.root, run))
        if journals:
            for path in journals.intersection(journal_file(self.root, run, item) for item in answered):
                path.unlink()

    def archive(self, dataset: DatasetState) -> None:
        """Move a revealed or retired set to where the ledger now says it is."""
        target = self.root / dataset.folder
        for source in (self.root / "data" / dataset.record.split, self.root / "data" / "retired" / dataset.id):
            if not target.exists() and _holds(source, dataset):
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
        if dataset.reveal:
            (target / ".gitignore").unlink(missing_ok=True)

    def recover(self) -> None:
        if self.chain.torn_bytes:
            self._recover_ledger()
        for run in list(self.history.runs.values()):
            if not run.end and not run.retraction and (self.root / run.replies_file).is_file():
                self._recover_replies(run)
            if run.start.kind == "model":
                self._remove_journals(run, run.answers)
        for dataset in self.history.datasets.values():
            if not dataset.in_use:
                self.archive(dataset)

    def _recover_ledger(self) -> None:
        torn = (self.root / LEDGER).read_bytes()[-self.chain.torn_bytes :]
        if _is_whole(torn):
            files.append(self.root / LEDGER, b"\n")
            self.chain = read_chain(self.root).require_sound()
        else:
            self._cut(LEDGER, len(torn))
            self.chain.torn_bytes = 0

    def _cut(self, name: str, size: int) -> None:
        path = self.root / name
        os.truncate(path, path.stat().st_size - size)
        self.append(records.Recovered(name, size))
        console.note(f"{name}: cut off what an interrupted write had left.")

    def _recover_replies(self, run: RunState) -> None:
        """Give receipts to the replies that lack one."""
        path = self.root / run.replies_file
        last_line = path.read_bytes().rpartition(b"\n")[2]
        if _is_whole(last_line):
            files.append(path, b"\n")
        *rows, junk = path.read_bytes().split(b"\n")
        if not have_their_receipts(rows[: len(run.answers)], run):
            return  # No crash does this. `verify` reports it, and the evidence stays as it is.
        for row in rows[len(run.answers) :]:
            item = _item_of(row)
            if item is None or item in run.answers:
                junk = b"\n".join([*rows[len(run.answers) :], junk])
                files.append(self.root / "unrecorded" / f"run-{run.number}-replies.jsonl", junk)
                break
            self.append(records.Answered(run.number, item, files.sha256(row), adopted=True))
        if junk:
            self._cut(run.replies_file, len(junk))


def _holds(folder: Path, dataset: DatasetState) -> bool:
    meta = folder / "meta.json"
    return meta.is_file() and files.sha256(meta.read_bytes()) == dataset.record.meta_sha256


def _is_whole(line: bytes) -> bool:
    """True for a line that lacks only its line feed."""
    try:
        return isinstance(jsontext.parse_stored(line, ""), dict)
    except BenchError:
        return False


def _item_of(row: bytes) -> str | None:
    try:
        return parse_reply_row(row, "", 0)[0]
    except BenchError:
        return None


def keep_copies(root: Path) -> None:
    """Refresh the kept copies of a sound ledger and its config, out of git's sight. The caller holds the lock."""
    for name, content in _GIT_FILES.items():
        if not (root / name).exists():
            files.replace(root / name, content)
    ledger_copies.refresh(root)


@contextlib.contextmanager
def writing(root: Path) -> Iterator[Writer]:
    ledger_copies.require_no_swap(root)
    with locked(root):
        writer = Writer(root)
        keep_copies(root)
        try:
            writer.recover()
            yield writer
        finally:
            ledger_copies.catch_up(root)  # An interruption can fall between a receipt and its copy.
