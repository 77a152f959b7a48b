"""What a Harbor task runs to grade its answer: `python3 scorer.zip KEY.json ANSWER.txt` prints the rewards."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import BenchError
from benchcore.schema import Reply
from benchcore.scoring import grading
from benchcore.workspace.exercise import reward
from prbench.benchmarks import CATALOG


def reply_in(path: Path) -> str:
    """What is no text is the agent's answer all the same, and an empty one."""
    try:
        return files.read_text(path)
    except BenchError:
        return ""


def main() -> None:
    key_file, answer_file = map(Path, sys.argv[1:])
    task = json.loads(key_file.read_bytes())
    scorer = next(listing.scorer for listing in CATALOG.listings if listing.name == task["benchmark"])
    grade = grading.grade_reply(scorer, scorer.read_key(task["key"]), task["id"], Reply(reply_in(answer_file)))
    print(json.dumps({"reward": reward(grade.score, task["floor"]), "composite": grade.composite}))
