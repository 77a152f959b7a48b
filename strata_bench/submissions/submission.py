"""A whole run as someone hands it in. submissions/SCHEMA.md describes the file."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError, excerpt
from benchcore.schema import JsonObject
from benchcore.scoring.extract import extract_answer
from benchcore.scoring.spelling import fold, fold_keys, squash
from strata_bench.answers.answer import Answer
from strata_bench.answers.reader import TELLTALE_FIELDS, read_answer
from strata_bench.answers.remarks import Remarks
from strata_bench.answers.values import as_text
from strata_bench.tasks import PROBES, TASKS
from strata_bench.world.facts import CLASSIC

Track = Literal["sandbox", "live"]
TRACKS: tuple[Track, ...] = ("sandbox", "live")
DEFAULT_TRACK: Track = "sandbox"

SCHEMA_VERSION = "2.0.0"
MAX_BYTES = 16 * files.MIB
_MAX_FIELD_CHARACTERS = 200
_FIELDS = ("schema_version", "benchmark", "model", "agent_scaffold", "track", "date", "world", "tasks")
# These draw no warning, and are never suggested for a misspelt field.
_TOLERATED_FIELDS = ("schema", "notes")
_UNANSWERED: tuple[object, ...] = (None, "", {})
_SHAPE = 'A submission is {"model": "...", "tasks": {"GEO-01": {...}, ...}}; see submissions/SCHEMA.md.'

_FENCED_BLOCK = re.compile(r"^ {0,3}```[\w ]*\n(?P<content>.*)\n {0,3}```", re.DOTALL | re.MULTILINE)
_TASKS_KEY = re.compile(r'"tasks"\s*:', re.IGNORECASE)
_TASK_ID = re.compile(r"(?P<family>[a-z]+)0*(?P<number>\d{1,3})")


@dataclass(frozen=True)
class Submission:
    """`world` is the id that the file names, or empty. `answers` are by task id."""

    model: str
    track: Track
    world: str
    answers: dict[str, Answer]
    remarks: Remarks


def track_named(name: str) -> Track | None:
    return next((track for track in TRACKS if track == name), None)


def load_submission(path: Path) -> Submission:
    return read_submission(_load_json(path), str(path))


def read_submission(document: Any, place: str) -> Submission:
    """Only a document without tasks is refused. Any other fault becomes a remark."""
    fields = _fields_of(document)
    if not isinstance(fields.get("tasks"), (dict, list)):
        raise BenchError(place, 'no "tasks" object', _SHAPE)
    remarks = Remarks()
    for name in fields:
        if name not in _FIELDS and name not in _TOLERATED_FIELDS:
            remarks.unknown("submission", "field", name, _FIELDS)
    return Submission(
        model=_read_model(fields, remarks),
        track=_read_track(fields, remarks),
        world=_text_field(fields, "world"),
        answers=_read_answers(fields["tasks"], remarks),
        remarks=remarks,
    )


def answers_by_item(path: Path) -> dict[str, object] | None:
    """A submission's answers under the ids of the core's items. None for a file of JSON lines."""
    if not _TASKS_KEY.search(files.read_text(path)):
        return None
    document = _load_json(path)
    world = read_submission(document, str(path)).world or CLASSIC.id
    answers: dict[str, object] = {}
    # Going backwards leaves the first answer to a task that is answered twice.
    for given_id, entry in reversed(_entries(_fields_of(document)["tasks"])):
        task_id = _task_id(str(given_id))
        if entry and task_id in TASKS:
            answers[f"{world}/{task_id}"] = entry
    return answers


def _load_json(path: Path) -> Any:
    """A file that was saved from a chat may have its JSON in a Markdown code block."""
    text = files.read_text(path, MAX_BYTES)
    if not text.strip():
        raise BenchError(path, "is empty", _SHAPE)
    first_line = 1
    block = _fenced_block(text)
    if block:
        first_line += text.count("\n", 0, block.start("content"))
        text = block["content"]
    return jsontext.parse(text, path, first_line, by_hand=True)


def _fenced_block(text: str) -> re.Match[str] | None:
    if text.lstrip().startswith(("{", "[")):
        return None
    fence = text.find("```")
    if fence < 0:
        return None
    # Only the first fence is tried, since a search from every fence could take quadratic time.
    start_of_line = text.rfind("\n", 0, fence) + 1
    return _FENCED_BLOCK.match(text, start_of_line)


def _fields_of(value: object) -> JsonObject:
    return fold_keys(value) if isinstance(value, dict) else {}


def _text_field(fields: JsonObject, name: str) -> str:
    text = as_text(fields.get(name)) or ""
    return text[:_MAX_FIELD_CHARACTERS]


def _read_model(fields: JsonObject, remarks: Remarks) -> str:
    model = _text_field(fields, "model").strip()
    if not model:
        remarks.errors.append('model: missing. Add "model": "the name of the model".')
        return "unnamed"
    return model


def _read_track(fields: JsonObject, remarks: Remarks) -> Track:
    given = _text_field(fields, "track")
    track = track_named(fold(given) or DEFAULT_TRACK)
    if track is None:
        remarks.unreadable("track", given, " or ".join(TRACKS))
        return DEFAULT_TRACK
    return track


def _read_answers(tasks: dict[Any, Any] | list[Any], remarks: Remarks) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for given_id, entry in _entries(tasks):
        task_id = _task_id(str(given_id))
        place = f"tasks.{task_id}"
        if task_id not in TASKS and task_id not in PROBES:
            remarks.unknown("tasks", "task id", str(given_id), [*TASKS, *PROBES])
        elif task_id in answers:
            remarks.errors.append(f"{place}: answered again as {excerpt(given_id)}; the first counts. Keep one.")
        elif entry not in _UNANSWERED:
            answers[task_id] = read_answer(_answer_in(entry), place, remarks)
    return answers


def _entries(tasks: dict[Any, Any] | list[Any]) -> list[tuple[object, Any]]:
    """Each entry with its id as given. In a list, the entries carry their own ids."""
    if isinstance(tasks, dict):
        return list(tasks.items())
    entries: list[tuple[object, Any]] = []
    for entry in tasks:
        fields = _fields_of(entry)
        given_id = fields.get("id") or fields.get("task_id")
        entries.append((given_id, entry))
    return entries


def _task_id(given: str) -> str:
    """`geo-01` and `GEO_1` as `GEO-01`."""
    match = _TASK_ID.fullmatch(squash(given))
    if not match:
        return given
    return f"{match['family'].upper()}-{int(match['number']):02d}"


def _answer_in(entry: Any) -> Any:
    """An entry may be a model's whole reply, with the answer somewhere in its text."""
    if isinstance(entry, str):
        return extract_answer(entry, TELLTALE_FIELDS).answer or entry
    return entry
