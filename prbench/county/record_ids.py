"""Record ids that carry their own verdict, to whoever holds the key.

A county has thousands of faulty records, and a holdout's key must stay small. So the last three digits of an id such
as `S24-00421-739` are the record's standing, hidden under a keyed hash of the rest. Without the county's seed they are
random digits. With it, the scorer needs neither a list of ids nor the tables.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

_ID = re.compile(r"([A-Z])(\d\d)-?(\d{5})-?(\d{3})", re.ASCII)
_CODES = 1000
ROLL_LETTER = "R"


@dataclass(frozen=True)
class Standing:
    """An id keeps the first two faults. An `arguable` record has none, but a careful analyst might set it aside."""

    faults: tuple[str, ...] = ()
    arguable: bool = False


@dataclass(frozen=True)
class Listed:
    """What an id says. `year` has two digits."""

    letter: str
    year: int
    standing: Standing


@dataclass(frozen=True)
class RecordIds:
    seed: str
    planted: Sequence[str]

    @cached_property
    def _standings(self) -> list[Standing]:
        """Each standing's code is its place here. Three digits have room for the pairs of 44 faults."""
        faults = [*combinations(self.planted, 1), *combinations(self.planted, 2)]
        return [Standing(), Standing(arguable=True), *map(Standing, faults)]

    @cached_property
    def _codes(self) -> dict[frozenset[str], int]:
        return {frozenset(each.faults): code for code, each in enumerate(self._standings) if each.faults}

    def _mask(self, stem: str) -> int:
        return int.from_bytes(hashlib.blake2s(f"{self.seed} {stem}".encode(), digest_size=8).digest(), "big")

    def make(self, letter: str, year: int, serial: int, standing: Standing) -> str:
        code = self._codes[frozenset(standing.faults[:2])] if standing.faults else int(standing.arguable)
        stem = f"{letter}{year % 100:02d}-{serial:05d}"
        return f"{stem}-{(code + self._mask(stem)) % _CODES:03d}"

    def faults_of(self, text: str) -> tuple[str, ...]:
        listed = self.read(text)
        return listed.standing.faults if listed else ()

    def read(self, text: str) -> Listed | None:
        """None for what is no id of this county, as far as that shows."""
        match = _ID.fullmatch(text)
        if not match:
            return None
        letter, year, serial, check = match.groups()
        code = (int(check) - self._mask(f"{letter}{year}-{serial}")) % _CODES
        return Listed(letter, int(year), self._standings[code]) if code < len(self._standings) else None
