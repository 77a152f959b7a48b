"""The county study's trial: grade the stored conversations in trials/county/ again, and give the docs' figures."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchcore import stats
from benchcore.audit.verify import verify
from benchcore.receipts.results import load_replies
from benchcore.schema import Grade
from benchcore.scoring import display
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG
from tools.bench.speed import REPOSITORY

TRIAL = Workspace(REPOSITORY / "trials/county", CATALOG)


def trial(folder: Path) -> Iterator[str]:
    verdict = verify(TRIAL.root, CATALOG)
    if verdict.problems:
        sys.exit(f"{verdict.problems[0].place}: {verdict.problems[0].cause}")
    for run in verdict.chain.history.runs.values():
        grades = TRIAL.open(run.dataset).grade(load_replies(TRIAL.root, run))
        yield f"{run.title}: {_figures(grades)}"
        for level in sorted({grade.facts["level"] for grade in grades}):
            at_level = [grade for grade in grades if grade.facts["level"] == level]
            scores = " ".join(f"{grade.composite:.0f}" for grade in at_level)
            yield f"  level {level}: {_figures(at_level)}; each: {scores}"


def _figures(grades: Sequence[Grade]) -> str:
    score = display.shown(stats.mean([grade.score for grade in grades]))
    error = display.shown(stats.median([grade.facts["error"] for grade in grades if "error" in grade.facts]))
    covered = sum(grade.facts["covered"] for grade in grades)
    return f"{score} on {len(grades)} items; median error {error}%; its interval covers {covered}"


SECTIONS = {"trial": trial}
