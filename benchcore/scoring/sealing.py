"""The totals that may be published while a set is sealed.

Whoever sends in answers chooses all of them, and so can steer a figure onto one item: a median lands on it, and the
mean of one answer among blanks is that answer's score. So no median or ratio is recorded, a figure that too few items
make up is recorded as zero, and the rest is rounded to about the worth of one whole item. The counts of
unanswered and repaired replies stay exact, since the key has no part in them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from benchcore import stats
from benchcore.schema import FULL_MARKS, Grade, Summary, Tally
from benchcore.scoring import grading
from benchcore.scoring.scorer import Scorer

FINEST_STEP = FULL_MARKS // 1000
# Coarser than one point in a hundred, a ranking would mean little. So one item shows more in a set below this size.
SMALLEST_DISCREET_SET = 100
FEWEST_ITEMS_BEHIND_A_PART = 3


def step_for(items: int) -> int:
    """One item's share of the whole, rounded up to a tenth of a point."""
    return _round_up(FULL_MARKS // max(items, SMALLEST_DISCREET_SET), FINEST_STEP) or FINEST_STEP


def sealed_summary(benchmark: Scorer, grades: Sequence[Grade]) -> Summary:
    exact = grading.summarise(benchmark, _without_thin_parts(grades))
    step = step_for(len(grades))

    def rounded(value: int) -> int:
        return min(FULL_MARKS, stats.round_to(value, step))

    return replace(
        exact,
        composite=rounded(exact.composite),
        stderr=blunted_stderr(exact.stderr, len(grades)),
        components={name: rounded(value) for name, value in exact.components.items()},
        traps={name: _without_lone_items(tally) for name, tally in exact.traps.items() if tally.n > 1},
        measures={},
    )


def blunted_stderr(stderr: int | None, items: int) -> int | None:
    """Never less than a step, so that the interval covers the rounding too."""
    step = step_for(items)
    return None if stderr is None else max(step, _round_up(stderr, step))


def _without_thin_parts(grades: Sequence[Grade]) -> list[Grade]:
    earning = Counter(name for grade in grades for name, value in grade.parts.items() if value)
    applying = Counter(name for grade in grades for name in grade.parts)
    thin = {name for name in applying if earning[name] < _fewest_behind_a_part(applying[name])}
    return [
        replace(grade, parts={name: 0 if name in thin else value for name, value in grade.parts.items()})
        for grade in grades
    ]


def _fewest_behind_a_part(items: int) -> int:
    """In a handful of items, a majority is enough: one miss must not wipe out the part."""
    return min(FEWEST_ITEMS_BEHIND_A_PART, items // 2 + 1)


def _without_lone_items(tally: Tally) -> Tally:
    """A count of one would tell whether the one item that was answered has the trap."""
    false_alarms = 0 if tally.false_alarms == 1 else tally.false_alarms
    if tally.unanswered and tally.handled <= 1:
        # A lone answer among blanks stays hidden, whether it handled the trap or missed it.
        missed = 0 if tally.missed == 1 else tally.missed
        return Tally(tally.n, 0, false_alarms, unanswered=tally.n - missed)
    if tally.unanswered:
        return replace(tally, false_alarms=false_alarms)
    handled = 0 if tally.handled == 1 else tally.handled
    return Tally(tally.n, handled, false_alarms)


def _round_up(value: int, step: int) -> int:
    return (value + step - 1) // step * step


def is_finely_rounded(sealed: Summary) -> bool:
    """Release 1.0.0 recorded every figure of a sealed run, to a tenth of a point. Its measures tell it apart."""
    return bool(sealed.measures)


def sealed_like(recorded: Summary, benchmark: Scorer, grades: Sequence[Grade]) -> Summary:
    """The grades' totals, in the same one of the two sealed forms as `recorded`."""
    if not is_finely_rounded(recorded):
        return sealed_summary(benchmark, grades)
    exact = grading.summarise(benchmark, grades)
    return replace(
        exact,
        composite=stats.round_to(exact.composite, FINEST_STEP),
        stderr=exact.stderr and stats.round_to(exact.stderr, FINEST_STEP),
        components={name: stats.round_to(value, FINEST_STEP) for name, value in exact.components.items()},
        measures={
            name: value if benchmark.measures[name].unit == "count" else stats.round_to(value, FINEST_STEP)
            for name, value in exact.measures.items()
        },
    )


def adds_up(benchmark: Scorer, summary: Summary) -> bool:
    """All that can be checked without the key: the composite is the mean of its parts, within rounding."""
    if not set(summary.components) <= set(benchmark.weights):
        return False
    step = FINEST_STEP if is_finely_rounded(summary) else step_for(summary.counts.items)
    return abs(grading.weighted(summary.components, benchmark.weights) - summary.composite) <= step
