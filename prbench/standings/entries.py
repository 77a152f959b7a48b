"""Facts about one ranked run."""

from __future__ import annotations

from dataclasses import asdict

from benchcore import stats
from benchcore.base.tokens import Tokens
from benchcore.receipts.ranking import Entry
from benchcore.receipts.records import Usage
from benchcore.schema import Tally


def is_baseline(entry: Entry) -> bool:
    return entry.run.start.kind == "baseline"


def is_model(entry: Entry) -> bool:
    """Whether the operator called a model's API for it. Programs and submitted answers are not models."""
    return entry.run.start.kind == "model"


def day_ended(entry: Entry) -> str:
    return entry.run.ended[: len("YYYY-MM-DD")]


def mean_usage(entry: Entry) -> Usage:
    """Of one pass through the set."""
    usages = [run.end.usage for run in entry.runs if run.end]
    tokens = Tokens.sum(usages).scaled(1, per=len(usages))
    latency = stats.median([usage.median_latency_ms for usage in usages])
    served = sorted({model for usage in usages for model in usage.served_models})
    versions = sorted({version for usage in usages for version in usage.tool_versions})
    return Usage(
        **asdict(tokens), median_latency_ms=latency, served_models=tuple(served), tool_versions=tuple(versions)
    )


def traps_met(entry: Entry) -> dict[str, Tally]:
    """The traps that at least one item had. A summary also lists those that only drew false alarms."""
    return {name: tally for name, tally in entry.summary.traps.items() if tally.n}
