"""The county study as the core sees it. An item is one question about one county; a key row is the county."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable

from benchcore.base import codec, files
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
from benchcore.workspace.made_files import OnDemand
from prbench.county import building, explain, generator, score
from prbench.county.answer import ANSWER_FIELDS, read_answer
from prbench.county.baselines import BASELINES
from prbench.county.faults import FAULTS
from prbench.county.key import Key
from prbench.county.sql.tool import TOOLKIT

PUBLISHED_SEED = "county-2026"
DEFAULT_LEVEL = 8
# A budget may be the default only if a briefed model has scored 85 within it. docs/validity.md has that trial.
DEFAULT_QUERIES = 10
# The counties of a split take these quarters of its top level in turn.
LEVEL_QUARTERS = (4, 2, 0, 3, 4, 1)
SEED_BYTES = 16


def level_of(number: int, top_level: int) -> int:
    """Of the county with this number from 1."""
    quarters = LEVEL_QUARTERS[(number - 1) % len(LEVEL_QUARTERS)]
    return (top_level * quarters + 3) // 4


class CountyStudy:
    name = "county"
    title = "The county study"
    scale = 100
    scorer_version = 2
    splits: Sequence[Split] = (
        Split(
            "county_public",
            "county",
            6,
            PUBLISHED_SEED,
            opt_in=True,
            level=DEFAULT_LEVEL,
            queries=DEFAULT_QUERIES,
            costly=True,
        ),
        # As many as fit the daily job's secret beside all other holdouts' keys, with room for a higher level.
        Split(
            "county_holdout", "county", 48, None, opt_in=True, level=DEFAULT_LEVEL, queries=DEFAULT_QUERIES, costly=True
        ),
    )
    tiers: Mapping[str, Tier] = {
        "county": Tier(
            generator_version=1,
            page="County",
            about="Answer one plain question from a whole county's raw tables. Nobody says that anything is wrong.",
            ceiling="expert",
            highest_level=len(generator.FAULT_NAMES),
            fewest_queries=DEFAULT_QUERIES,
        )
    }
    traps: Mapping[str, str] = {name: fault.meaning for name, fault in FAULTS.items()}
    trap_noun = "fault"
    weights: Mapping[str, int] = score.WEIGHTS
    measures: Mapping[str, Measure] = score.MEASURES
    answer_fields = ANSWER_FIELDS
    toolkit: Toolkit | None = TOOLKIT

    def generate(self, split: Split, seed: str, prefix: str, size: int, first: int = 1) -> Generated:
        items = []
        keys = []
        hashes = {}
        top_level = split.level or 0
        orders = [
            # The key holds a seed of the county's own, so that it can't lead back to the split's secret.
            building.Order(
                id=f"{prefix}-{number:02d}",
                seed=Stream(seed, split.name, top_level, number).hex(SEED_BYTES),
                level=level_of(number, top_level),
            )
            for number in range(first, first + size)
        ]
        for built in building.build_all(orders):
            tables_again = OnDemand(dict.fromkeys(built.tables), partial(self._table, built.key))
            items += [replace(item, files=tables_again) for item in built.items]
            keys.append(codec.encode(built.key))
            hashes.update(
                {f"{built.key.id}/{name}": files.sha256(text.encode()) for name, text in built.tables.items()}
            )
        return Generated(items, keys, on_demand=hashes)

    def items_per_group(self, tier: str) -> int:
        return generator.QUESTIONS_PER_COUNTY

    def make_files(self, key: Key) -> Mapping[str, str]:
        return building.build_county(building.Order(key.id, key.seed, key.level)).tables

    def _table(self, key: Key, name: str) -> str:
        return self.make_files(key)[name]

    def baselines(self, tier: str) -> Mapping[str, Callable[[Item], JsonObject]]:
        return BASELINES

    def oracle(self, key: Key) -> JsonObject | None:
        return None

    def submitted_answers(self, path: Path) -> Mapping[str, object] | None:
        return None

    def read_key(self, row: JsonObject) -> Key:
        fields = {name: value for name, value in row.items() if name != "nonce"}
        return codec.decode(Key, fields, f"key {row.get('id')}")

    def mark(self, key: Key, item_id: str, answer: JsonObject | None) -> Marks:
        return score.mark(key, item_id, read_answer(answer or {}))

    def explain(self, key: Key, item_id: str, answer: JsonObject | None) -> list[str]:
        return explain.explain(key, item_id, read_answer(answer or {}))

    def describe_key(self, key: Key, item_id: str) -> list[str]:
        return explain.describe_key(key, item_id)

    def annotate(self, key: Key, item: Item) -> Mapping[str, Annotation]:
        return {}

    def exhibits(self, key: Key, item: Item, answer: JsonObject) -> Exhibits:
        return Exhibits()

    def distortion(self, key: Key, item_id: str) -> Distortion | None:
        return explain.distortion(key, item_id)

    def measure(self, grades: Sequence[Grade]) -> dict[str, int]:
        return score.measure(grades)


COUNTY = CountyStudy()
