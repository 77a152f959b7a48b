"""The county study as the core sees it. An item is one question about one county; a key row is the county."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Callable

from benchcore.base import codec, files
from benchcore.benchmark import Benchmark, Distortion, Exhibits, Figures, Generated, Specimen
from benchcore.rng import Stream
from benchcore.schema import FULL_MARKS, Item, JsonObject, Split, Toolkit
from benchcore.workspace.made_files import OnDemand
from prbench.county import building, describe, generator
from prbench.county.answer import read_answer
from prbench.county.baselines import BASELINES
from prbench.county.baselines.estimating import Estimate
from prbench.county.baselines.floors import HEDGED_ERROR, NAIVE_ERROR
from prbench.county.faults import FAULTS
from prbench.county.key import Key, question_name
from prbench.county.questions import QUESTIONS
from prbench.county.scorer import DEFAULT_QUERIES, CountyScorer
from prbench.county.specimens import specimens
from prbench.county.sql.tool import TOOLKIT
from prbench.county.words import WORDS

PUBLISHED_SEED = "county-2026"
DEFAULT_LEVEL = 8
# The counties of a split take these quarters of its top level in turn.
LEVEL_QUARTERS = (4, 2, 0, 3, 4, 1)
SEED_BYTES = 16


def level_of(number: int, top_level: int) -> int:
    """Of the county with this number from 1."""
    quarters = LEVEL_QUARTERS[(number - 1) % len(LEVEL_QUARTERS)]
    return (top_level * quarters + 3) // 4


class CountyStudy(CountyScorer, Benchmark):
    words = WORDS
    title = "The county study"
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
    traps: Mapping[str, str] = {name: fault.meaning for name, fault in FAULTS.items()}
    trap_noun = "fault"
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
                level=level_of(number, top_level) if split.mixes_levels else top_level,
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

    def lazy_answers(self, tier: str, key: Key, item: Item) -> Iterable[JsonObject]:
        """Those of `naive` and `hedged`, from the key, since reading the tables takes seconds."""
        figure = key.figure_for(item.id).face_value
        question = QUESTIONS[question_name(item.id)]
        return [Estimate(figure, error).answer(question, [], "") for error in (NAIVE_ERROR, HEDGED_ERROR)]

    def figures(self, key: Key, item_id: str, answer: JsonObject) -> Figures:
        given = read_answer(answer)
        ends = (given.interval.low, given.interval.high) if given.interval else (None, None)
        estimate, p10, p90 = (millionths and millionths / FULL_MARKS for millionths in (given.estimate, *ends))
        return Figures(estimate, p10, p90, key.figure_for(item_id).truth, key.level)

    def describe_key(self, key: Key, item_id: str) -> list[str]:
        return describe.describe_key(key, item_id)

    def exhibits(self, key: Key, item: Item, answer: JsonObject) -> Exhibits:
        return describe.exhibits(key, read_answer(answer).distrusted or ())

    def specimens(self, keys: Sequence[Key]) -> Iterable[Sequence[Specimen]]:
        orders = [building.Order(key.id, key.seed, key.level) for key in keys]
        return [specimens(built.key, built.tables) for built in building.build_all(orders)]

    def distortion(self, key: Key, item_id: str) -> Distortion | None:
        return describe.distortion(key, item_id)


COUNTY = CountyStudy()
