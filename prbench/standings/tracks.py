"""Tracks. Where models have a budget of queries, runs are ranked only among those that had the same means."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.base import console
from benchcore.receipts.history import RunState


@dataclass(frozen=True)
class Track:
    """The runs with one budget of `queries` or, where that is None, those that had the files themselves."""

    queries: int | None

    @property
    def name(self) -> str:
        return "files" if self.queries is None else console.plural(self.queries, "query")


FILES = Track(None)


def track_of(run: RunState, budget: int | None) -> Track | None:
    """`budget` is the data set's own. A set without one has no tracks, and a baseline stands beside them all."""
    if budget is None or run.start.kind == "baseline":
        return None
    queries = run.start.settings.get("queries", "")
    return Track(int(queries)) if queries.isdecimal() else FILES
