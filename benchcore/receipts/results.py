"""A run's replies on disk: one canonical JSON line each, bound to the ledger by its hash."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from benchcore import stats
from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.receipts.history import RunState
from benchcore.receipts.records import Usage
from benchcore.schema import Grade, Reply


def reply_row(item_id: str, reply: Reply, *, with_nonce: bool) -> bytes:
    """The nonce keeps a public hash from confirming a guess at a holdout reply."""
    row = {"id": item_id, **codec.encode(reply, defaults=False)}
    if with_nonce:
        row["nonce"] = os.urandom(16).hex()
    return jsontext.canonical(row)


def parse_row(row: bytes, file: str, line: int) -> tuple[str, Reply]:
    fields = jsontext.parse(row.decode("latin-1"), file, line)
    item_id = fields.pop("id", None) if isinstance(fields, dict) else None
    if not isinstance(item_id, str):
        raise BenchError(f"{file}:{line}", "not a stored reply", "Restore the file.")
    fields.pop("nonce", None)
    return item_id, codec.decode(Reply, fields, f"{file}:{line}")


def load_replies(root: Path, run: RunState) -> dict[str, Reply]:
    """The replies that the ledger has receipts for."""
    if not run.answers:
        return {}
    rows = (root / run.replies_file).read_bytes().split(b"\n")[: len(run.answers)]
    if [files.sha256(row) for row in rows] != list(run.answers.values()):
        raise CheckFailed(run.replies_file, "differs from its receipts", "Restore the file; `verify` names the line.")
    return dict(parse_row(row, run.replies_file, number) for number, row in enumerate(rows, 1))


def stored_grades(root: Path, run: RunState) -> list[Grade] | None:
    """The newest, which `verify` holds to the replies. A run that was scored while sealed has none."""
    scored = run.scores[-1]
    if scored.grades_sha256 is None:
        return None
    name = run.grades_file(scored.scorer)
    data = (root / name).read_bytes()
    if files.sha256(data) != scored.grades_sha256:
        raise CheckFailed(name, "differs from its receipt", "Restore the file; `verify` names the line.")
    return [codec.decode(Grade, jsontext.parse(line, name), name) for line in data.decode("latin-1").split("\n")[:-1]]


def usage_of(replies: Iterable[Reply]) -> Usage:
    replies = list(replies)
    return Usage(
        input_tokens=sum(reply.input_tokens for reply in replies),
        output_tokens=sum(reply.output_tokens for reply in replies),
        median_latency_ms=stats.median([reply.latency_ms for reply in replies] or [0]),
        served_models=tuple(sorted({reply.served_model for reply in replies} - {""})[:20]),
    )
