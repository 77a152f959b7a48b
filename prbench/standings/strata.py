"""What the site shows of STRATA alone. No other module of prbench imports strata_bench."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from strata_bench.api import evaluate_submission
from strata_bench.tasks import TASKS


def tasks_that_invite(hard_fail: str) -> tuple[int, int]:
    """How many of STRATA's tasks were written to tempt an answer into it, and how many tasks there are."""
    return sum(task.risk == hard_fail for task in TASKS.values()), len(TASKS)


@dataclass(frozen=True)
class CommunityScore:
    model: str
    score: float
    answered: int
    hard_fails: int


def score_community_entry(path: Path) -> CommunityScore:
    """Of a run on STRATA's classic world."""
    card = evaluate_submission(path, split="strata_classic", track="sandbox")
    return CommunityScore(card["model"], card["headline_score"], card["n_answered"], card["n_hard_fails"])
