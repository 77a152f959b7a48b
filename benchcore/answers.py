"""Answer files that people bring: one JSON line per item."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from benchcore import files
from benchcore.errors import BenchError, excerpt, suggest
from benchcore.schema import Finish, JsonObject, Reply
from benchcore.spelling import fold, fold_keys

SHAPE = 'Write each line as {"id": "...", "response": "the raw reply"}.'
_FINISHES: dict[str, Finish] = {"length": "length", "refusal": "refusal", "rejected": "rejected"}


def read_answers(paths: Sequence[Path], item_ids: Collection[str], answer_fields: frozenset[str]) -> dict[str, Reply]:
    by_folded_id = {fold(item_id): item_id for item_id in item_ids}
    replies: dict[str, Reply] = {}
    places: dict[str, str] = {}
    for path in paths:
        for place, row in files.read_json_rows(path):
            given_id, reply = _read_row(row, place, answer_fields)
            item_id = given_id if given_id in item_ids else by_folded_id.get(fold(given_id))
            if item_id is None:
                remedy = f"Check that the answers are for this split. {suggest(given_id, list(item_ids)[:2000])}"
                raise BenchError(place, f"unknown id {excerpt(given_id)}", remedy)
            if item_id in places:
                raise BenchError(
                    place, f"a second answer for {item_id}; the first is at {places[item_id]}", "Keep one."
                )
            replies[item_id], places[item_id] = reply, place
    if not replies:
        raise BenchError(paths[0], "holds no answer", SHAPE)
    return replies


def _read_row(row: Any, place: str, answer_fields: frozenset[str]) -> tuple[str, Reply]:
    fields: JsonObject = fold_keys(row) if isinstance(row, dict) else {}
    item_id = fields.get("id")
    if not isinstance(item_id, str):
        raise BenchError(place, 'no "id" in this row', SHAPE)
    if "response" not in fields and answer_fields.isdisjoint(fields):
        raise BenchError(place, 'no "response" in this row', SHAPE)
    response = fields.get("response", fields)
    text = response if isinstance(response, str) else "" if response is None else json.dumps(response)
    return item_id, Reply(text, _FINISHES.get(str(fields.get("finish")), "stop"))
