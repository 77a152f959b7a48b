"""`verify --reproduce`: make each data set again from its seed, and each baseline's replies from the items."""

from __future__ import annotations

from dataclasses import replace

from benchcore import __version__
from benchcore.audit.verdict import Verdict
from benchcore.base.errors import BenchError
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import LEDGER
from benchcore.schema import Reply, Split, Tier
from benchcore.solvers import by_name
from benchcore.workspace import packing
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace


def reproduce(workspace: Workspace, verdict: Verdict) -> None:
    for state in verdict.whole_sets:
        try:
            dataset = workspace.open(state)
            _regenerate(dataset, verdict)
            for run in verdict.chain.history.runs_on(state):
                if run.number in verdict.baseline_replies:
                    _rerun(dataset, run, verdict.baseline_replies[run.number], verdict)
        except BenchError as error:
            verdict.fail(error.place, error.cause)


def _regenerate(dataset: Dataset, verdict: Verdict) -> None:
    record = dataset.state.record
    benchmark = dataset.benchmark
    if dataset.seed is None:
        # Imports have no seed, so this can't fail `--strict`. But it may hide a set that was picked by hand.
        verdict.warnings.append(f"{record.id} was not made again: it was imported, or its secret is not here")
        return
    split = next((split for split in benchmark.splits if split.name == record.split), None)
    tier = benchmark.tiers[record.tier]
    if split is None or record.generator != tier.generator_version:
        verdict.leave_unchecked(f"{record.id} was made by another generator version, so it can't be made again")
    elif not _can_have_level(split, tier, record.level):
        verdict.fail(LEDGER, f"the level of {record.id} is not one that its split can have", dataset.state.seq + 1)
    elif not _comes_out_again(dataset, split, dataset.seed):
        verdict.fail(LEDGER, f"the seed of {record.id} gives another data set", dataset.state.seq + 1)
    else:
        verdict.regenerated += 1


def _comes_out_again(dataset: Dataset, split: Split, seed: str) -> bool:
    record = dataset.state.record
    made = packing.build(
        dataset.benchmark, replace(split, level=record.level, queries=record.queries), seed, record.size
    )
    return record in (made.record, packing.reissued(made).record)


def _can_have_level(split: Split, tier: Tier, level: int | None) -> bool:
    if split.level is None:
        return level is None
    return level is not None and 0 <= level <= tier.highest_level


def _rerun(dataset: Dataset, run: RunState, replies: dict[str, Reply], verdict: Verdict) -> None:
    name = run.start.solver
    baseline = by_name.baseline(name, dataset) if name in by_name.baseline_names(dataset) else None
    for line, (item, reply) in enumerate(replies.items(), 1):
        if baseline and baseline.solve(dataset.items[item]) == reply:
            continue
        if run.start.release == __version__:
            verdict.fail(run.replies_file, f"the baseline {name} does not give this reply", line, item)
        else:
            verdict.leave_unchecked(f"run {run.number} is of a baseline of release {run.start.release}, which differs")
        return
    verdict.rerun += 1
