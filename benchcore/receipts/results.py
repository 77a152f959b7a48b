"""A run's files in `results/`: one canonical JSON line for each reply and each grade, bound to the ledger by hash."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import asdict
from pathlib import Path

from benchcore import stats
from benchcore.base import codec, files, jsontext
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.base.tokens import Tokens
from benchcore.receipts.history import RunState, run_folder
from benchcore.receipts.records import Usage
from benchcore.schema import Grade, Reply

MAX_SERVED_MODELS = 20
RESTORE = "Restore the file; `verify` names the line."


def reply_row(item_id: str, reply: Reply, *, with_nonce: bool) -> bytes:
    """The nonce keeps a public hash from confirming a guess at a holdout reply."""
    nonce = {"nonce": os.urandom(16).hex()} if with_nonce else {}
    return jsontext.canonical({"id": item_id, **codec.encode(reply), **nonce})


def parse_reply_row(row: bytes, file: str, line: int) -> tuple[str, Reply]:
    """The item's id, and its reply."""
    fields = jsontext.parse_stored(row, file, line)
    item_id = fields.pop("id", None) if isinstance(fields, dict) else None
    if not isinstance(item_id, str):
        raise BenchError(f"{file}:{line}", "not a stored reply", "Restore the file.")
    fields.pop("nonce", None)
    return item_id, codec.decode(Reply, fields, f"{file}:{line}")


def have_their_receipts(rows: Sequence[bytes], run: RunState) -> bool:
    """True where the rows are the replies that the ledger names, all of them and in its order."""
    return [files.sha256(row) for row in rows] == list(run.answers.values())


def load_replies(root: Path, run: RunState) -> dict[str, Reply]:
    """The replies that the ledger has receipts for."""
    if not run.answers:
        return {}
    rows = (root / run.replies_file).read_bytes().split(b"\n")[: len(run.answers)]
    if not have_their_receipts(rows, run):
        raise CheckFailed(run.replies_file, "differs from its receipts", RESTORE)
    return dict(parse_reply_row(row, run.replies_file, number) for number, row in enumerate(rows, 1))


def journal_file(root: Path, run: RunState, item_id: str) -> Path:
    """Where the turns of an item's conversation are kept until its reply is stored."""
    digest = files.sha256(jsontext.canonical(item_id))
    return root / run_folder(run.number) / f"turns-{digest[:16]}.jsonl"


def journal_files(root: Path, run: RunState) -> list[Path]:
    return sorted((root / run_folder(run.number)).glob(f"turns-{'[0-9a-f]' * 16}.jsonl"))


def usage_of(replies: Collection[Reply]) -> Usage:
    served_models = sorted({reply.served_model for reply in replies if reply.served_model})
    return Usage(
        **asdict(Tokens.sum(replies)),
        median_latency_ms=stats.median([reply.latency_ms for reply in replies] or [0]),
        served_models=tuple(served_models[:MAX_SERVED_MODELS]),
        tool_versions=tuple(sorted({reply.tool_version for reply in replies if reply.tool_version})),
    )


def grades_file(grades: Sequence[Grade]) -> bytes:
    return jsontext.lines(map(codec.encode, grades))


def stored_grades(root: Path, run: RunState) -> list[Grade] | None:
    """The newest, which `verify` holds to the replies. A run that was scored while sealed has none."""
    scored = run.scores[-1]
    if scored.grades_sha256 is None:
        return None
    name = run.grades_file(scored.scorer)
    data = (root / name).read_bytes()
    if files.sha256(data) != scored.grades_sha256:
        raise CheckFailed(name, "differs from its receipt", RESTORE)
    return [codec.decode(Grade, jsontext.parse_stored(row, name), name) for row in data.splitlines()]
