"""Facts about one ranked run."""

from __future__ import annotations

from benchcore.receipts.ranking import Entry
from benchcore.schema import Tally


def is_baseline(entry: Entry) -> bool:
    return entry.run.start.kind == "baseline"


def is_model(entry: Entry) -> bool:
    """Whether the operator called a model's API for it. Programs and submitted answers are not models."""
    return entry.run.start.kind == "model"


def day_ended(entry: Entry) -> str:
    return entry.run.ended[: len("YYYY-MM-DD")]


def traps_met(entry: Entry) -> dict[str, Tally]:
    """The traps that at least one item had. A summary also lists those that only drew false alarms."""
    return {name: tally for name, tally in entry.summary.traps.items() if tally.n}
