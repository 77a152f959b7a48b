"""Seeded draws from HMAC-SHA256 in counter mode.

Unlike `random`, the output is the same on every Python, and one item's draws say nothing of
another's or of the secret. Golden hashes in the tests pin the stream.
"""

from __future__ import annotations

import hmac
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 1 << 32
_UNIT = 10_000
_EIGHT_WORDS = struct.Struct(">8I")


class Stream:
    """The draws for one seed and one path of labels, such as a split and an item number."""

    def __init__(self, seed: str, *labels: object) -> None:
        self._key = seed.encode("utf-8", "surrogatepass")
        for label in labels:
            self._key = hmac.digest(self._key, str(label).encode(), "sha256")
        self._blocks = 0
        self._words: list[int] = []

    def _word(self) -> int:
        if not self._words:
            block = hmac.digest(self._key, self._blocks.to_bytes(8, "big"), "sha256")
            self._blocks += 1
            self._words = list(_EIGHT_WORDS.unpack(block))
        return self._words.pop()

    def below(self, bound: int) -> int:
        """Uniform, from 0 up to but not including `bound`."""
        # Words in the last, incomplete round of `bound` values are drawn again, or low values would be likelier.
        whole_rounds = WORD - WORD % bound
        word = self._word()
        while word >= whole_rounds:
            word = self._word()
        return word % bound

    def between(self, low: int, high: int) -> int:
        """Uniform, both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def bell(self, sd: int) -> int:
        """Close to normal with mean 0, without libm: the sum of twelve uniform draws."""
        total = sum(self.between(0, _UNIT) for _ in range(12))
        return sd * (total - 6 * _UNIT) // _UNIT

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, drawn in proportion to its weight."""
        ticket = self.below(sum(weights))
        index = 0
        while ticket >= weights[index]:
            ticket -= weights[index]
            index += 1
        return index

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        pool = list(options)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))

    def hex(self, size: int) -> str:
        """`size` bytes as hexadecimal."""
        words = (self._word() for _ in range(0, size, 4))
        return "".join(f"{word:08x}" for word in words)[: 2 * size]
