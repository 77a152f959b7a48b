"""Answer files that people bring: one JSON line per item, plain or as a batch service wrote it."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from benchcore.base import console, files
from benchcore.base.errors import BenchError, NoReply, excerpt, suggest
from benchcore.schema import Benchmark, Finish, JsonObject, Reply
from benchcore.scoring.spelling import fold, fold_keys
from benchcore.solvers.models.chat import read_completion
from benchcore.solvers.models.responses import read_response

SHAPE = 'Write each line as {"id": "...", "response": "the raw reply"}.'
_FINISHES: dict[str, Finish] = {"length": "length", "refusal": "refusal", "rejected": "rejected"}


def read_answers(paths: Sequence[Path], item_ids: Collection[str], benchmark: Benchmark) -> dict[str, Reply]:
    by_folded_id = {fold(item_id): item_id for item_id in item_ids}
    replies: dict[str, Reply] = {}
    places: dict[str, str] = {}
    failed = []
    for place, row in _rows(paths, benchmark):
        given_id, reply = _read_row(row, place, benchmark.answer_fields)
        item_id = given_id if given_id in item_ids else by_folded_id.get(fold(given_id))
        if item_id is None:
            remedy = f"Check that the answers are for this split. {suggest(given_id, list(item_ids)[:2000])}"
            raise BenchError(place, f"unknown id {excerpt(given_id)}", remedy)
        if reply is None:
            failed.append(place)
        elif item_id in places:
            raise BenchError(place, f"a second answer for {item_id}; the first is at {places[item_id]}", "Keep one.")
        else:
            replies[item_id] = reply
            places[item_id] = place
    if failed:
        console.warn(f"{console.plural(len(failed), 'failed request')}, first at {failed[0]}. That is no answer.")
    if not replies:
        raise BenchError(paths[0], "holds no answer", SHAPE)
    return replies


def _rows(paths: Sequence[Path], benchmark: Benchmark) -> Iterator[tuple[str, Any]]:
    for path in paths:
        own = benchmark.submitted_answers(path)
        if own is None:
            yield from files.read_json_rows(path)
        else:
            yield from ((f"{path}: {item}", {"id": item, "response": answer}) for item, answer in own.items())


def _read_row(row: Any, place: str, answer_fields: frozenset[str]) -> tuple[str, Reply | None]:
    fields: JsonObject = fold_keys(row) if isinstance(row, dict) else {}
    item_id = fields.get("custom_id", fields.get("id"))
    if not isinstance(item_id, str):
        raise BenchError(place, 'no "id" in this row', SHAPE)
    if fields.get("error") and not fields.get("response"):
        return item_id, None
    if "response" not in fields and answer_fields.isdisjoint(fields):
        raise BenchError(place, 'no "response" in this row', SHAPE)
    response = fields.get("response", fields)
    if "custom_id" in fields and isinstance(response, dict):
        return item_id, None if fields.get("error") else _batch_reply(response, place)
    return item_id, Reply(_as_text(response), _FINISHES.get(str(fields.get("finish")), "stop"))


def _as_text(response: object) -> str:
    """Null gives up on the item, and an object is the answer itself."""
    if response is None:
        return ""
    return response if isinstance(response, str) else json.dumps(response)


def _batch_reply(response: JsonObject, place: str) -> Reply | None:
    if response.get("status_code", 200) != 200:
        return None
    body = response.get("body", response)
    try:
        turn = read_response(body) if "output" in body else read_completion(body)
    except NoReply:
        return None
    except (AttributeError, LookupError, TypeError):
        raise BenchError(place, "this batch result holds no completion", "Submit the batch's output file.") from None
    return Reply(
        response=turn.text,
        finish=_FINISHES.get(turn.ending, "stop"),
        input_tokens=turn.input_tokens,
        output_tokens=turn.output_tokens,
        served_model=turn.served_model[:200],
        request_id=str(response.get("request_id") or turn.request_id)[:200],
    )
