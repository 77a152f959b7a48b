"""When a trap, or a whole split, no longer tells models apart. Baselines and submitted runs don't count."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore import stats
from benchcore.base import console
from benchcore.receipts.ranking import Entry
from benchcore.schema import FULL_MARKS, Tally
from benchcore.scoring import display
from prbench.standings.entries import is_model, traps_met
from prbench.standings.standing import Standing


@dataclass(frozen=True)
class TrapState:
    """`weakest` is the model that handles the trap least often, and `tally` is that model's."""

    name: str
    weakest: Entry
    tally: Tally
    saturated: bool


@dataclass(frozen=True)
class Saturation:
    """`bar` is the threshold's share of full marks or, where the tier has one, of its `ceiling`.

    `required_share` is the threshold, in millionths.
    """

    standing: Standing
    models: list[Entry]
    ceiling: Entry | None
    required_share: int
    bar: int
    traps: list[TrapState]

    @property
    def best(self) -> Entry:
        return self.models[0]

    @property
    def saturating(self) -> bool:
        return self.best.summary.composite >= self.bar

    @property
    def sentence(self) -> str:
        scale = self.standing.scale
        summary = self.best.summary
        verdict = "Saturating" if self.saturating else "Not saturating"
        score = display.shown(summary.composite, scale)
        evidence = f"{display.interval_text(summary, scale)}; {console.plural(summary.counts.items, 'answer')}"
        bar = display.shown(self.bar, scale)
        if self.ceiling:
            bar += f", against a ceiling of {display.shown(self.ceiling.summary.composite, scale)}"
        return f"{verdict}: the best model scores {score} ({evidence}), and the bar is {bar}."


def saturation(standing: Standing, threshold: float) -> Saturation | None:
    """`threshold` is a percentage. There is nothing to judge until a model is ranked on the leading track."""
    standing = standing.lead
    models = [entry for entry in standing.rivals if is_model(entry)]
    if not models:
        return None
    required_share = round(threshold * FULL_MARKS / 100)

    ceiling_label = standing.benchmark.tiers[standing.tier].ceiling
    ceiling = standing.by_label.get(ceiling_label)
    top_score = ceiling.summary.composite if ceiling else FULL_MARKS
    bar = bar_for(top_score, required_share)

    traps = []
    for name in standing.traps:
        tested = [model for model in models if name in traps_met(model)]
        if tested:
            traps.append(_trap_state(name, tested, required_share))
    return Saturation(standing, models, ceiling, required_share, bar, traps)


def bar_for(top_score: int, required_share: int) -> int:
    return stats.divide(required_share * top_score, FULL_MARKS)


def is_handled_enough(tally: Tally, required_share: int) -> bool:
    # Multiplied out, so that a share just under the threshold is not rounded up to it.
    return tally.handled * FULL_MARKS >= required_share * tally.n


def _trap_state(name: str, models: Sequence[Entry], required_share: int) -> TrapState:
    def share_handled(model: Entry) -> int:
        tally = model.summary.traps[name]
        return stats.share(tally.handled, tally.n)

    weakest = min(models, key=share_handled)
    tally = weakest.summary.traps[name]
    return TrapState(name, weakest, tally, is_handled_enough(tally, required_share))
