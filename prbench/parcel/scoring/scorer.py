"""Parcel Reality Bench as `verify` sees it: its tiers, how a key is read, and how an answer is marked."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Mapping, Sequence

from benchcore.base import codec
from benchcore.base.errors import BenchError
from benchcore.schema import Grade, JsonObject, Marks, Measure, Tier
from benchcore.scoring.scorer import Scorer
from prbench.parcel.key import Key
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import ANSWER_FIELDS, read_answer
from prbench.parcel.scoring.explain import explain

TIERS = {
    "standard": Tier(
        generator_version=1,
        page="Standard",
        about="Value a house from county sales with up to four traps. The packet explains each kind.",
    ),
    "hard": Tier(
        generator_version=1,
        page="Hard",
        about="Value a house from county sales with up to five traps, subtler ones, and no explanation.",
    ),
    "frontier": Tier(
        generator_version=1,
        page="Frontier",
        about="Join raw extracts from two states, then keep, correct or exclude each sale. "
        "Valid sales look guilty too.",
        ceiling="expert",
    ),
    "real": Tier(
        generator_version=2,
        page="Real sales",
        title="real sales",
        about="Estimate what a house really sold for, from a county's own records of earlier sales.",
    ),
}
_KEY_FIELDS = frozenset(field.name for field in dataclasses.fields(Key))
_IMPOSSIBLE_PRICE = 1e12


class ParcelScorer(Scorer):
    name = "parcel"
    scorer_version = 3
    tiers: Mapping[str, Tier] = TIERS
    weights: Mapping[str, int] = score.WEIGHTS
    measures: Mapping[str, Measure] = score.MEASURES
    answer_fields = ANSWER_FIELDS

    def mark(self, key: Key, item_id: str, answer: JsonObject | None) -> Marks:
        given = read_answer(answer or {})
        marks = score.mark(key, given)
        return Marks(marks.parts, marks.traps, marks.facts, explain(key, given, marks.parts))

    def read_key(self, row: JsonObject) -> Key:
        place = f"key {row.get('id')}"
        # A key file that another program wrote may hold more than scoring needs.
        known_fields = {name: value for name, value in row.items() if name in _KEY_FIELDS}
        key = codec.decode(Key, known_fields, place)
        if not 1 <= key.truth_value < _IMPOSSIBLE_PRICE:
            raise BenchError(place, f"truth_value is {key.truth_value}", "It must be a price in dollars.")
        return key

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return score.measure(grades)

    def baseline_names(self, tier: str) -> Collection[str]:
        common = ("rules", "paranoid", "naive", "blind")
        return ("expert", "suspicious", *common) if tier == "frontier" else common
