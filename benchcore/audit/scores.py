"""Check every score that a run has on record, the superseded ones too. `running/runs.py` records them."""

from __future__ import annotations

from benchcore.audit.bound_files import BoundFiles
from benchcore.audit.verdict import Verdict
from benchcore.base import codec, files
from benchcore.receipts import differences
from benchcore.receipts.history import RunState
from benchcore.receipts.ledger import LEDGER
from benchcore.receipts.records import Scored
from benchcore.receipts.results import grades_file
from benchcore.schema import Grade
from benchcore.scoring import pooling, sealing
from benchcore.scoring.scorer import Scorer


def check_without_key(run: RunState, benchmark: Scorer, bound: BoundFiles, verdict: Verdict) -> None:
    line = run.number + 1
    for scorer in sorted({run.start.scorer, *(scored.scorer for scored in run.scores)}):
        if not 1 <= scorer <= benchmark.scorer_version:
            cause = (
                f"run {run.number} names scorer {scorer}, and this verifier knows none past "
                f"{benchmark.scorer_version}: the score is false, or the verifier is older than the ledger"
            )
            verdict.fail(LEDGER, cause, line)
    for scored in run.scores:
        is_blunted = scored.grades_sha256 is None and scored.scorer == benchmark.scorer_version
        if is_blunted and not sealing.adds_up(benchmark, scored.summary):
            verdict.fail(LEDGER, f"the composite of run {run.number} does not follow from its parts", line)
        if scored.grades_sha256:
            bound.matches(run.grades_file(scored.scorer), scored.grades_sha256)


def check_with_key(run: RunState, benchmark: Scorer, grades: list[Grade], bound: BoundFiles, verdict: Verdict) -> None:
    """A score of today's scorer must come out again. An older scorer's is confirmed or corrected."""
    problems_before = len(verdict.problems)
    for scored in run.scores:
        if scored.scorer == benchmark.scorer_version:
            _compare_totals(run, scored, benchmark, grades, verdict)
            if scored.grades_sha256:
                _compare_grades(run, scored, grades, bound, verdict)
    verdict.corrections += differences.corrections(run, benchmark, grades)
    if run.scores[-1].scorer != benchmark.scorer_version:
        verdict.older_scorer += len(run.answers)
    elif len(verdict.problems) == problems_before:
        verdict.rescored += len(run.answers)


def check_pools(run: RunState, benchmark: Scorer, samples: pooling.Samples, verdict: Verdict) -> None:
    """An older scorer's pool is shown nowhere, and the scores behind it are checked as any are."""
    for recorded in run.pools:
        if recorded.scorer == benchmark.scorer_version:
            computed = pooling.pool(benchmark, samples, sealed=recorded.sealed)
            if computed != pooling.Pool(recorded.stderr, recorded.worst):
                verdict.fail(LEDGER, f"the pooled totals of runs {run.numbers} don't reproduce", run.number + 1)


def _compare_totals(run: RunState, scored: Scored, benchmark: Scorer, grades: list[Grade], verdict: Verdict) -> None:
    recorded = codec.encode(scored.summary)
    computed = codec.encode(differences.totals_like(scored, benchmark, grades))
    differing = [name for name, value in computed.items() if value != recorded[name]]
    if differing:
        verdict.fail(LEDGER, f"the totals of run {run.number} don't reproduce: {', '.join(differing)}", run.number + 1)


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
