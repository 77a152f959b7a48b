"""Parcel Reality Bench as the core sees it: its splits, generators and baselines, beside its scorer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Callable

from benchcore.base import codec
from benchcore.benchmark import Annotation, Benchmark, Exhibits, Figures, Generated
from benchcore.rng import Stream
from benchcore.schema import Item, JsonObject, Split
from prbench.parcel.annotation import annotate, remarks
from prbench.parcel.baselines.roster import BY_TIER
from prbench.parcel.frontier.generator import make_item as make_frontier_item
from prbench.parcel.frontier.recipes import FRONTIER
from prbench.parcel.frontier.traps import TRAPS as FRONTIER_TRAPS
from prbench.parcel.key import Key
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.scoring.answer import read_answer
from prbench.parcel.scoring.score import CENTS_PER_DOLLAR
from prbench.parcel.scoring.scorer import ParcelScorer
from prbench.parcel.standard.generator import make_item as make_standard_item
from prbench.parcel.standard.recipes import HARD, STANDARD
from prbench.parcel.standard.traps import TRAPS as STANDARD_TRAPS
from prbench.parcel.words import WORDS

PUBLISHED_SEED = "parcel-reality-2026"
SPLITS = (
    Split("public", "standard", 60, PUBLISHED_SEED),
    Split("public_hard", "hard", 60, PUBLISHED_SEED),
    Split("holdout", "standard", 200, seed=None),
    Split("holdout_hard", "hard", 200, seed=None),
    Split("public_frontier", "frontier", 60, PUBLISHED_SEED, opt_in=True),
    Split("holdout_frontier", "frontier", 100, seed=None, opt_in=True),
)
# How each tier makes an item from its draws and its id. Real packets come from a county's file instead.
GENERATORS: dict[str, Callable[[Stream, str], tuple[Item, Key]]] = {
    "standard": partial(make_standard_item, STANDARD),
    "hard": partial(make_standard_item, HARD),
    "frontier": partial(make_frontier_item, FRONTIER),
}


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


class ParcelBench(ParcelScorer, Benchmark):
    words = WORDS
    title = "Parcel Reality Bench"
    splits: Sequence[Split] = SPLITS
    traps: Mapping[str, str] = _trap_meanings()

    def generate(self, split: Split, seed: str, prefix: str, size: int, first: int = 1) -> Generated:
        make_item = GENERATORS[split.tier]
        items = []
        keys = []
        for number in range(first, first + size):
            item, key = make_item(Stream(seed, split.name, number), f"{prefix}-{number:04d}")
            items.append(item)
            keys.append(codec.encode(key))
        return Generated(items, keys)

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        return BY_TIER[tier]

    def lazy_answers(self, tier: str, key: Key, item: Item) -> Iterable[JsonObject]:
        return [BY_TIER[tier][name](item) for name in ("naive", "paranoid")]

    def figures(self, key: Key, item_id: str, answer: JsonObject) -> Figures:
        given = read_answer(answer)
        estimate, p10, p90 = (cents and cents / CENTS_PER_DOLLAR for cents in (given.estimate, given.p10, given.p90))
        return Figures(estimate, p10, p90, key.truth_value)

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

    def annotate(self, key: Key, item: Item) -> Mapping[str, Annotation]:
        return annotate(key, item.task)

    def exhibits(self, key: Key, item: Item, answer: JsonObject) -> Exhibits:
        return Exhibits(remarks=remarks(key, read_answer(answer)))


PARCEL = ParcelBench()
