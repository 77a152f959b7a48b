"""Where today's scorer disagrees with what an older one recorded.

No old scorer is kept, so an old score can't be worked out again. It is compared with today's instead: equal is
confirmed, and different is a correction, which `verify` and the site show with both values.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore.receipts.history import RunState
from benchcore.receipts.records import Scored
from benchcore.schema import Grade, JsonObject, Summary
from benchcore.scoring import display, grading, sealing
from benchcore.scoring.scorer import Scorer

NAMED_FIGURES = 4


@dataclass(frozen=True)
class Correction:
    run: RunState
    benchmark: Scorer
    recorded: Scored
    today: Summary
    # On a sealed set, today's figure is only the one that the operator's `rescore` recorded.
    regraded: bool = True

    @property
    def recorded_score(self) -> str:
        return display.shown(self.recorded.summary.composite, self.benchmark.scale)

    @property
    def todays_score(self) -> str:
        return display.shown(self.today.composite, self.benchmark.scale)

    @property
    def size(self) -> int:
        return abs(self.today.composite - self.recorded.summary.composite)

    @property
    def other_changes(self) -> str:
        """The first few other figures that differ, each with both values."""
        before = _figures(self.benchmark, self.recorded.summary)
        after = _figures(self.benchmark, self.today)
        changes = [
            f"{name} {before.get(name, 'none')} to {after.get(name, 'none')}"
            for name in {**before, **after}
            if before.get(name) != after.get(name)
        ]
        more = [f"and {len(changes) - NAMED_FIGURES} more"] if len(changes) > NAMED_FIGURES else []
        return "; ".join([*changes[:NAMED_FIGURES], *more])

    def __str__(self) -> str:
        others = f" ({self.other_changes})" if self.other_changes else ""
        scorer = f"scorer {self.benchmark.scorer_version}"
        today = f"{scorer} gives" if self.regraded else f"by the operator's word, as the set is sealed, {scorer} gives"
        return (
            f"run {self.run.number}, {self.run.label} on {self.run.dataset.record.split}: "
            f"scorer {self.recorded.scorer} recorded {self.recorded_score}, "
            f"and {today} {self.todays_score}{others}"
        )

    def to_json(self) -> JsonObject:
        recorded = display.summary_json(self.benchmark, self.recorded.summary)
        today = display.summary_json(self.benchmark, self.today)
        return {
            "run": self.run.number,
            "solver": self.run.start.solver,
            "dataset": self.run.dataset.id,
            "recorded": {"scorer": self.recorded.scorer, **recorded},
            "today": {"scorer": self.benchmark.scorer_version, **today},
        }


def _figures(benchmark: Scorer, summary: Summary) -> dict[str, str]:
    figures = {name: display.shown(value, benchmark.scale) for name, value in summary.components.items()}
    figures["unanswered"] = str(summary.counts.unanswered)
    for name, tally in summary.traps.items():
        figures[name] = f"{tally.handled}/{tally.n} {display.rest_text(tally)}".strip()
    figures["interval"] = f"[{display.interval_text(summary, benchmark.scale)}]"
    for name, measure in benchmark.measures.items():
        if name in summary.measures:
            figures[measure.label] = display.measure_text(measure, summary.measures[name])
    return figures


def totals_like(recorded: Scored, benchmark: Scorer, grades: Sequence[Grade]) -> Summary:
    """What the grades add up to, exactly or as a sealed set's totals, whichever `recorded` holds."""
    if recorded.grades_sha256 is None:
        return sealing.sealed_like(recorded.summary, benchmark, grades)
    return grading.summarise(benchmark, grades)


def older_scores(run: RunState, benchmark: Scorer) -> list[Scored]:
    return [scored for scored in run.scores if scored.scorer < benchmark.scorer_version]


def corrections(run: RunState, benchmark: Scorer, grades: Sequence[Grade]) -> list[Correction]:
    """`grades` are today's."""
    found = []
    for recorded in older_scores(run, benchmark):
        today = totals_like(recorded, benchmark, grades)
        if _without_repairs(today) != _without_repairs(recorded.summary):
            found.append(Correction(run, benchmark, recorded, today))
    return found


def _without_repairs(summary: Summary) -> Summary:
    """The count of repairs is no part of a score, and the first scorers kept none."""
    return replace(summary, counts=replace(summary.counts, repaired=0))


def sealed_corrections(run: RunState, benchmark: Scorer) -> list[Correction]:
    """Those that the ledger alone shows: a `rescore` moved the composite by more than rounding could."""
    if not run.end or run.scores[-1].scorer != benchmark.scorer_version:
        return []
    return [
        Correction(run, benchmark, recorded, run.summary, regraded=False)
        for recorded in older_scores(run, benchmark)
        if abs(recorded.summary.composite - run.summary.composite) >= sealing.step_for(run.size)
    ]
