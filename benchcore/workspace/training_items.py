"""Fresh items to train on. Each is made in memory from a seed and an index, and belongs to no data set."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.benchmark import Benchmark
from benchcore.rng import Stream
from benchcore.schema import Item, Split
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.made_files import OnDemand

# A group can take seconds to build, and many megabytes to keep.
GROUPS_KEPT = 4
_SEED_TAG_BYTES = 8


@dataclass(frozen=True)
class FreshItem:
    benchmark: Benchmark
    item: Item
    key: Any


@dataclass(frozen=True)
class _Group:
    items: list[Item]
    key: Any
    files: Mapping[str, str]


def draw(catalog: Catalog, split_name: str, seed: str, index: int) -> FreshItem:
    """Indices count from 0, through the items of the first group, then through those of the second, and so on."""
    benchmark, split = _recipe(catalog, split_name)
    group_size = benchmark.items_per_group(split.tier)
    group_index, position = divmod(index, group_size)
    # Lone items are quick to make, and would only push the slow groups out of the cache.
    build = _build_group if group_size == 1 else _kept_group
    group = build(benchmark, split, seed, group_index)
    # The item doesn't hold its large files, so a long list of items stays small.
    files = OnDemand(dict.fromkeys(group.files), partial(_read_file, benchmark, split, seed, group_index))
    item = replace(group.items[position], files=files if group.files else {})
    return FreshItem(benchmark, item, group.key)


def _recipe(catalog: Catalog, split_name: str) -> tuple[Benchmark, Split]:
    place = f"split {excerpt(split_name)}"
    if split_name not in catalog.splits:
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


def _build_group(benchmark: Benchmark, split: Split, seed: str, group_index: int) -> _Group:
    # A split's name enters every draw. Under a name that no data set has, no seed can lead to a test item.
    renamed = replace(split, name=f"fresh-{split.name}")
    seed_tag = Stream(seed, renamed.name, "tag").hex(_SEED_TAG_BYTES)
    generated = benchmark.generate(renamed, seed, f"{renamed.name}-{seed_tag}", size=1, first=group_index + 1)
    key = benchmark.read_key(generated.keys[0])
    return _Group(list(generated.items), key, benchmark.make_files(key))


_kept_group = lru_cache(maxsize=GROUPS_KEPT)(_build_group)


def _read_file(benchmark: Benchmark, split: Split, seed: str, group_index: int, name: str) -> str:
    return _kept_group(benchmark, split, seed, group_index).files[name]
