"""Seeded draws from HMAC-SHA256 in counter mode.

Unlike `random`, the output is the same on every Python, and one item's draws say nothing of
another's or of the secret. Golden hashes in tests/test_parcel_generator.py pin the stream.
"""

from __future__ import annotations

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 1 << 32
_EIGHT_WORDS = struct.Struct(">8I")
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


class Stream:
    """The draws for one seed and one path of labels, such as a split and an item number."""

    def __init__(self, seed: str, *labels: object) -> None:
        key = seed.encode("utf-8", "surrogatepass")
        for label in labels:
            key = hmac.digest(key, str(label).encode(), "sha256")
        # HMAC's two keyed states, as in RFC 2104. Copying them is twice as quick as the hmac module.
        padded = (hashlib.sha256(key).digest() if len(key) > 64 else key).ljust(64, b"\0")
        self._inner, self._outer = (
            hashlib.sha256(padded.translate(_INNER_PAD)),
            hashlib.sha256(padded.translate(_OUTER_PAD)),
        )
        self._blocks = 0
        self._words: list[int] = []

    def _next_block(self) -> list[int]:
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(self._blocks.to_bytes(8, "big"))
        outer.update(inner.digest())
        self._blocks += 1
        self._words = [*_EIGHT_WORDS.unpack(outer.digest())]
        return self._words

    def below(self, bound: int) -> int:
        return self.between(0, bound - 1)

    def between(self, low: int, high: int) -> int:
        """Uniform, both ends included."""
        bound = high - low + 1
        word = (self._words or self._next_block()).pop()
        # The last, incomplete round of `bound` values is drawn again, or low values would be likelier.
        return low + word % bound if word + bound <= WORD or word < WORD - WORD % bound else self.between(low, high)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def bell(self, sd: int) -> int:
        """Close to normal with mean 0, without libm: the sum of twelve uniform draws."""
        return sd * (sum([self.between(0, 10_000) for _ in range(12)]) - 60_000) // 10_000

    def choice(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, drawn in proportion to its weight."""
        ticket, index = self.below(sum(weights)), 0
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
        return "".join(f"{self.below(WORD):08x}" for _ in range((size + 3) // 4))[: 2 * size]
