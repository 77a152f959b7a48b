"""`score`: grade a file of answers without recording anything."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.benchmark import Benchmark
from benchcore.cli.context import Context
from benchcore.reports import totals
from benchcore.schema import Grade, Reply, Summary, group_of
from benchcore.scoring import display, grading, sealing
from benchcore.scoring.spelling import fold_keys
from benchcore.solvers.answers import read_answers
from benchcore.workspace.workspace import Workspace
from prbench.parcel.benchmark import PARCEL

KEY_REMEDY = "--key takes a parcel key.jsonl."


@dataclass(frozen=True)
class _AnswerKey:
    """What the answers are graded against: a data set of the workspace, or a file of keys."""

    benchmark: Benchmark
    keys: Mapping[str, Any]
    item_ids: Collection[str]
    sealed: bool

    def of(self, item_id: str) -> Any:
        """A file of keys has one for each item, and a data set has one for each group."""
        return self.keys.get(item_id) or self.keys[group_of(item_id)]

    def grade(self, item_id: str, reply: Reply | None) -> Grade:
        return grading.grade_reply(self.benchmark, self.of(item_id), item_id, reply or Reply(""))

    def explain(self, item_id: str, reply: Reply | None) -> list[str]:
        if reply is None:
            return ["No answer."]
        return grading.explain_reply(self.benchmark, self.of(item_id), item_id, reply)


def score(context: Context, arguments: Namespace) -> int:
    if bool(arguments.split) == bool(arguments.key):
        raise BenchError("score", "it needs one key to grade against", "Give either --split NAME or --key KEY.jsonl.")
    key = _key_from_file(Path(arguments.key)) if arguments.key else _key_of_split(context.workspace, arguments.split)
    answers = read_answers([Path(arguments.answers)], key.item_ids, key.benchmark)
    replies = answers.replies
    missing = [item_id for item_id in key.item_ids if item_id not in replies]
    if missing and key.sealed:
        cause = f"lacks {console.plural(len(missing), 'item')}, and a partial score would leak the holdout's key"
        raise BenchError(arguments.answers, cause, "Answer every item.")

    # An item that the file leaves out scores 0. One whose request failed says nothing about the model.
    failed = [item_id for item_id in missing if item_id in answers.failed]
    left_out = [item_id for item_id in missing if item_id not in answers.failed]
    grades = [key.grade(item_id, replies.get(item_id)) for item_id in key.item_ids if item_id not in answers.failed]
    summary = _summarise(key, grades, len(left_out))
    data = display.summary_json(key.benchmark, summary, errors=len(missing))
    data.update(complete=not missing, missing=missing, failed=failed)
    lines = []
    if not key.sealed:
        data["items"] = totals.grades_json(grades)
    if arguments.explain and not key.sealed:
        for row, grade in zip(data["items"], grades):
            row["notes"] = key.explain(grade.id, replies.get(grade.id))
            # The missing ones are counted in one warning, so that they don't bury the others.
            if grade.id in replies:
                lines.append(f"{grade.id}: {display.shown(grade.score, key.benchmark.scale)}")
                lines += [f"  - {note}" for note in row["notes"]]
    lines.append(totals.summary_text(key.benchmark, summary))
    if failed:
        lines.append(f"Incomplete: these totals leave out {console.plural(len(failed), 'item')} whose request failed.")
    context.emit(data, "\n".join(lines))
    if left_out:
        console.warn(f"no answer for {console.plural(len(left_out), 'item')}, first {left_out[0]}; each scores 0.")
    return 1 if missing else 0


def _summarise(key: _AnswerKey, grades: Sequence[Grade], missing: int) -> Summary:
    summarise = sealing.sealed_summary if key.sealed else grading.summarise
    summary = summarise(key.benchmark, grades)
    # A missing answer was graded as an empty reply, but it is reported as an error rather than as unparsed.
    counts = replace(summary.counts, unparsed=summary.counts.unparsed - missing)
    return replace(summary, counts=counts)


def _key_of_split(workspace: Workspace, split: str) -> _AnswerKey:
    dataset = workspace.open(workspace.history().find(split))
    return _AnswerKey(dataset.benchmark, dataset.keys, dataset.items.keys(), sealed=dataset.state.secret)


def _key_from_file(path: Path) -> _AnswerKey:
    keys = {}
    for place, row in files.read_json_rows(path):
        try:
            key = PARCEL.read_key(fold_keys(row) if isinstance(row, dict) else {})
        except BenchError as error:
            raise BenchError(f"{place}: {error.place}", error.cause, KEY_REMEDY) from None
        if key.id in keys:
            raise BenchError(place, f"a second key for {key.id}", "Keep one.")
        keys[key.id] = key
    if not keys:
        raise BenchError(path, "holds no key", KEY_REMEDY)
    return _AnswerKey(PARCEL, keys, keys.keys(), sealed=False)
