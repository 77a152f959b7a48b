"""Seeded draws of real numbers, in bulk."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterator
from itertools import count

from benchcore.rng import WORD, Stream
from prbench.county.numbers import exp

_BLOCK = struct.Struct(">4096I")
# Of the sum of four random bytes.
_MEAN = 510
_DEVIATION = 147.8


class Draws(Stream):
    """A county takes a million draws, so its stream is stretched with SHAKE-256, thousands of words at a time."""

    def __init__(self, seed: str, *labels: object) -> None:
        super().__init__(seed, *labels)
        self._stretched = self._stretch()

    def _stretch(self) -> Iterator[int]:
        for block in count():
            yield from _BLOCK.unpack(hashlib.shake_256(self._key + block.to_bytes(8, "big")).digest(_BLOCK.size))

    def below(self, bound: int) -> int:
        """A county's bounds are so far below a word that the unevenness of scaling is nothing."""
        return next(self._stretched) * bound // WORD

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * next(self._stretched) / WORD

    def happens(self, probability: float) -> bool:
        return next(self._stretched) < probability * WORD

    def normal(self, deviation: float) -> float:
        """Close to normal, from a single word."""
        return deviation * (sum(next(self._stretched).to_bytes(4, "big")) - _MEAN) / _DEVIATION

    def noise(self, deviation: float) -> float:
        """A factor around 1."""
        return exp(self.normal(deviation))

    def sign(self) -> int:
        return self.choice((-1, 1))
