"""One task's score: its checks, the precision of its rows, and its hard fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Callable

from benchcore import stats
from strata_bench.answers.answer import Answer
from strata_bench.scoring import hard_fails
from strata_bench.scoring.audit import CORE_LABELS, Audited
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.scoring.sheet import ALL, NONE, Sheet, ratio
from strata_bench.scoring.task import SOURCE, SPATIAL, VISUAL, Task
from strata_bench.world.register import Figure, Register

SCORER_VERSION = 1
AFTER_A_HARD_FAIL = Fraction(55, 100)
NOTES_ON_ROWS = 3


@dataclass(eq=False, repr=False)
class Marked:
    """`parts` are millionths by dimension. `expected` are the printed figures that the task asked for."""

    parts: dict[str, int]
    hard_fails: list[str]
    notes: list[str]
    rows: Sequence[Audited] = ()
    expected: Sequence[Figure] = ()


def _is_placed(row: Audited) -> bool:
    label = row.claim.label
    place = "core" if row.geography == "district" else row.geography
    return label == place or (label == "downtown" and place != "metro")


def _is_sourced(row: Audited) -> bool:
    return bool(row.claim.sources if row.kind == "printed" else row.claim.row.source_id or row.claim.row.method)


def _is_marked(row: Audited) -> bool:
    marker = row.claim.row.marker
    return marker != "hollow" if row.claim.row.status == "reported" else marker == "hollow"


# What a dimension asks of each right row, beyond its value.
_ROW_DUTIES: dict[str, tuple[Callable[[Audited], bool], str]] = {
    SPATIAL: (_is_placed, "don't name their true geography"),
    SOURCE: (_is_sourced, "don't name their source"),
    VISUAL: (_is_marked, "have a marker that belies their status"),
}


def mark(task: Task, answer: Answer, register: Register) -> Marked:
    sheet = Sheet(answer, register)
    task.grade(sheet)
    checks, is_live = sheet.all_checks(), task.family == "LIVE"
    earned = sum((check.weight * check.earned for check in checks), NONE) / sum(check.weight for check in checks)
    fails = [*sheet.hard_fails, *hard_fails.of_drawing(answer, [row.claim for row in sheet.rows])]
    notes = [check.note for check in checks if check.earned < 1]
    shares = dict.fromkeys(task.dimensions, ALL)
    if not is_live:
        fails += _against_the_corpus(task, sheet)
        earned *= _precision(sheet, notes)
        right = [row for row in sheet.rows if row.is_right]
        for dimension, (is_done, lapse) in _ROW_DUTIES.items():
            if dimension in shares and (lapses := sum(not is_done(row) for row in right)):
                shares[dimension] = 1 - ratio(lapses, len(right))
                notes.append(f"{dimension}: {lapses} of {len(right)} right rows {lapse}")
    if fails:
        earned *= AFTER_A_HARD_FAIL
    return Marked(
        parts={name: stats.share(*(earned * share).as_integer_ratio()) for name, share in shares.items()},
        hard_fails=sorted({fail.code for fail in fails}),
        notes=list(dict.fromkeys([f"{fail.code}: {fail.note}" for fail in fails] + notes)),
        rows=() if is_live else sheet.rows,
        expected=sheet.expected,
    )


def _against_the_corpus(task: Task, sheet: Sheet) -> Iterator[HardFail]:
    answer, rows = sheet.answer, sheet.rows
    yield from hard_fails.of_rows(rows)
    yield from hard_fails.of_splicing(answer, rows, may_compare=task.may_compare or sheet.declines)
    if not sheet.declines and not any(row.claim.label in CORE_LABELS for row in rows):
        yield from hard_fails.of_heading(answer, rows)
    if task.whole_window:
        yield from hard_fails.of_truncation(answer, [row.claim for row in rows])


def _precision(sheet: Sheet, notes: list[str]) -> Fraction:
    """The share of rows that were asked for. An estimate that is off has cost its cell already."""
    given = sum(row.value is not None for row in sheet.answer.series)
    faults = [row.note for row in sheet.rows if row.note and not row.hard_fail]
    notes += faults[:NOTES_ON_ROWS]
    if len(faults) > NOTES_ON_ROWS:
        notes.append(f"{len(faults) - NOTES_ON_ROWS} more rows are wrong or off")
    spare = [row for index, row in enumerate(sheet.rows) if row.is_right and index not in sheet.asked_rows]
    if spare:
        notes.append(f"{len(spare)} of {given} rows were not asked for or repeat another, first {spare[0].claim}")
    if given > len(sheet.rows):
        notes.append(f"{given - len(sheet.rows)} of {given} rows can't be read")
    return ratio(len(sheet.asked_rows), given) if given else ALL
