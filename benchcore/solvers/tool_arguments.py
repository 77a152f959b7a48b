"""A tool call's arguments, from any of the forms in which servers and training loops give them."""

from __future__ import annotations

from typing import Any

from benchcore.base import jsontext
from benchcore.base.errors import BenchError
from benchcore.schema import JsonObject


def arguments_of(given: Any) -> JsonObject:
    """A tool call's arguments. Broken ones become empty, and the tool then tells the model so."""
    return whole_arguments(given) or {}


def whole_arguments(given: Any) -> JsonObject | None:
    """From an object, its JSON, or JSON of that. None for anything else, such as the start of one."""
    try:
        while isinstance(given, str):
            given = jsontext.parse(given, "arguments")
        jsontext.canonical(given)
    except (BenchError, ValueError):
        return None
    return given if isinstance(given, dict) else None
