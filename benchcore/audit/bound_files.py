"""The checks of single files against their receipts, and the list of what has been accounted for."""

from __future__ import annotations

from pathlib import Path

from benchcore.audit.verdict import Verdict
from benchcore.base import files
from benchcore.receipts.ledger import BOUND_FOLDERS, CRLF_REMEDY, LEDGER


class BoundFiles:
    """A workspace's files, as the ledger names them one by one. Whatever it never names is a stray."""

    def __init__(self, root: Path, verdict: Verdict) -> None:
        self._root = root
        self._verdict = verdict
        self._named = {LEDGER}

    def read(self, name: str, *, may_be_absent: bool) -> bytes | None:
        self._named.add(name)
        if (self._root / name).is_file():
            return (self._root / name).read_bytes()
        if not may_be_absent:
            self._verdict.fail(name, "the ledger records this file, and it is missing")
        return None

    def matches(self, name: str, sha256: str, *, may_be_absent: bool = False) -> bool:
        data = self.read(name, may_be_absent=may_be_absent)
        if data is None:
            return False
        if files.sha256(data) == sha256:
            return True
        was_converted = files.sha256(data.replace(b"\r\n", b"\n")) == sha256
        self._verdict.fail(name, CRLF_REMEDY if was_converted else "differs from the file that the ledger records")
        return False

    def excuse(self, folder: str) -> None:
        """Its list of files is damaged, which is reported. Calling them all strays would bury that."""
        self._named.update(f"{folder}/{name}" for name in files.walk(self._root / folder))

    def report_strays(self) -> None:
        for folder in BOUND_FOLDERS:
            for name in files.walk(self._root / folder):
                if f"{folder}/{name}" not in self._named:
                    self._verdict.fail(f"{folder}/{name}", "no receipt refers to this file; move it elsewhere")
