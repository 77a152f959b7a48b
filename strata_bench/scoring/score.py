"""One task's score.

A task earns the weighted mean of its checks, times the share of its rows that the grader accepted. A hard fail cuts
that. Each of the task's dimensions gets the result, less the share of right rows that neglect that dimension's duty.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from benchcore import stats
from strata_bench.answers.answer import Answer
from strata_bench.scoring import whole_answer
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.credit import FULL, ZERO, ratio
from strata_bench.scoring.dimensions import ROW_DUTIES, Dimension
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.scoring.sheet import Check, Sheet
from strata_bench.scoring.task import Task
from strata_bench.world.register import Figure, Register

SCORER_VERSION = 1
KEPT_AFTER_A_HARD_FAIL = Fraction(55, 100)
MOST_NOTES_ON_ROWS = 3


@dataclass
class Marked:
    """`parts` are millionths by dimension. `expected` are the printed figures that the task asked for."""

    parts: dict[str, int]
    hard_fails: list[str]
    notes: list[str]
    rows: Sequence[Audited] = ()
    expected: Sequence[Figure] = ()


@dataclass(frozen=True)
class _Factor:
    """The share of a score that is kept, and why the rest is lost."""

    kept: Fraction
    notes: Sequence[str] = ()


def mark(task: Task, answer: Answer, register: Register) -> Marked:
    sheet = Sheet(answer, register)
    task.grade(sheet)

    fails = list(_hard_fails(task, sheet))
    factors = [_fails_factor(fails), _checks_factor(sheet.all_checks())]
    duties: dict[Dimension, _Factor] = {}
    rows: Sequence[Audited] = ()
    # A live probe is about the real world, so the audit of its rows against the corpus means nothing.
    if not task.is_live:
        factors.append(_precision_factor(sheet))
        duties = _duty_factors(task, sheet.rows)
        rows = sheet.rows

    earned = FULL
    for factor in factors:
        earned *= factor.kept
    parts: dict[str, int] = {}
    for dimension in task.dimensions:
        part = earned * duties[dimension].kept if dimension in duties else earned
        parts[dimension] = stats.share(part.numerator, part.denominator)

    notes = [note for factor in (*factors, *duties.values()) for note in factor.notes]
    return Marked(
        parts=parts,
        hard_fails=sorted({fail.code for fail in fails}),
        notes=list(dict.fromkeys(notes)),
        rows=rows,
        expected=sheet.expected,
    )


def _hard_fails(task: Task, sheet: Sheet) -> Iterator[HardFail]:
    answer = sheet.answer
    claims = [row.claim for row in sheet.rows]
    yield from sheet.hard_fails
    yield from whole_answer.hidden_gaps(answer, claims)
    yield from whole_answer.shared_scale(answer, claims)
    if task.is_live:
        return
    yield from whole_answer.row_fails(sheet.rows)
    # An answer that declines is asked for a substitute, so it may show metro figures under the heading of the request.
    yield from whole_answer.splice(answer, sheet.rows, may_compare=task.may_compare or sheet.declines)
    if not sheet.declines:
        yield from whole_answer.false_heading(answer, sheet.rows)
    if task.whole_window:
        yield from whole_answer.truncation(answer, claims)


def _fails_factor(fails: Sequence[HardFail]) -> _Factor:
    if not fails:
        return _Factor(FULL)
    return _Factor(KEPT_AFTER_A_HARD_FAIL, [str(fail) for fail in fails])


def _checks_factor(checks: Sequence[Check]) -> _Factor:
    earned = sum((check.weight * check.earned for check in checks), ZERO)
    possible = sum(check.weight for check in checks)
    notes = [check.note for check in checks if check.earned < FULL]
    return _Factor(earned / possible, notes)


def _precision_factor(sheet: Sheet) -> _Factor:
    """The share of the rows with a value that the grader accepted."""
    given = len([row for row in sheet.answer.series if row.value is not None])
    if not given:
        return _Factor(FULL)

    faults = [row.note for row in sheet.rows if row.note and not row.hard_fail]
    notes = faults[:MOST_NOTES_ON_ROWS]
    if len(faults) > MOST_NOTES_ON_ROWS:
        notes.append(f"{len(faults) - MOST_NOTES_ON_ROWS} more rows are wrong or off")

    spare = [row for index, row in enumerate(sheet.rows) if row.is_right and index not in sheet.accepted]
    if spare:
        notes.append(f"{len(spare)} of {given} rows were not asked for or repeat another, first {spare[0].claim}")

    unreadable = given - len(sheet.rows)
    if unreadable:
        notes.append(f"{unreadable} of {given} rows can't be read")
    return _Factor(ratio(len(sheet.accepted), given), notes)


def _duty_factors(task: Task, rows: Sequence[Audited]) -> dict[Dimension, _Factor]:
    """For each of the task's dimensions whose duty some right row neglects."""
    right = [row for row in rows if row.is_right]
    factors = {}
    for duty in ROW_DUTIES:
        if duty.dimension not in task.dimensions:
            continue
        lapses = [row for row in right if not duty.is_met_by(row)]
        if lapses:
            note = f"{duty.dimension}: {len(lapses)} of {len(right)} right rows {duty.lapse}"
            factors[duty.dimension] = _Factor(FULL - ratio(len(lapses), len(right)), [note])
    return factors
