"""Checkpoints in the C2SP form (origin, size, RFC 6962 root), and the proof that a ledger extends one.

`checkpoint_of` writes one, and `conflict` checks one. The tests hold the root to the RFC's vectors.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import BenchError
from benchcore.receipts.ledger import Chain
from benchcore.schema import JsonObject

_FORM = re.compile(
    r"^[ \t]*(?P<origin>\S{1,500})[ \t]*\n"
    r"[ \t]*(?P<size>[1-9]\d{0,14})[ \t]*\n"
    r"[ \t]*(?P<root>[A-Za-z0-9+/]{43}=)(?:\s|$)",
    re.ASCII | re.MULTILINE,
)


@dataclass(frozen=True)
class Checkpoint:
    origin: str
    size: int
    root: str

    def __str__(self) -> str:
        return f"{self.origin}\n{self.size}\n{self.root}\n"

    def to_json(self) -> JsonObject:
        return {"origin": self.origin, "size": self.size, "root": self.root}


def merkle_root(leaves: Sequence[bytes]) -> bytes:
    level = list(leaves) or [hashlib.sha256().digest()]
    while len(level) > 1:
        pairs = [hashlib.sha256(b"\x01" + left + right).digest() for left, right in zip(level[::2], level[1::2])]
        odd_one_out = level[2 * len(pairs) :]
        level = pairs + odd_one_out
    return level[0]


def checkpoint_of(chain: Chain, size: int | None = None) -> Checkpoint:
    leaves = chain.leaves[:size]
    return Checkpoint(chain.history.origin, len(leaves), base64.b64encode(merkle_root(leaves)).decode())


def read_checkpoint(path: Path) -> Checkpoint:
    """Other lines, such as a heading or a note's signatures, are passed over."""
    form = _FORM.search(files.read_text(path, files.MIB))
    if not form:
        raise BenchError(path, "not a checkpoint", "It has three lines: the origin, the size, and the root in base64.")
    return Checkpoint(form["origin"], int(form["size"]), form["root"])


def conflict(chain: Chain, checkpoint: Checkpoint) -> str | None:
    """Why the ledger does not extend the checkpoint, or None if it does."""
    if checkpoint.origin != chain.history.origin:
        return f"is of the ledger {checkpoint.origin}, and this one is {chain.history.origin or 'missing'}"
    if checkpoint.size > len(chain.leaves):
        return f"covers {checkpoint.size:,} receipts, and the ledger has {len(chain.leaves):,}: it was cut, or is older"
    if checkpoint != checkpoint_of(chain, checkpoint.size):
        return (
            f"does not match the ledger's first {checkpoint.size:,} receipts: they were rewritten, or it is miscopied"
        )
    return None
