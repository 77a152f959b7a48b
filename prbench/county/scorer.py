"""The county study as `verify` sees it: its tier, how a key is read, and how an answer is marked."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from benchcore.base import codec
from benchcore.schema import Grade, JsonObject, Marks, Measure, Tier
from benchcore.scoring.scorer import Scorer
from prbench.county import explain, score
from prbench.county.answer import ANSWER_FIELDS, read_answer
from prbench.county.key import Key
from prbench.county.tier import FAULT_NAMES

# A budget may be the default only if a briefed model has scored 85 within it. docs/validity.md has that trial.
DEFAULT_QUERIES = 10


class CountyScorer(Scorer):
    name = "county"
    scorer_version = 2
    tiers: Mapping[str, Tier] = {
        "county": Tier(
            generator_version=1,
            page="County",
            title="",
            about="Answer one plain question from a whole county's raw tables. Nobody says that anything is wrong.",
            ceiling="expert",
            highest_level=len(FAULT_NAMES),
            fewest_queries=DEFAULT_QUERIES,
        )
    }
    weights: Mapping[str, int] = score.WEIGHTS
    measures: Mapping[str, Measure] = score.MEASURES
    answer_fields = ANSWER_FIELDS

    def mark(self, key: Key, item_id: str, answer: JsonObject | None) -> Marks:
        given = read_answer(answer or {})
        marks = score.mark(key, item_id, given)
        return Marks(marks.parts, marks.traps, marks.facts, explain.explain(key, item_id, given, marks))

    def read_key(self, row: JsonObject) -> Key:
        fields = {name: value for name, value in row.items() if name != "nonce"}
        return codec.decode(Key, fields, f"key {row.get('id')}")

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return score.measure(grades)

    def baseline_names(self, tier: str) -> Collection[str]:
        return ("expert", "tidy", "hedged", "naive")
