"""The turns of a conversation that is under way, stored as they arrive so that none is bought twice.

A conversation resumes by starting again from its opening message. As long as the journal has a turn or a tool's
result left, that is used instead of asking the model or the tool. No receipt binds a journal: it is removed once its
reply is stored.
"""

from __future__ import annotations

import json
import os
from collections import deque
from dataclasses import asdict
from pathlib import Path
from typing import Any, Callable

from benchcore.base import files, jsontext
from benchcore.base.errors import BenchError
from benchcore.base.tokens import Tokens
from benchcore.schema import JsonObject, ToolCall
from benchcore.solvers.models.turn import Turn


class Journal:
    """`turns` and `results` are those that were stored before, and have not been used again yet."""

    def __init__(self, path: Path) -> None:
        self.turns: deque[Turn] = deque()
        self.results: deque[str] = deque()
        self._path = path
        stored = path.read_bytes() if path.is_file() else b""
        *lines, self._torn_line = stored.split(b"\n")
        for number, line in enumerate(lines, 1):
            try:
                self._take(jsontext.parse_stored(line, path))
            except (BenchError, LookupError, TypeError):
                remedy = "Restore the file, or delete it to start this conversation again."
                raise BenchError(f"{path}:{number}", "not a stored turn", remedy) from None

    def _take(self, row: JsonObject) -> None:
        if "result" in row:
            self.results.append(str(row["result"]))
        else:
            calls = tuple(ToolCall(**call) for call in row["calls"])
            self.turns.append(Turn(**{**row, "calls": calls, "tokens": Tokens(**row["tokens"])}))

    def add_turn(self, turn: Turn, redact: Callable[[str], str]) -> None:
        self._add(_masked(_turn_row(turn), redact))

    def add_result(self, text: str, redact: Callable[[str], str]) -> None:
        self._add({"result": redact(text)})

    def _add(self, row: JsonObject) -> None:
        if self._torn_line:
            os.truncate(self._path, self._path.stat().st_size - len(self._torn_line))
            self._torn_line = b""
        files.append(self._path, json.dumps(row).encode() + b"\n")


def stored_turns(path: Path) -> list[Turn]:
    """For totals and estimates. A damaged journal has none here, and is reported when its item is asked."""
    try:
        return list(Journal(path).turns)
    except BenchError:
        return []


def _turn_row(turn: Turn) -> JsonObject:
    return {
        "text": turn.text,
        "ending": turn.ending,
        "calls": [{"id": call.id, "name": call.name, "arguments": call.arguments} for call in turn.calls],
        "replay": list(turn.replay),
        "tokens": asdict(turn.tokens),
        "reasoning": turn.reasoning,
        "served_model": turn.served_model,
        "request_id": turn.request_id,
        "continuation": turn.continuation,
        "attempts": turn.attempts,
        "latency_ms": turn.latency_ms,
    }


def _masked(value: Any, redact: Callable[[str], str]) -> Any:
    """Text by text, since a secret that JSON has escaped would not be found."""
    if isinstance(value, dict):
        return {redact(name): _masked(each, redact) for name, each in value.items()}
    if isinstance(value, list):
        return [_masked(each, redact) for each in value]
    return redact(value) if isinstance(value, str) else value
