"""Commit to a holdout before any run, and open the commitment later.

The ledger gets an opening that is derived from the salt, never the salt: revealing one
season leaves the others sealed even where the operator used the same salt.
"""

from __future__ import annotations

import hashlib
import re
import unicodedata

from benchcore.base.files import sha256
from benchcore.receipts.records import DatasetAdded

STRETCH_ROUNDS = 100_000
STRONG_SALT_LENGTH = 16
STRONG_SALT_VARIETY = 8
# How templates, and our own help and docs, say "put a secret here". A space stands for any marks, or none.
PLACEHOLDERS = (
    "replace", "change me", "change this", "example", "placeholder", "your", "goes here", "random secret",
    "random string", "random words", "long phrase", "long random", "correct horse battery staple",
)  # fmt: skip


def opening_for(salt: str, dataset: DatasetAdded) -> str:
    typed = unicodedata.normalize("NFC", salt.strip()).encode("utf-8", "surrogatepass")
    return hashlib.pbkdf2_hmac("sha256", typed, dataset.id.encode(), STRETCH_ROUNDS).hex()


def commitment_for(opening: str, dataset: DatasetAdded) -> str:
    lines = ("prbench key commitment 1", opening, dataset.id, dataset.items_sha256, dataset.key_sha256)
    return sha256("".join(f"{line}\n" for line in lines).encode("ascii", "backslashreplace"))


def is_weak(salt: str) -> bool:
    return len(salt.strip()) < STRONG_SALT_LENGTH or len(set(salt)) < STRONG_SALT_VARIETY or _is_placeholder(salt)


def _is_placeholder(salt: str) -> bool:
    """A phrase counts only at the start of a word, so that "fireplace" is no "replace"."""
    words = re.sub(r"[^a-z]+", " ", salt.lower())
    return any(re.search(r"\b" + phrase.replace(" ", " ?"), words) for phrase in PLACEHOLDERS)
