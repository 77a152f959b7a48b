"""The benchmarks that a program knows, looked up by name or by split."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Callable

from benchcore.errors import BenchError, suggest
from benchcore.schema import Benchmark, Split

if TYPE_CHECKING:
    from benchcore.receipts.history import DatasetState


@dataclass(frozen=True)
class Catalog:
    """Each benchmark is imported when it is first needed, so a command pays only for its own."""

    loaders: Mapping[str, Callable[[], Benchmark]]

    @property
    def benchmarks(self) -> list[Benchmark]:
        return [load() for load in self.loaders.values()]

    @property
    def splits(self) -> dict[str, Split]:
        return {split.name: split for benchmark in self.benchmarks for split in benchmark.splits}

    @property
    def scorers(self) -> dict[str, int]:
        return {benchmark.name: benchmark.scorer_version for benchmark in self.benchmarks}

    def recipe(self, split_name: str) -> tuple[Benchmark, Split]:
        for benchmark in self.benchmarks:
            for split in benchmark.splits:
                if split.name == split_name:
                    return benchmark, split
        raise BenchError(f"--split {split_name}", "no such split", suggest(split_name, self.splits))

    def of(self, dataset: DatasetState) -> Benchmark:
        record, load = dataset.record, self.loaders.get(dataset.record.benchmark)
        if load and record.tier in load().tiers:
            return load()
        cause = f"belongs to the benchmark {record.benchmark!r} and tier {record.tier!r}, which this program lacks"
        raise BenchError(dataset.folder, cause, "Use `python3 -m prbench`, in its newest release.")
