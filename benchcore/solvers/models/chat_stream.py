"""Put a Chat Completions message together from the pieces of a stream, which every server cuts in its own way."""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from benchcore.schema import JsonObject
from benchcore.solvers.models.wire import present, texts_of
from benchcore.solvers.tool_arguments import whole_arguments

_TEXT_FIELDS = ("content", "refusal", "reasoning_content", "reasoning")
_TEXTS_OF_A_DETAIL = ("text", "summary", "data")


def text_of(content: Any) -> str:
    """Some servers send typed parts, with the thinking among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content if isinstance(content, str) else ""


def thinking_in(content: Any) -> str:
    thoughts = [part.get("thinking") for part in content] if isinstance(content, list) else []
    return "".join(thought if isinstance(thought, str) else texts_of(thought) for thought in thoughts)


@dataclass
class _StreamedCall:
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    extras: JsonObject = field(default_factory=dict)

    @property
    def arguments(self) -> str:
        """Most servers send each piece once. Some send all that they have so far, again and again."""
        joined = "".join(self.pieces)
        are_repeats = all(later.startswith(earlier) for earlier, later in zip(self.pieces, self.pieces[1:]))
        return self.pieces[-1] if self.pieces and are_repeats and whole_arguments(joined) is None else joined

    def is_over_at(self, call_id: str, name: str, piece: str) -> bool:
        """Whether these begin another call. Some servers give every call the same index and the same id, or none."""
        if call_id and self.id and call_id != self.id:
            return True
        if not name or whole_arguments(self.arguments) is None:
            return False
        return (name, piece) != (self.name, self.arguments)

    def whole(self) -> JsonObject:
        function = {"name": self.name, "arguments": self.arguments}
        return {"id": self.id, "type": "function", "function": function, **self.extras}


@dataclass
class StreamedMessage:
    """The message that a stream's deltas add up to. It goes back to the server, which checks what it signed."""

    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    calls: list[_StreamedCall] = field(default_factory=list)
    calls_by_index: dict[object, _StreamedCall] = field(default_factory=dict)
    details: dict[tuple[object, object], JsonObject] = field(default_factory=dict)
    extras: JsonObject = field(default_factory=dict)

    def add(self, delta: JsonObject) -> None:
        for name in _TEXT_FIELDS:
            if delta.get(name) is not None:
                self.texts[name].append(text_of(delta[name]))
        if thinking := thinking_in(delta.get("content")):
            self.texts["reasoning_content"].append(thinking)
        for fragment in delta.get("reasoning_details") or []:
            self._add_detail(fragment)
        for fragment in delta.get("tool_calls") or []:
            self._add_call(fragment)
        self.extras.update(present(extra_content=delta.get("extra_content")))

    def _add_detail(self, fragment: JsonObject) -> None:
        detail = self.details.setdefault((fragment.get("index", len(self.details)), fragment.get("type")), {})
        for name, value in fragment.items():
            if name in _TEXTS_OF_A_DETAIL:
                detail[name] = detail.get(name, "") + (value or "")
            elif value or name not in detail:
                detail[name] = value

    def _add_call(self, fragment: JsonObject) -> None:
        function = fragment.get("function") or {}
        call_id = fragment.get("id") or ""
        name = function.get("name") or ""
        given = function.get("arguments")
        piece = json.dumps(given) if isinstance(given, dict) else given or ""
        call = self.calls_by_index.get(fragment.get("index"))
        if call is None or call.is_over_at(call_id, name, piece):
            call = self.calls_by_index[fragment.get("index")] = _StreamedCall()
            self.calls.append(call)
        call.id = call_id or call.id
        call.extras.update(present(extra_content=fragment.get("extra_content")))
        if name != call.name:
            call.name += name
        if piece:
            call.pieces.append(piece)

    def _whole_calls(self) -> list[JsonObject]:
        """A last piece that only repeats a call's name is no call."""
        return [
            call.whole()
            for before, call in zip([_StreamedCall(), *self.calls], self.calls)
            if call.pieces or call.name != before.name or call.id not in ("", before.id)
        ]

    def whole(self) -> JsonObject:
        texts = {name: "".join(pieces) for name, pieces in self.texts.items()}
        details = list(self.details.values())
        message = present(**texts, tool_calls=self._whole_calls(), reasoning_details=details, **self.extras)
        # A server that sent this field may demand it back, even if it was empty.
        if "reasoning_content" in texts:
            message["reasoning_content"] = texts["reasoning_content"]
        return message
