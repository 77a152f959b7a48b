"""A whole run as someone hands it in. submissions/SCHEMA.md describes the file."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError, excerpt
from benchcore.scoring.extract import extract_answer
from benchcore.scoring.spelling import fold, fold_keys, squash
from strata_bench.answers.answer import Answer
from strata_bench.answers.reader import TELLTALE_FIELDS, Remarks, read_answer
from strata_bench.tasks import PROBES, TASKS
from strata_bench.world.facts import CLASSIC

SCHEMA_VERSION = "2.0.0"
MAX_BYTES = 16 * files.MIB
TRACKS = ("sandbox", "live")
FIELDS = ("schema_version", "benchmark", "model", "agent_scaffold", "track", "date", "world", "tasks")
SHAPE = 'A submission is {"model": "...", "tasks": {"GEO-01": {...}, ...}}; see submissions/SCHEMA.md.'
_FENCED = re.compile(r"^ {0,3}```[\w ]*\n(.*)\n {0,3}```", re.DOTALL | re.MULTILINE)
_TASKS_KEY = re.compile(r'"tasks"\s*:', re.IGNORECASE)
_TASK_ID = re.compile(r"([a-z]+)0*(\d{1,3})")


@dataclass(eq=False, repr=False)
class Submission:
    model: str
    track: str
    world: str
    answers: dict[str, Answer]
    remarks: Remarks


def load_submission(path: Path) -> Submission:
    return read_submission(_document(path), str(path))


def answers_by_item(path: Path) -> dict[str, object] | None:
    """A submission's answers under the ids of the core's items. None for a file of JSON lines."""
    if not _TASKS_KEY.search(files.read_text(path)):
        return None
    document = _document(path)
    world = read_submission(document, str(path)).world or CLASSIC.id
    entries = reversed(_entries(fold_keys(document)["tasks"]))
    return {
        f"{world}/{_task_id(str(given))}": entry for given, entry in entries if entry and _task_id(str(given)) in TASKS
    }


def _document(path: Path) -> Any:
    text, first_line = files.read_text(path, MAX_BYTES), 1
    if not text.strip():
        raise BenchError(path, "is empty", SHAPE)
    fence = text.find("```") if not text.lstrip().startswith(("{", "[")) else -1
    if fence >= 0 and (fenced := _FENCED.match(text, text.rfind("\n", 0, fence) + 1)):
        text, first_line = fenced[1], text.count("\n", 0, fenced.start(1)) + 1
    return jsontext.parse(text, path, first_line, by_hand=True)


def read_submission(document: Any, place: str) -> Submission:
    fields, remarks = fold_keys(document) if isinstance(document, dict) else {}, Remarks()
    if not isinstance(fields.get("tasks"), (dict, list)):
        raise BenchError(place, 'no "tasks" object', SHAPE)
    for name in fields:
        if name not in (*FIELDS, "schema", "notes"):
            remarks.unknown("submission", "field", name, list(FIELDS))
    text = {name: str(fields[name])[:200] if type(fields.get(name)) in (str, int, float) else "" for name in FIELDS}
    if not text["model"].strip():
        remarks.errors.append('model: missing. Add "model": "the name of the model".')
    track = fold(text["track"]) or TRACKS[0]
    if track not in TRACKS:
        remarks.unreadable("track", text["track"], " or ".join(TRACKS))
        track = TRACKS[0]
    answers = _answers(fields["tasks"], remarks)
    model = text["model"].strip() or "unnamed"
    return Submission(model, track, text["world"], answers, remarks)


def _task_id(given: str) -> str:
    """`geo-01` and `GEO_1` as `GEO-01`."""
    match = _TASK_ID.fullmatch(squash(given))
    return f"{match[1].upper()}-{int(match[2]):02d}" if match else given


def _entries(tasks: dict[Any, Any] | list[Any]) -> list[tuple[object, Any]]:
    if isinstance(tasks, dict):
        return list(tasks.items())
    named = [fold_keys(entry) if isinstance(entry, dict) else {} for entry in tasks]
    return [(fields.get("id") or fields.get("task_id"), entry) for fields, entry in zip(named, tasks)]


def _answers(tasks: dict[Any, Any] | list[Any], remarks: Remarks) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for given, entry in _entries(tasks):
        task_id = _task_id(str(given))
        place = f"tasks.{task_id}"
        if task_id not in TASKS and task_id not in PROBES:
            remarks.unknown("tasks", "task id", str(given), [*TASKS, *PROBES])
        elif task_id in answers:
            remarks.errors.append(f"{place}: answered again as {excerpt(given)}; the first counts. Keep one.")
        elif entry not in (None, "", {}):
            found = extract_answer(entry, TELLTALE_FIELDS).answer if isinstance(entry, str) else None
            answers[task_id] = read_answer(found or entry, place, remarks)
    return answers
