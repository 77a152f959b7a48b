"""The hash chain: a line writer and its checker.

A line is canonical ASCII JSON with `seq` and `prev`, hashed as stored: leaf = SHA-256(0x00, line).
tests/independent_checker.py checks the same format from its description alone.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path

from benchcore.base import codec, jsontext
from benchcore.base.errors import BenchError, CheckFailed, excerpt
from benchcore.base.files import MIB
from benchcore.receipts import records
from benchcore.receipts.history import History, OutOfOrder
from benchcore.schema import JsonObject

LEDGER = "receipts/ledger.jsonl"
# Every file in these folders of a workspace has a receipt.
BOUND_FOLDERS = ("data", "results", "receipts")
MAX_LINE_BYTES = 4 * MIB
MAX_FAULTS = 1_000
NO_LINE = bytes(32)
CRLF_REMEDY = "its line endings were changed to CRLF; check out again with `* -text` in .gitattributes"
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a workspace."""

    file: str
    cause: str
    line: int | None = None
    item: str | None = None

    @property
    def place(self) -> str:
        line = f":{self.line}" if self.line else ""
        item = f" (item {self.item})" if self.item else ""
        return f"{self.file}{line}{item}"

    def to_json(self) -> JsonObject:
        return {"file": self.file, "cause": self.cause, "line": self.line, "item": self.item}


@dataclass
class Chain:
    """A ledger as read: its leaves, what it says, and what is wrong with it. `torn_bytes` lack their line feed."""

    leaves: list[bytes] = field(default_factory=list)
    history: History = field(default_factory=History)
    problems: list[Problem] = field(default_factory=list)
    torn_bytes: int = 0

    @property
    def head(self) -> bytes:
        return self.leaves[-1] if self.leaves else NO_LINE

    def extend(self, record: records.Record, time: str) -> bytes:
        """Take in one record, and give the line to store."""
        seq = len(self.leaves)
        self.history.apply(record, seq, time)
        envelope = {"type": records.TYPE_NAMES[type(record)], "seq": seq, "prev": self.head.hex(), "time": time}
        line = jsontext.canonical({**codec.encode(record), **envelope})
        self.leaves.append(leaf_hash(line))
        return line + b"\n"

    def require_sound(self) -> Chain:
        if self.problems:
            first = self.problems[0]
            raise CheckFailed(first.place, first.cause, "Restore the ledger from git or a backup; `verify` lists all.")
        return self


def leaf_hash(line: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + line).digest()


def ledger_size(root: Path) -> int:
    """In bytes."""
    return (root / LEDGER).stat().st_size if (root / LEDGER).is_file() else 0


def stored_lines(root: Path) -> Iterator[bytes]:
    if (root / LEDGER).is_file():
        with (root / LEDGER).open("rb") as file:
            yield from iter(lambda: file.readline(MAX_LINE_BYTES), b"")


@dataclass(frozen=True)
class _Line:
    record: records.Record
    seq: int
    prev: str
    time: str


def read_chain(root: Path, size: int | None = None) -> Chain:
    """Check and replay the ledger, or its first `size` lines. A bad line is reported and passed over."""
    chain = Chain()
    next_seq = 0
    for number, stored in enumerate(islice(stored_lines(root), size), 1):
        if len(chain.problems) >= MAX_FAULTS or not _ends_well(chain, stored, number):
            break
        text = stored.removesuffix(b"\n")
        next_seq = _replay(chain, text, number, next_seq) + 1
        chain.leaves.append(leaf_hash(text))
    return chain


def _ends_well(chain: Chain, stored: bytes, number: int) -> bool:
    """After a line that doesn't, nothing more can be read."""
    if stored.endswith(b"\r\n"):
        chain.problems.append(Problem(LEDGER, CRLF_REMEDY, number))
    elif stored.endswith(b"\n"):
        return True
    elif len(stored) < MAX_LINE_BYTES:
        chain.torn_bytes = len(stored)
    else:
        chain.problems.append(Problem(LEDGER, f"a line longer than {MAX_LINE_BYTES // MIB} MiB", number))
    return False


def _replay(chain: Chain, text: bytes, number: int, expected_seq: int) -> int:
    """Gives the line's own `seq`, so that one dropped line is reported once and not on every line after it."""

    def fail(cause: str) -> None:
        chain.problems.append(Problem(LEDGER, cause, number))

    try:
        line = _parse(text)
    except BenchError as error:
        fail(error.cause)
        return expected_seq
    if line.seq != expected_seq:
        fail(f"seq is {line.seq}, not {expected_seq}: a line was dropped, added or moved")
    elif line.prev != chain.head.hex():
        fail("prev is not the hash of the line before: one of the two was changed")
    try:
        chain.history.apply(line.record, line.seq, line.time)
    except OutOfOrder as error:
        fail(str(error))
    return line.seq


def _parse(text: bytes) -> _Line:
    fields = jsontext.parse_stored(text, LEDGER)
    if not _is_canonical_object(fields, text):
        raise BenchError(LEDGER, "not canonical JSON: look for added spaces or a repeated key")
    kind = fields.pop("type", None)
    seq = fields.pop("seq", None)
    prev = fields.pop("prev", None)
    time = fields.pop("time", None)
    if not isinstance(kind, str) or kind not in records.TYPES:
        raise BenchError(LEDGER, f"unknown record type {excerpt(kind)}, perhaps from a newer prbench")
    if type(seq) is not int or not isinstance(time, str) or not _is_a_time(time):
        raise BenchError(LEDGER, "seq or time is missing or malformed")
    return _Line(codec.decode(records.TYPES[kind], fields, LEDGER), seq, str(prev), time)


def _is_canonical_object(fields: object, text: bytes) -> bool:
    try:
        return isinstance(fields, dict) and jsontext.canonical(fields) == text
    except ValueError:  # NaN or an infinity.
        return False


@lru_cache(maxsize=1)
def _is_a_time(text: str) -> bool:
    """Neighbouring lines mostly have the same one."""
    try:
        return bool(_TIME.fullmatch(text) and datetime.fromisoformat(text.removesuffix("Z")))
    except ValueError:
        return False
