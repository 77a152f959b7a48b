"""`verify --reproduce`: make each data set again from its seed, and each baseline's replies from the items."""

from __future__ import annotations

from benchcore import __version__
from benchcore.audit.verdict import Verdict
from benchcore.base import jsontext
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import LEDGER, Problem
from benchcore.schema import Reply
from benchcore.solvers import choice
from benchcore.workspace import datasets
from benchcore.workspace.datasets import SECRET, Dataset


def regenerate(dataset: Dataset, verdict: Verdict) -> None:
    state, record, benchmark = dataset.state, dataset.state.record, dataset.benchmark
    seed, place = record.seed, f"{state.folder}/{SECRET}"
    if record.secret_sha256 and (dataset.root / place).is_file():
        seed = str(jsontext.parse(dataset.read(SECRET, record.secret_sha256).decode("latin-1"), place))
    split = next((split for split in benchmark.splits if split.name == record.split), None)
    if seed is None:
        return
    if split is None or record.generator != benchmark.tiers[record.tier].generator_version:
        verdict.unchecked.append(f"{state.id} was made by another generator version, so it can't be made again")
    elif datasets.build(benchmark, split, seed, record.size).record != record:
        verdict.problems.append(Problem(LEDGER, f"the seed of {state.id} gives another data set", state.seq + 1))
    else:
        verdict.regenerated += 1


def rerun(dataset: Dataset, run: RunState, replies: dict[str, Reply], verdict: Verdict) -> None:
    known = run.start.solver in choice.baseline_names(dataset)
    solve = choice.baseline(run.start.solver, dataset).solve if known else None
    for line, (item, reply) in enumerate(replies.items(), 1):
        if solve is None or solve(dataset.items[item]) != reply:
            if run.start.release == __version__:
                cause = f"the baseline {run.start.solver} does not give this reply"
                verdict.problems.append(Problem(run.replies_file, cause, line, item))
            else:
                verdict.unchecked.append(
                    f"run {run.number} is of a baseline of release {run.start.release}, which differs"
                )
            return
    verdict.rerun += 1
