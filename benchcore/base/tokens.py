"""The tokens that calls to a model were billed for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Tokens:
    """The first two are totals. Reasoning is a part of the output, and what a cache read or wrote, of the input."""

    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @classmethod
    def of(cls, record: object) -> Tokens:
        """From a stored record, which has these fields among its own."""
        return cls(*(getattr(record, name) for name in _NAMES))

    @classmethod
    def sum(cls, parts: Iterable[object]) -> Tokens:
        """Of tokens, or of stored records."""
        records = list(parts)
        return cls(*(sum(getattr(record, name) for record in records) for name in _NAMES))

    def __add__(self, other: Tokens) -> Tokens:
        return Tokens.sum((self, other))

    def scaled(self, times: int, per: int) -> Tokens:
        return Tokens(*(getattr(self, name) * times // per for name in _NAMES))

    @property
    def total(self) -> int:
        return self.input_tokens + self.output_tokens


NO_TOKENS = Tokens()
_NAMES = tuple(field.name for field in fields(Tokens))
