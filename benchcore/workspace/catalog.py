"""The benchmarks that a program knows, looked up by name or by split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import invocation
from benchcore.base.errors import BenchError, suggest
from benchcore.receipts.history import DatasetState
from benchcore.schema import Benchmark, Split


@dataclass(frozen=True)
class Catalog:
    """The first benchmark is the program's own: it gives the default splits and the default title."""

    benchmarks: Sequence[Benchmark]

    @property
    def title(self) -> str:
        return self.benchmarks[0].title

    @property
    def default_splits(self) -> tuple[str, ...]:
        return tuple(split.name for split in self.benchmarks[0].splits if not split.opt_in)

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
        record = dataset.record
        for benchmark in self.benchmarks:
            if benchmark.name == record.benchmark and record.tier in benchmark.tiers:
                return benchmark
        cause = f"belongs to the benchmark {record.benchmark!r} and tier {record.tier!r}, which this program lacks"
        raise BenchError(dataset.folder, cause, f"Use `{invocation.program()}`, in its newest release.")
