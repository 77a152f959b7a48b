"""When a trap, or a whole split, no longer tells models apart. Baselines and submitted runs don't count."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore import stats
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import FULL_MARKS, Tally
from prbench.standings.standing import Standing


@dataclass(frozen=True)
class TrapState:
    """`weakest` is the model that handles the trap least often."""

    name: str
    weakest: Entry
    tally: Tally
    saturated: bool


@dataclass(frozen=True)
class Saturation:
    """`bar` is the threshold's share of full marks or, where the tier has one, of its `ceiling`."""

    standing: Standing
    models: list[Entry]
    ceiling: Entry | None
    bar: int
    traps: list[TrapState]

    @property
    def saturating(self) -> bool:
        return self.models[0].summary.composite >= self.bar

    @property
    def sentence(self) -> str:
        best, scale = self.models[0], self.standing.scale
        ceiling = (
            f", against a ceiling of {report.shown(self.ceiling.summary.composite, scale)}" if self.ceiling else ""
        )
        return (
            f"{'Saturating' if self.saturating else 'Not saturating'}: the best model scores "
            f"{report.shown(best.summary.composite, scale)} ({report.interval_text(best.summary, scale)}; "
            f"n = {best.summary.counts.items}), and the bar is {report.shown(self.bar, scale)}{ceiling}."
        )


def saturation(standing: Standing, threshold: float) -> Saturation | None:
    models = [entry for entry in standing.ranked if entry.run.start.kind == "model"]
    if not models:
        return None
    share = round(threshold * FULL_MARKS / 100)
    ceiling = standing.by_label.get(standing.benchmark.tiers[standing.tier].ceiling)
    traps = []
    for name in standing.traps:
        tallies = [(entry, tally) for entry in models if (tally := entry.summary.traps.get(name)) and tally.n]
        if tallies:
            weakest, tally = min(tallies, key=lambda pair: stats.share(pair[1].handled, pair[1].n))
            traps.append(TrapState(name, weakest, tally, tally.handled * FULL_MARKS >= share * tally.n))
    bar = stats.divide(share * ceiling.summary.composite, FULL_MARKS) if ceiling else share
    return Saturation(standing, models, ceiling, bar, traps)
