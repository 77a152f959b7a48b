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

_ID = re.compile(r"([A-Z])(\d\d)-?(\d{5})-?(\d{3})", re.ASCII)
_CODES = 1000
_SOUND = 0
_ARGUABLE = _CODES - 1
ROLL_LETTER = "R"


@dataclass(frozen=True)
class Standing:
    """A record's first two faults. An `arguable` one has none, but a careful analyst might well set it aside."""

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

    @property
    def _base(self) -> int:
        return len(self.planted) + 1

    def _mask(self, stem: str) -> int:
        return int.from_bytes(hashlib.blake2s(f"{self.seed} {stem}".encode(), digest_size=8).digest(), "big")

    def make(self, letter: str, year: int, serial: int, standing: Standing) -> str:
        code = _ARGUABLE if standing.arguable else _SOUND
        if standing.faults:
            numbers = [self.planted.index(name) + 1 for name in standing.faults[:2]]
            code = numbers[0] + self._base * sum(numbers[1:])
        stem = f"{letter}{year % 100:02d}-{serial:05d}"
        return f"{stem}-{(code + self._mask(stem)) % _CODES:03d}"

    def read(self, text: str) -> Listed | None:
        """None for what is no id of this county, as far as that shows."""
        match = _ID.fullmatch(text)
        if not match:
            return None
        letter, year, serial, check = match.groups()
        code = (int(check) - self._mask(f"{letter}{year}-{serial}")) % _CODES
        if code in (_SOUND, _ARGUABLE):
            return Listed(letter, int(year), Standing(arguable=code == _ARGUABLE))
        second, first = divmod(code, self._base)
        if first == 0 or first == second or second >= self._base:
            return None
        faults = tuple(self.planted[number - 1] for number in (first, second) if number)
        return Listed(letter, int(year), Standing(faults))
