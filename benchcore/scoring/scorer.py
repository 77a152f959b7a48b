"""The half of a benchmark that judges answers. Where its listing names it, `verify` loads nothing else of one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from benchcore.schema import Grade, JsonObject, Marks, Measure, Tier


class Scorer(ABC):
    """Scoring is pure: the same key and answer give the same integers on every machine."""

    name: str
    tiers: Mapping[str, Tier]
    weights: Mapping[str, int]
    """The percent of the score that each part is worth."""
    answer_fields: frozenset[str]
    """A JSON object in a reply is the answer if it has any of these keys."""
    scorer_version = 1
    scale = 100
    """What full marks are shown as."""
    measures: Mapping[str, Measure] = MappingProxyType({})

    @abstractmethod
    def mark(self, key: Any, item_id: str, answer: JsonObject | None) -> Marks:
        """Judge an answer, and give the reasons. None stands for a reply without one."""

    def read_key(self, row: JsonObject) -> Any:
        """One row of `key.jsonl`, in the form that the other methods take."""
        return row

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        """The figures named in `measures`; percents, ratios and points are in millionths."""
        return {}

    def baseline_names(self, tier: str) -> Collection[str]:
        """A ledger that calls any other solver a baseline is false."""
        return ()
