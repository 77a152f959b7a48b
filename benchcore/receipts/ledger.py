"""The hash chain: a line writer and its checker.

A line is canonical ASCII JSON with `seq` and `prev`, hashed as stored: leaf = SHA-256(0x00, line).
tests/independent_checker.py checks the same format from its description alone.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchcore.base import codec, jsontext
from benchcore.base.errors import BenchError, CheckFailed, excerpt
from benchcore.base.files import MIB
from benchcore.receipts import records as r
from benchcore.receipts.history import History, OutOfOrder

LEDGER = "receipts/ledger.jsonl"
# Every file in these folders of a workspace has a receipt.
BOUND_FOLDERS = ("data", "results", "receipts")
MAX_LINE_BYTES = 4 * MIB
MAX_FAULTS = 1_000
NO_LINE = bytes(32)
CRLF_REMEDY = "its line endings were changed to CRLF; check out again with `* -text` in .gitattributes"
_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"
# Nearly every line is an answer. Matching its one canonical spelling is quicker than parsing and re-encoding.
_ANSWER_LINE = re.compile(
    r'\{"item":"([\w/.-]+)","prev":"(\w{64})","run":([1-9]\d{0,14}),"seq":([1-9]\d{0,14}),'
    rf'"sha256":"(\w{{64}})","time":"({_TIME})","type":"answer"\}}',
    re.ASCII,
)


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a workspace."""

    file: str
    cause: str
    line: int | None = None
    item: str | None = None

    @property
    def place(self) -> str:
        return self.file + (f":{self.line}" if self.line else "") + (f" (item {self.item})" if self.item else "")


@dataclass
class Chain:
    """A ledger as read: its leaves, what it says, and what is wrong with it."""

    leaves: list[bytes] = field(default_factory=list)
    history: History = field(default_factory=History)
    problems: list[Problem] = field(default_factory=list)
    torn_bytes: int = 0

    @property
    def head(self) -> bytes:
        return self.leaves[-1] if self.leaves else NO_LINE

    def extend(self, record: r.Record, time: str) -> bytes:
        """Take in one record, and give the line to store."""
        seq = len(self.leaves)
        self.history.apply(record, seq, time)
        envelope = {"type": r.TYPE_NAMES[type(record)], "seq": seq, "prev": self.head.hex(), "time": time}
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


def stored_lines(root: Path) -> Iterator[bytes]:
    if (root / LEDGER).is_file():
        with (root / LEDGER).open("rb") as file:
            yield from iter(lambda: file.readline(MAX_LINE_BYTES), b"")


def read_chain(root: Path, size: int | None = None) -> Chain:
    """Check and replay the ledger, or its first `size` lines. A bad line is reported and passed over."""
    chain, next_seq = Chain(), 0
    for number, stored in enumerate(stored_lines(root), 1):
        if (size is not None and number > size) or len(chain.problems) >= MAX_FAULTS:
            break
        if not stored.endswith(b"\n"):
            if len(stored) < MAX_LINE_BYTES:
                chain.torn_bytes = len(stored)
            else:
                chain.problems.append(Problem(LEDGER, f"a line longer than {MAX_LINE_BYTES // MIB} MiB", number))
            break
        if stored.endswith(b"\r\n"):
            chain.problems.append(Problem(LEDGER, CRLF_REMEDY, number))
            break
        line, expected_seq, next_seq = stored[:-1], next_seq, next_seq + 1
        try:
            record, seq, prev, time = _parse(line)
            next_seq = seq + 1
            if seq != expected_seq:
                cause = f"seq is {seq}, not {expected_seq}: a line was dropped, added or moved"
                chain.problems.append(Problem(LEDGER, cause, number))
            elif prev != chain.head.hex():
                cause = "prev is not the hash of the line before: one of the two was changed"
                chain.problems.append(Problem(LEDGER, cause, number))
            chain.history.apply(record, seq, time)
        except (BenchError, OutOfOrder) as error:
            chain.problems.append(Problem(LEDGER, error.cause if isinstance(error, BenchError) else str(error), number))
        chain.leaves.append(leaf_hash(line))
    return chain


def _parse(line: bytes) -> tuple[r.Record, int, str, str]:
    text = line.decode("latin-1")
    if answer := _ANSWER_LINE.fullmatch(text):
        item, prev, run, seq, sha256, time = answer.groups()
        return r.Answered(int(run), item, sha256), int(seq), prev, time
    fields = jsontext.parse(text, LEDGER)
    try:
        is_canonical = isinstance(fields, dict) and jsontext.canonical(fields) == line
    except ValueError:
        is_canonical = False
    if not is_canonical:
        raise BenchError(LEDGER, "not canonical JSON: look for added spaces or a repeated key")
    kind, seq, prev, time = (fields.pop(name, None) for name in ("type", "seq", "prev", "time"))
    if not isinstance(kind, str) or kind not in r.TYPES:
        raise BenchError(LEDGER, f"unknown record type {excerpt(kind)}, perhaps from a newer prbench")
    if type(seq) is not int or not isinstance(time, str) or not re.fullmatch(_TIME, time, re.ASCII):
        raise BenchError(LEDGER, "seq or time is missing or malformed")
    return codec.decode(r.TYPES[kind], fields, LEDGER), seq, str(prev), time
