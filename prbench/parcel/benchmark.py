"""Parcel Reality Bench as the core sees it. Generators and baselines load late: scoring needs neither."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Callable

from benchcore.base import codec
from benchcore.base.errors import BenchError
from benchcore.rng import Stream
from benchcore.schema import Generated, Grade, Item, JsonObject, Marks, Measure, Split, Tier, Toolkit
from prbench.parcel.frontier.traps import TRAPS as FRONTIER_TRAPS
from prbench.parcel.key import Key, key_row
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import ANSWER_FIELDS, read_answer
from prbench.parcel.scoring.explain import annotate, explain
from prbench.parcel.standard.traps import TRAPS

PUBLISHED_SEED = "parcel-reality-2026"
_KEY_FIELDS = frozenset(field.name for field in dataclasses.fields(Key))


class ParcelBench:
    name = "parcel"
    title = "Parcel Reality Bench"
    scale = 100
    scorer_version = 1
    splits: Sequence[Split] = (
        Split("public", "standard", 60, PUBLISHED_SEED),
        Split("public_hard", "hard", 60, PUBLISHED_SEED),
        Split("holdout", "standard", 200, None),
        Split("holdout_hard", "hard", 200, None),
        Split("public_frontier", "frontier", 60, PUBLISHED_SEED, opt_in=True),
        Split("holdout_frontier", "frontier", 100, None, opt_in=True),
    )
    tiers: Mapping[str, Tier] = {
        "standard": Tier(
            1, "Standard", "Value a house from county sales with up to four traps. The packet explains each kind."
        ),
        "hard": Tier(
            1, "Hard", "Value a house from county sales with up to five traps, subtler ones, and no explanation."
        ),
        "frontier": Tier(
            1,
            "Frontier",
            "Join raw extracts from two states, then keep, correct or exclude each sale. Valid sales look guilty too.",
            ceiling="expert",
        ),
        "real": Tier(
            1, "Real sales", "Estimate what a house really sold for, from a county's own records of earlier sales."
        ),
    }
    weights: Mapping[str, int] = score.WEIGHTS
    measures: Mapping[str, Measure] = score.MEASURES
    answer_fields = ANSWER_FIELDS
    toolkit: Toolkit | None = None
    traps: Mapping[str, str] = {
        **{name: trap.meaning[0].upper() + trap.meaning[1:] for name, trap in TRAPS.items()},
        **{name: trap.rule for name, trap in FRONTIER_TRAPS.items()},
        INVALID_SALE: "A sale that the assessor rejected, for a reason that its record shows.",
    }

    def generate(self, split: Split, seed: str, prefix: str, size: int) -> Generated:
        from prbench.parcel.frontier import generator as frontier
        from prbench.parcel.standard.generator import make_item

        make = frontier.make_item if split.tier == "frontier" else partial(make_item, hard=split.tier == "hard")
        pairs = [make(Stream(seed, split.name, number), f"{prefix}-{number:04d}") for number in range(1, size + 1)]
        return Generated([item for item, _ in pairs], [key_row(key) for _, key in pairs])

    def make_files(self, key: Key) -> Mapping[str, str]:
        return {}

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        from prbench.parcel.baselines.roster import BY_TIER

        return BY_TIER[tier]

    def oracle(self, key: Key) -> JsonObject | None:
        return {
            **dict.fromkeys(("estimate_usd", "p10_usd", "p90_usd"), key.truth_value),
            "jurisdiction": vars(key.jurisdiction),
            "excluded_comps": list(key.excluded),
            "flags": list(key.traps),
            **({"corrected_comps": key.corrections} if key.corrections else {}),
        }

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        return None

    def read_key(self, row: JsonObject) -> Key:
        place = f"key {row.get('id')}"
        key = codec.decode(Key, {name: value for name, value in row.items() if name in _KEY_FIELDS}, place)
        if not 1 <= key.truth_value < 1e12:
            raise BenchError(place, f"truth_value is {key.truth_value}", "It must be a price in dollars.")
        return key

    def mark(self, key: Key, item_id: str, answer: JsonObject | None) -> Marks:
        return score.mark(key, read_answer(answer or {}))

    def explain(self, key: Key, item_id: str, answer: JsonObject | None) -> list[str]:
        return explain(key, read_answer(answer or {}))

    def annotate(self, key: Key, item: Item) -> Mapping[str, str]:
        return annotate(key, item.task)

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return score.measure(grades)


PARCEL = ParcelBench()
