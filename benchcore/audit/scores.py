"""Check a run's recorded scores by grading its replies again. `running/runs.py` records them."""

from __future__ import annotations

from benchcore.audit.bound_files import BoundFiles
from benchcore.audit.verdict import Verdict
from benchcore.base import files
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import LEDGER
from benchcore.receipts.records import Scored, stored_summary
from benchcore.receipts.results import grades_file
from benchcore.schema import Benchmark, Grade, Reply
from benchcore.scoring import grading
from benchcore.workspace.datasets import Dataset


def check_without_key(run: RunState, benchmark: Benchmark, bound: BoundFiles, verdict: Verdict) -> None:
    for scored in run.scores:
        if scored.scorer == benchmark.scorer_version and not grading.adds_up(benchmark, scored.summary):
            verdict.fail(LEDGER, f"the composite of run {run.number} does not follow from its parts", run.number + 1)
        if scored.grades_sha256:
            bound.matches(run.grades_file(scored.scorer), scored.grades_sha256)


def check_with_key(
    run: RunState, dataset: Dataset, replies: dict[str, Reply], bound: BoundFiles, verdict: Verdict
) -> None:
    benchmark = dataset.benchmark
    scored = run.scores[-1]
    if scored.scorer != benchmark.scorer_version:
        verdict.older_scorer += len(run.answers)
        is_newer = scored.scorer > benchmark.scorer_version
        remedy = "a newer prbench can check it" if is_newer else "`rescore` grades it anew"
        verdict.unchecked.append(f"run {run.number} was graded by scorer {scored.scorer}; {remedy}")
        return
    problems_before = len(verdict.problems)
    grades = dataset.grade(replies)
    summary = grading.summarise(benchmark, grades)
    if scored.grades_sha256 is None:
        summary = grading.rounded(benchmark, summary)
    else:
        _compare_grades(run, scored, grades, bound, verdict)
    recorded = stored_summary(scored.summary)
    differing = [name for name, value in stored_summary(summary).items() if value != recorded[name]]
    if differing:
        verdict.fail(LEDGER, f"the totals of run {run.number} don't reproduce: {', '.join(differing)}", run.number + 1)
    if len(verdict.problems) == problems_before:
        verdict.rescored += len(run.answers)


def _compare_grades(run: RunState, scored: Scored, grades: list[Grade], bound: BoundFiles, verdict: Verdict) -> None:
    name = run.grades_file(scored.scorer)
    computed = grades_file(grades)
    stored = bound.read(name, may_be_absent=True)
    problems_before = len(verdict.problems)
    if stored is not None:
        for number, (grade, ours, theirs) in enumerate(zip(grades, computed.splitlines(), stored.splitlines()), 1):
            if ours != theirs:
                verdict.fail(name, f"the stored grade differs: re-scoring gives {grade.composite}", number, grade.id)
    if files.sha256(computed) != scored.grades_sha256 and len(verdict.problems) == problems_before:
        verdict.fail(name, "re-scoring gives other grades than the ledger records")
