"""Parcel Reality Bench as the core sees it: its splits and tiers, and the methods of the Benchmark protocol."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Callable

from benchcore.base import codec
from benchcore.base.errors import BenchError
from benchcore.rng import Stream
from benchcore.schema import (
    Annotation,
    Distortion,
    Exhibits,
    Generated,
    Grade,
    Item,
    JsonObject,
    Marks,
    Measure,
    Split,
    Tier,
    Toolkit,
)
from prbench.parcel.baselines.roster import BY_TIER
from prbench.parcel.frontier.generator import make_item as make_frontier_item
from prbench.parcel.frontier.recipes import FRONTIER
from prbench.parcel.frontier.traps import TRAPS as FRONTIER_TRAPS
from prbench.parcel.key import Key
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import ANSWER_FIELDS, read_answer
from prbench.parcel.scoring.explain import annotate, explain
from prbench.parcel.standard.generator import make_item as make_standard_item
from prbench.parcel.standard.recipes import HARD, STANDARD
from prbench.parcel.standard.traps import TRAPS as STANDARD_TRAPS

PUBLISHED_SEED = "parcel-reality-2026"
SPLITS = (
    Split("public", "standard", 60, PUBLISHED_SEED),
    Split("public_hard", "hard", 60, PUBLISHED_SEED),
    Split("holdout", "standard", 200, seed=None),
    Split("holdout_hard", "hard", 200, seed=None),
    Split("public_frontier", "frontier", 60, PUBLISHED_SEED, opt_in=True),
    Split("holdout_frontier", "frontier", 100, seed=None, opt_in=True),
)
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
        about="Estimate what a house really sold for, from a county's own records of earlier sales.",
    ),
}
# How each tier makes an item from its draws and its id. Real packets come from a county's file instead.
GENERATORS: dict[str, Callable[[Stream, str], tuple[Item, Key]]] = {
    "standard": partial(make_standard_item, STANDARD),
    "hard": partial(make_standard_item, HARD),
    "frontier": partial(make_frontier_item, FRONTIER),
}

_KEY_FIELDS = frozenset(field.name for field in dataclasses.fields(Key))
_IMPOSSIBLE_PRICE = 1e12


def _trap_meanings() -> dict[str, str]:
    meanings = {}
    for name, standard_trap in STANDARD_TRAPS.items():
        meanings[name] = _as_sentence(standard_trap.meaning)
    for name, frontier_trap in FRONTIER_TRAPS.items():
        meanings[name] = frontier_trap.rule
    meanings[INVALID_SALE] = "A sale that the assessor rejected, for a reason that its record shows."
    return meanings


def _as_sentence(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the capitals of later sentences."""
    return text[0].upper() + text[1:]


class ParcelBench:
    name = "parcel"
    title = "Parcel Reality Bench"
    scale = 100
    scorer_version = 3
    splits: Sequence[Split] = SPLITS
    tiers: Mapping[str, Tier] = TIERS
    weights: Mapping[str, int] = score.WEIGHTS
    measures: Mapping[str, Measure] = score.MEASURES
    answer_fields = ANSWER_FIELDS
    toolkit: Toolkit | None = None
    traps: Mapping[str, str] = _trap_meanings()
    trap_noun = "trap"

    def generate(self, split: Split, seed: str, prefix: str, size: int, first: int = 1) -> Generated:
        make_item = GENERATORS[split.tier]
        items = []
        keys = []
        for number in range(first, first + size):
            item, key = make_item(Stream(seed, split.name, number), f"{prefix}-{number:04d}")
            items.append(item)
            keys.append(codec.encode(key))
        return Generated(items, keys)

    def items_per_group(self, tier: str) -> int:
        return 1

    def make_files(self, key: Key) -> Mapping[str, str]:
        return {}

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        return BY_TIER[tier]

    def oracle(self, key: Key) -> JsonObject | None:
        answer: JsonObject = {
            "estimate_usd": key.truth_value,
            "p10_usd": key.truth_value,
            "p90_usd": key.truth_value,
            "jurisdiction": codec.encode(key.jurisdiction),
            "excluded_comps": list(key.excluded),
            "flags": list(key.traps),
        }
        if key.corrections:
            answer["corrected_comps"] = key.corrections
        return answer

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        return None

    def read_key(self, row: JsonObject) -> Key:
        place = f"key {row.get('id')}"
        # A key file that another program wrote may hold more than scoring needs.
        known_fields = {name: value for name, value in row.items() if name in _KEY_FIELDS}
        key = codec.decode(Key, known_fields, place)
        if not 1 <= key.truth_value < _IMPOSSIBLE_PRICE:
            raise BenchError(place, f"truth_value is {key.truth_value}", "It must be a price in dollars.")
        return key

    def mark(self, key: Key, item_id: str, answer: JsonObject | None) -> Marks:
        return score.mark(key, read_answer(answer or {}))

    def explain(self, key: Key, item_id: str, answer: JsonObject | None) -> list[str]:
        return explain(key, read_answer(answer or {}))

    def describe_key(self, key: Key, item_id: str) -> list[str]:
        return []

    def annotate(self, key: Key, item: Item) -> Mapping[str, Annotation]:
        return annotate(key, item.task)

    def exhibits(self, key: Key, item: Item, answer: JsonObject) -> Exhibits:
        return Exhibits()

    def distortion(self, key: Key, item_id: str) -> Distortion | None:
        return None

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return score.measure(grades)


PARCEL = ParcelBench()
