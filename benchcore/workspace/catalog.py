"""The benchmarks that a program knows, looked up by name or by split. Each is loaded when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from benchcore.base import invocation
from benchcore.base.errors import BenchError, suggest
from benchcore.base.loading import load
from benchcore.receipts.history import DatasetState
from benchcore.schema import Split
from benchcore.scoring.scorer import Scorer

if TYPE_CHECKING:
    from benchcore.benchmark import Benchmark


@dataclass(frozen=True)
class Listing:
    """Where a benchmark is, as `module:name`. `scorer_class` names its `Scorer`, if that stands apart."""

    name: str
    reference: str
    scorer_class: str = ""

    @cached_property
    def benchmark(self) -> Benchmark:
        benchmark: Benchmark = load(self.reference)
        return benchmark

    @cached_property
    def scorer(self) -> Scorer:
        return load(self.scorer_class)() if self.scorer_class else self.benchmark


@dataclass(frozen=True)
class Catalog:
    """The first benchmark is the program's own: it gives the default splits and the default title."""

    listings: Sequence[Listing]

    @property
    def benchmarks(self) -> list[Benchmark]:
        return [listing.benchmark for listing in self.listings]

    @property
    def title(self) -> str:
        return self.listings[0].benchmark.title

    @property
    def default_splits(self) -> tuple[str, ...]:
        return tuple(split.name for split in self.listings[0].benchmark.splits if not split.opt_in)

    @property
    def splits(self) -> dict[str, Split]:
        return {split.name: split for benchmark in self.benchmarks for split in benchmark.splits}

    @property
    def scorers(self) -> dict[str, int]:
        return {listing.name: listing.scorer.scorer_version for listing in self.listings}

    def split_named(self, name: str) -> Split | None:
        """Unlike `splits`, it loads no benchmark after the one that has it."""
        return next((split for each in self.listings for split in each.benchmark.splits if split.name == name), None)

    def recipe(self, split_name: str) -> tuple[Benchmark, Split]:
        for listing in self.listings:
            for split in listing.benchmark.splits:
                if split.name == split_name:
                    return listing.benchmark, split
        raise BenchError(f"--split {split_name}", "no such split", suggest(split_name, self.splits))

    def of(self, dataset: DatasetState) -> Benchmark:
        return self.listing_of(dataset).benchmark

    def listing_of(self, dataset: DatasetState) -> Listing:
        record = dataset.record
        for listing in self.listings:
            if listing.name == record.benchmark and record.tier in listing.scorer.tiers:
                return listing
        cause = f"belongs to the benchmark {record.benchmark!r} and tier {record.tier!r}, which this program lacks"
        raise BenchError(dataset.folder, cause, f"Use `{invocation.program()}`, in its newest release.")
