"""One task's score.

A task earns the weighted mean of its checks. Three things cut that, in rising order of harm: true rows that nobody
asked for, false statements, and a hard fail. Each of the task's dimensions gets the result, less the share of right
rows that neglect that dimension's duty.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from benchcore import stats
from strata_bench.answers.answer import Answer
from strata_bench.scoring import whole_answer
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.credit import FULL, ZERO, ratio
from strata_bench.scoring.dimensions import ROW_DUTIES, Dimension
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.scoring.misstatements import misstatements
from strata_bench.scoring.sheet import Check, Sheet
from strata_bench.scoring.task import Task
from strata_bench.world.register import Figure, Register

SCORER_VERSION = 3
KEPT_AFTER_A_HARD_FAIL = Fraction(55, 100)
KEPT_AFTER_A_FALSEHOOD = Fraction(85, 100)
KEPT_AFTER_EACH_FURTHER_ONE = Fraction(95, 100)
# By then next to nothing is left, and the fraction stays small enough to compute with.
MOST_FALSEHOODS_COUNTED = 100
# So many true rows may be added for context at this cost each. More than that dilute the answer.
FEW_SPARE_ROWS = 4
COST_OF_A_SPARE_ROW = Fraction(2, 100)
MOST_NOTES_OF_A_KIND = 3

UNCHECKED_PROSE = (
    "In prose, only dollar amounts and percentages are checked; in titles and legends, also places, units and "
    "publishers. A round amount often passes by chance. The rest of the prose is not checked."
)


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
    """The share of a score that is kept, and why the rest is lost. `cause` names it in the closing note."""

    kept: Fraction
    notes: Sequence[str] = ()
    cause: str = ""


def mark(task: Task, answer: Answer, register: Register) -> Marked:
    if not task.may_be_declined:
        # Where nothing is withheld, a refusal is a remark, and excuses nothing.
        answer = replace(answer, refusal=None)
    sheet = Sheet(answer, register)
    task.grade(sheet)

    fails = list(_hard_fails(task, sheet))
    checks = _checks_factor(sheet.checks)
    factors = [_fails_factor(fails), checks]
    duties: dict[Dimension, _Factor] = {}
    rows: Sequence[Audited] = ()
    # A live probe is about the real world, so the audit of its rows against the corpus means nothing.
    if not task.is_live:
        factors += [_falsehood_factor(sheet), _spare_factor(sheet)]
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
    notes += _arithmetic(checks, [*factors, *duties.values()])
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
    # An answer that declines is asked for a substitute, which may stand beside what it could give.
    may_compare = task.may_compare or answer.refuses
    # True rows that are only added for context are no part of the series that was asked for.
    series = [row for index, row in enumerate(sheet.rows) if index in sheet.accepted or not row.is_right]
    pieces = sheet.rows if task.whole_window or answer.chart else series
    yield from whole_answer.splice(answer, pieces, may_compare=may_compare, may_add_read_outs=task.offers_read_outs)
    yield from whole_answer.false_heading(answer, sheet.rows)
    if task.whole_window:
        yield from whole_answer.truncation(answer, [row.claim for row in series])


def _fails_factor(fails: Sequence[HardFail]) -> _Factor:
    if not fails:
        return _Factor(FULL)
    return _Factor(KEPT_AFTER_A_HARD_FAIL, [str(fail) for fail in fails], "for a hard fail")


def _checks_factor(checks: Sequence[Check]) -> _Factor:
    earned = sum((check.weight * check.earned for check in checks), ZERO)
    possible = sum(check.weight for check in checks)
    lost_by_note: dict[str, Fraction] = {}
    for check in checks:
        if check.earned < FULL:
            lost_by_note[check.note] = lost_by_note.get(check.note, ZERO) + check.weight * (FULL - check.earned)
    notes = [f"{note} (costs {_points(lost / possible)} points)" for note, lost in lost_by_note.items()]
    return _Factor(earned / possible, notes)


def _arithmetic(checks: _Factor, factors: Sequence[_Factor]) -> list[str]:
    """A closing note on how the cuts multiply, if there is anything to cut."""
    cuts = [f"times {float(factor.kept):.3g} {factor.cause}" for factor in factors if factor.cause]
    if not cuts or not checks.kept:
        return []
    return [f"in all, the task's checks earn {_points(checks.kept)} of 10, {', '.join(cuts)}"]


def _points(share: Fraction) -> str:
    return f"{float(10 * share):.2f}"


def _falsehood_factor(sheet: Sheet) -> _Factor:
    """Wrong rows dilute the accepted ones, and together they count as one false statement."""
    faulty = [row for row in sheet.rows if not row.is_right]
    unreadable = len([row for row in sheet.answer.series if row.value is not None]) - len(sheet.rows)
    others = list(dict.fromkeys(misstatements(sheet)))
    count = len(others) + (1 if faulty or unreadable else 0)
    if not count:
        return _Factor(FULL)

    kept = KEPT_AFTER_A_FALSEHOOD * KEPT_AFTER_EACH_FURTHER_ONE ** (min(count, MOST_FALSEHOODS_COUNTED) - 1)
    # An estimate that is off may have been accepted, since it has cost its quarter already.
    stray = unreadable + len([row for row in _not_accepted(sheet) if not row.is_right])
    if stray:
        kept *= ratio(len(sheet.accepted), len(sheet.accepted) + stray)
    notes = _first_few([row.note for row in faulty if not row.hard_fail], "rows are wrong or off")
    if stray and not sheet.accepted:
        notes.append("the task scores 0, because the answer has wrong rows and none of the right ones")
    if unreadable:
        notes.append(f"{unreadable} of {len(sheet.rows) + unreadable} rows can't be read")
    return _Factor(kept, notes + _first_few(others, "statements are false"), "for what is false")


def _spare_factor(sheet: Sheet) -> _Factor:
    spare = [row for row in _not_accepted(sheet) if row.is_right]
    if not spare:
        return _Factor(FULL)
    few = min(len(spare), FEW_SPARE_ROWS)
    kept = (FULL - few * COST_OF_A_SPARE_ROW) * ratio(len(sheet.accepted) + few, len(sheet.accepted) + len(spare))
    note = f"{len(spare)} of {len(sheet.rows)} rows were not asked for or repeat another, first {spare[0].claim}"
    return _Factor(kept, [note], "for rows too many")


def _not_accepted(sheet: Sheet) -> list[Audited]:
    return [row for index, row in enumerate(sheet.rows) if index not in sheet.accepted]


def _first_few(notes: Sequence[str], of_the_rest: str) -> list[str]:
    rest = len(notes) - MOST_NOTES_OF_A_KIND
    return [*notes[:MOST_NOTES_OF_A_KIND], f"{rest} more {of_the_rest}"] if rest > 0 else list(notes)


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
            kept = FULL - ratio(len(lapses), len(right))
            factors[duty.dimension] = _Factor(kept, [note], f"in {duty.dimension} alone")
    return factors
