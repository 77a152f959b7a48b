"""Fresh items to train on. Each is made in memory from a seed and an index, and belongs to no data set."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.benchmark import Benchmark
from benchcore.rng import Stream
from benchcore.schema import Item, JsonObject, Split
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.exercise import Exercise
from benchcore.workspace.made_files import OnDemand

# A group can take seconds to build, and many megabytes to keep.
GROUPS_KEPT = 4
_SEED_TAG_BYTES = 8


@dataclass(frozen=True)
class _Group:
    items: list[Item]
    key_row: JsonObject
    files: Mapping[str, str]


@dataclass(frozen=True)
class _Source:
    """All that a group is made from. It is small, so an item can hold it in place of the group's large files."""

    benchmark: Benchmark
    split: Split
    seed: str
    group_index: int


def draw(catalog: Catalog, split_name: str, seed: str, index: int, level: int | None, queries: int | None) -> Exercise:
    """Indices count from 0, through the items of the first group, then through those of the second, and so on."""
    benchmark, split = _recipe(catalog, split_name)
    if queries is not None and split.queries is None:
        raise BenchError(f"queries={queries}", f"{split.name} has no budget of queries", "Leave it out.")
    if level is not None:
        split = _at_level(benchmark, split, level)
    group_size = benchmark.items_per_group(split.tier)
    group_index, position = divmod(index, group_size)
    source = _Source(benchmark, split, seed, group_index)
    # Lone items are quick to make, and would only push the slow groups out of the cache.
    group = _build_group(source) if group_size == 1 else _kept_group(source)
    item = replace(group.items[position], files=_files_of(source, tuple(group.files)) if group.files else {})
    return Exercise(benchmark, split.tier, item, group.key_row, queries or split.queries)


def _at_level(benchmark: Benchmark, split: Split, level: int) -> Split:
    highest = benchmark.tiers[split.tier].highest_level
    if split.level is None:
        raise BenchError(f"level={level}", f"{split.name} has no levels", "Leave it out.")
    if level > highest:
        raise BenchError(f"level={level}", "there is no such level", f"Use one from 0 to {highest}.")
    return replace(split, level=level, mixes_levels=False)


def _recipe(catalog: Catalog, split_name: str) -> tuple[Benchmark, Split]:
    place = f"split {excerpt(split_name)}"
    if catalog.split_named(split_name) is None:
        public_names = [name for name, split in catalog.splits.items() if not split.holdout]
        raise BenchError(place, "no such public split", suggest(str(split_name), public_names))
    benchmark, split = catalog.recipe(split_name)
    endless = [each for each in benchmark.splits if not each.holdout and not each.fixed]
    if split.holdout:
        same_tier = [each.name for each in endless if each.tier == split.tier]
        remedy = f"Use {same_tier[0]!r}, which makes items of the same kind."
        raise BenchError(place, "a holdout is for testing only", remedy)
    if split.fixed:
        # Its only content is the test itself, so the benchmark's first seeded split stands in for it.
        return benchmark, endless[0]
    return benchmark, split


def _build_group(source: _Source) -> _Group:
    # A split's name enters every draw. Under a name that no data set has, no seed can lead to a test item.
    at_level = "" if source.split.mixes_levels else f"-level{source.split.level}"
    split = replace(source.split, name=f"fresh-{source.split.name}{at_level}")
    seed_tag = Stream(source.seed, split.name, "tag").hex(_SEED_TAG_BYTES)
    benchmark = source.benchmark
    generated = benchmark.generate(split, source.seed, f"{split.name}-{seed_tag}", 1, source.group_index + 1)
    key_row = generated.keys[0]
    made = benchmark.make_files(benchmark.read_key(key_row)) if generated.on_demand else {}
    return _Group(list(generated.items), key_row, made)


_kept_group = lru_cache(maxsize=GROUPS_KEPT)(_build_group)


class _Files(OnDemand):
    """A group's files. A pickle holds only their source, and nothing is built until one is read."""

    def __init__(self, source: _Source, names: tuple[str, ...]) -> None:
        super().__init__(dict.fromkeys(names), lambda name: _kept_group(source).files[name])
        self._source = source

    def __reduce__(self) -> tuple[object, ...]:
        return _files_of, (self._source, tuple(self))


@lru_cache(maxsize=1024)
def _files_of(source: _Source, names: tuple[str, ...]) -> _Files:
    """One object for all the items of a group, by which their tools know to share a database."""
    return _Files(source, names)
