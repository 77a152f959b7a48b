"""`score`: grade a file of answers without recording anything."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.running import report
from benchcore.schema import Benchmark, Reply, group_of
from benchcore.scoring import grading
from benchcore.scoring.spelling import fold_keys
from benchcore.solvers.answers import read_answers
from prbench.parcel.benchmark import PARCEL


def score(context: Context, arguments: Namespace) -> int:
    if bool(arguments.split) == bool(arguments.key):
        raise BenchError("score", "it needs one key to grade against", "Give either --split NAME or --key KEY.jsonl.")
    benchmark: Benchmark = PARCEL
    if arguments.key:
        keys = _read_keys(Path(arguments.key))
        item_ids, sealed = dict.fromkeys(keys), False
    else:
        dataset = context.workspace.open(context.workspace.history().find(arguments.split))
        benchmark, keys, sealed = dataset.benchmark, dataset.keys, dataset.state.secret
        item_ids = dict.fromkeys(dataset.items)
    replies = read_answers([Path(arguments.answers)], item_ids, benchmark)
    missing = [item for item in item_ids if item not in replies]
    if missing and sealed:
        cause = f"lacks {console.plural(len(missing), 'item')}, and a partial score would leak the holdout's key"
        raise BenchError(arguments.answers, cause, "Answer every item.")
    grades = [
        grading.grade_reply(benchmark, keys.get(item) or keys[group_of(item)], item, replies.get(item, Reply("")))
        for item in item_ids
    ]
    summary = grading.summarise(benchmark, grades)
    summary = grading.rounded(benchmark, summary) if sealed else summary
    summary = replace(summary, counts=replace(summary.counts, unparsed=summary.counts.unparsed - len(missing)))
    data = {**report.summary_json(benchmark, summary, errors=len(missing)), "complete": not missing, "missing": missing}
    if not sealed:
        data["items"] = report.grades_json(grades)
    lines = []
    for row, grade in zip(data.get("items", ()), grades) if arguments.explain else ():
        key = keys.get(grade.id) or keys[group_of(grade.id)]
        row["notes"] = (
            grading.explain_reply(benchmark, key, grade.id, replies[grade.id])
            if grade.id in replies
            else ["No answer."]
        )
        lines += [
            f"{grade.id}: {report.shown(grade.score, benchmark.scale)}",
            *(f"  - {note}" for note in row["notes"]),
        ]
    context.emit(data, "\n".join([*lines, report.summary_text(benchmark, summary)]))
    if missing:
        console.warn(f"no answer for {console.plural(len(missing), 'item')}, first {missing[0]}; each scores 0.")
    return 1 if missing else 0


def _read_keys(path: Path) -> dict[str, Any]:
    keys = {}
    for place, row in files.read_json_rows(path):
        try:
            key = PARCEL.read_key(fold_keys(row) if isinstance(row, dict) else {})
        except BenchError as error:
            raise BenchError(f"{place}: {error.place}", error.cause, "--key takes a parcel key.jsonl.") from None
        if key.id in keys:
            raise BenchError(place, f"a second key for {key.id}", "Keep one.")
        keys[key.id] = key
    if not keys:
        raise BenchError(path, "holds no key", "--key takes a parcel key.jsonl.")
    return keys
