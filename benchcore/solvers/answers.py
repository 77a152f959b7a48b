"""Answer files that people bring: one JSON line per item, plain or as a batch service wrote it, or a folder."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchcore.base import console, files
from benchcore.base.errors import BenchError, excerpt, suggest
from benchcore.base.no_reply import NoReply
from benchcore.benchmark import Benchmark
from benchcore.schema import Finish, JsonObject, Reply
from benchcore.scoring.spelling import fold, fold_keys
from benchcore.solvers.models.chat import read_completion
from benchcore.solvers.models.endings import as_the_models, finish_of
from benchcore.solvers.models.responses import read_response
from benchcore.workspace.export import PROMPTS

SHAPE = 'Write each line as {"id": "...", "response": "the raw reply"}.'
FOLDER_SHAPE = "Save each reply there as plain text, under the name of its prompt's file."
SEND_AGAIN = "Mend what the API reports, and send the requests again."
MOST_MESSAGES_SHOWN = 5
LONGEST_MESSAGE = 400
# An editor may add an ending of its own. Rich text and Word files are taken up only to be refused by name.
_TEXT_ENDING = re.compile(r"(?:[-_. ](?:reply|answer))?(?:\.(?:txt|md|json|rtf|docx))+$", re.IGNORECASE)
_FINISHES: dict[str, Finish] = {"length": "length", "refusal": "refusal", "rejected": "rejected"}


@dataclass(frozen=True)
class Answers:
    """`failed` has the items whose request failed and that no other line answers. They are open, and not wrong."""

    replies: dict[str, Reply]
    failed: frozenset[str]


@dataclass(frozen=True)
class _FailedRequest:
    place: str
    message: str


def read_answers(paths: Sequence[Path], item_ids: Collection[str], benchmark: Benchmark) -> Answers:
    by_folded_id = {fold(item_id): item_id for item_id in item_ids}
    replies: dict[str, Reply] = {}
    places: dict[str, str] = {}
    failures: dict[str, _FailedRequest] = {}
    for place, row in _rows(paths, benchmark):
        given_id, outcome = _read_row(row, place, benchmark.answer_fields)
        item_id = given_id if given_id in item_ids else by_folded_id.get(fold(given_id))
        if item_id is None:
            remedy = f"Check that the answers are for this split. {suggest(given_id, list(item_ids)[:2000])}"
            raise BenchError(place, f"unknown id {excerpt(given_id)}", remedy)
        if isinstance(outcome, _FailedRequest):
            failures[item_id] = outcome
        elif item_id in places:
            raise BenchError(place, f"a second answer for {item_id}; the first is at {places[item_id]}", "Keep one.")
        else:
            replies[item_id] = outcome
            places[item_id] = place
    failed = {item_id: failure for item_id, failure in failures.items() if item_id not in replies}
    _warn_of_failures(list(failed.values()))
    if failed and not replies:
        raise BenchError(paths[0], "holds no answer, as every request failed", SEND_AGAIN)
    if not replies:
        raise BenchError(paths[0], "holds no answer", FOLDER_SHAPE if paths[0].is_dir() else SHAPE)
    return Answers(replies, frozenset(failed))


def _warn_of_failures(failures: Sequence[_FailedRequest]) -> None:
    if not failures:
        return
    places_by_message: dict[str, list[str]] = {}
    for failure in failures:
        places_by_message.setdefault(failure.message, []).append(failure.place)
    lines = [f"{console.plural(len(failures), 'failed request')}. That is no answer, and is not scored."]
    for message, places in list(places_by_message.items())[:MOST_MESSAGES_SHOWN]:
        others = f" and {len(places) - 1:,} more" if len(places) > 1 else ""
        lines.append(f"  {places[0]}{others}: {message}")
    if len(places_by_message) > MOST_MESSAGES_SHOWN:
        lines.append(f"  and {console.plural(len(places_by_message) - MOST_MESSAGES_SHOWN, 'other message')}")
    console.warn("\n".join(lines))


def _rows(paths: Sequence[Path], benchmark: Benchmark) -> Iterator[tuple[str, Any]]:
    for path in paths:
        if path.is_dir():
            yield from _rows_in_folder(path)
        elif (own := benchmark.submitted_answers(path)) is None:
            yield from files.read_json_rows(path)
        elif not own:
            raise BenchError(path, "holds no answer", "Fill in its tasks first.")
        else:
            yield from ((f"{path}: {item}", {"id": item, "response": answer}) for item, answer in own.items())


def _rows_in_folder(folder: Path) -> Iterator[tuple[str, Any]]:
    """A text file for each item, named as `export` names its prompt. An empty or unchanged one is no reply."""
    listing = folder / PROMPTS
    rows = [row for _, row in files.read_json_rows(listing)] if listing.is_file() else []
    prompts = {str(row.get("prompt")).strip() for row in rows if isinstance(row, dict)}
    for name in files.walk(folder):
        item_id = _TEXT_ENDING.sub("", name)
        if item_id != name and (text := files.read_text(folder / name).strip()) and text not in prompts:
            yield str(folder / name), {"id": item_id, "response": text}


def _read_row(row: Any, place: str, answer_fields: frozenset[str]) -> tuple[str, Reply | _FailedRequest]:
    fields: JsonObject = fold_keys(row) if isinstance(row, dict) else {}
    item_id = fields.get("custom_id", fields.get("id"))
    error = fields.get("error")
    if not isinstance(item_id, str):
        if error:
            raise BenchError(place, f"holds an error and no answer: {_message_of(error)}", SEND_AGAIN)
        raise BenchError(place, 'no "id" in this row', SHAPE)
    is_batch_line = "custom_id" in fields
    # A person gives up on an item with a null response. A batch service, which always writes "error", never does.
    is_empty_result = is_batch_line and "error" in fields and fields.get("response", "") is None
    if is_empty_result or (error and not fields.get("response")):
        return item_id, _FailedRequest(place, _message_of(error))
    if "response" not in fields and answer_fields.isdisjoint(fields):
        raise BenchError(place, 'no "response" in this row', SHAPE)
    response = fields.get("response", fields)
    if is_batch_line and isinstance(response, dict):
        if error:
            return item_id, _FailedRequest(place, _message_of(error))
        return item_id, _batch_reply(response, place, answer_fields)
    return item_id, Reply(_as_text(response), _FINISHES.get(str(fields.get("finish")), "stop"))


def _as_text(response: object) -> str:
    """Null gives up on the item, and an object is the answer itself."""
    if response is None:
        return ""
    return response if isinstance(response, str) else json.dumps(response)


def _batch_reply(response: JsonObject, place: str, answer_fields: frozenset[str]) -> Reply | _FailedRequest:
    status = response.get("status_code", 200)
    body = response.get("body", response)
    if status != 200:
        return _FailedRequest(place, f"HTTP {excerpt(status)}: {_message_of(response.get('body'))}")
    try:
        if body.get("error") and "output" not in body:
            return _FailedRequest(place, _message_of(body))
        turn = read_response(body) if "output" in body else read_completion(body)
        turn = as_the_models(turn, answer_fields)
    except NoReply as failure:
        return _FailedRequest(place, _message_of(str(failure)))
    except (AttributeError, LookupError, TypeError):
        raise BenchError(place, "this batch result holds no completion", "Submit the batch's output file.") from None
    reply = Reply(
        response=turn.text,
        finish=finish_of(turn),
        reasoning=turn.reasoning,
        served_model=turn.served_model[:200],
        request_id=str(response.get("request_id") or turn.request_id)[:200],
    )
    return reply.billed(turn.tokens)


def _message_of(error: object) -> str:
    """The API's own words on one line. Services wrap them in one "error" or two, or give a code alone."""
    while isinstance(error, dict) and error.get("error") and not error.get("message"):
        error = error["error"]
    if isinstance(error, dict):
        error = error.get("message") or error
    # A key is masked before the cut, which could leave a part of it that no longer matches.
    message = console.redact_message(_as_text(error or "no reason is given"))
    return " ".join(message.split())[:LONGEST_MESSAGE]
