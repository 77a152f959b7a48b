"""Find the answer in a reply: the last attempt at one, outside any reasoning.

This file walks through the reply. `reasoning` says what to skip, `loose_json` reads an object that is not valid JSON,
and `candidates` says whether an object replaces the one before it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring import reasoning
from benchcore.scoring.candidates import Candidate, is_most_of, replaces
from benchcore.scoring.loose_json import BARE_KEY, COLON, COMMENT_START, QUOTE, Broken, LooseReader, unescape
from benchcore.scoring.spelling import fold, fold_keys

MAX_REPLY_CHARS = 2_000_000
MAX_FALSE_STARTS = 2_000
MAX_OBJECTS = 10_000
MAX_RESCANS = 3
SPARE_CHARACTERS = 100_000
MAX_STRINGS_IN_STRINGS = 3
LONGEST_LEAD_IN = 60

_STRICT_DECODER = json.JSONDecoder(parse_int=jsontext.DECODER.parse_int)
_OBJECT_START = re.compile(
    rf"\{{(?=[\s*&\u00a0\u200b]*(?:{QUOTE}|{COMMENT_START}|\\|\Z|{BARE_KEY}\**{COLON}))", re.ASCII
)
# An object inside a JSON string. It runs to the string's end, or to the next object that is not in one.
_ESCAPED_OBJECT = re.compile(r'\{(?=(?:\s|\\+[nrt])*\\+")(?:\\.|\{(?!\s*")|[^"\\{])*', re.ASCII | re.DOTALL)
# A brace, or a key up to its colon, such as `estimate_usd":` or `**flags** =`.
_BRACE_OR_KEY = re.compile(rf"[{{}}]|(?<![\w\\])(?P<key>[A-Za-z][\w\\]{{0,40}})\\*{QUOTE}?\** ?{COLON}", re.ASCII)
_PLACEHOLDER = r"(?:<[A-Za-z]|\.\.\.|…|(?:number|int|integer|float|str|string)\b)"
_SKETCH_START = re.compile(rf"[^:]{{1,80}}:\s*\[?{QUOTE}?{_PLACEHOLDER}", re.ASCII)
_SKETCH_ENDS = ("...}", "... }", "…}", "… }")
_PRESENTING = re.compile(
    r"(?:[\n:>▷\]]|\\boxed|```[a-z]*)[ \t*`$\\{\[\"]*\Z"
    r"|\b(?:final|correct(?:ed|ion)|revised|updated|instead|actually|answer is)\b[^.\n{}]*\Z",
    re.ASCII | re.IGNORECASE,
)
_AS_A_VALUE = re.compile(rf"(?:{QUOTE}\s*:[\s\[]*|[,{{]\s*\w+: *(?:\[\s*)?|\}},\s*)[\\{{]*\Z", re.ASCII)
_KEYS_OF_AN_ANSWER = ("answer", "final_answer")
_KEYS_OF_A_DRAFT = (*reasoning.NAMES, "reasoning_content", "draft")


@dataclass(frozen=True)
class Extracted:
    """`cut_off` says that the reply ends inside its reasoning, and `repaired` that the answer was not plain JSON."""

    answer: JsonObject | None
    cut_off: bool = False
    repaired: bool = False


def extract_answer(text: str, fields: frozenset[str]) -> Extracted:
    """The answer's keys come back folded (`Estimate USD` as `estimate_usd`)."""
    if len(text) > MAX_REPLY_CHARS:
        return Extracted(None)
    search = _Search(text, fields, _Allowance(MAX_RESCANS * len(text) + SPARE_CHARACTERS))
    try:
        found = search.run()
    except _TooTangled:
        return Extracted(None)
    if found is None or found.answer is None:
        return Extracted(None, cut_off=search.ends_in_reasoning)
    return Extracted(found.answer, repaired=found.repaired)


class _TooTangled(Exception):
    """The reply has used up its allowance."""


@dataclass
class _Allowance:
    """A broken object is searched again from the inside. These limits keep that linear."""

    characters: int
    false_starts: int = MAX_FALSE_STARTS
    objects: int = MAX_OBJECTS

    def spend(self, characters: int, false_starts: int = 0, objects: int = 0) -> None:
        self.objects -= objects
        self.characters -= characters
        self.false_starts -= false_starts
        if min(self.characters, self.false_starts, self.objects) < 0:
            raise _TooTangled


class _Search:
    """One walk through a reply, or through a string in it. `depth` counts the strings around the text."""

    def __init__(self, text: str, fields: frozenset[str], allowance: _Allowance, depth: int = 0) -> None:
        self.text = text
        self.fields = fields
        self.allowance = allowance
        self.depth = depth
        self.tags = reasoning.Tags(text)
        self.standing: Candidate | None = None
        self.standing_end = 0
        self.has_reasoned = False
        self.ends_in_reasoning = False

    def run(self) -> Candidate | None:
        position = 0
        next_object = -1
        while position < len(self.text):
            if next_object < position:
                opening = _OBJECT_START.search(self.text, position)
                next_object = opening.start() if opening else len(self.text)
            if tag := self.tags.first_between(position, next_object):
                position = self._pass_tag(tag)
            elif next_object < len(self.text):
                position = self._pass_object(next_object)
            else:
                break
        return self.standing

    # Each `_pass_` method takes in what starts at one place, and gives the place to go on from.

    def _pass_tag(self, tag: reasoning.Tag) -> int:
        if tag.closes and not self.has_reasoned and not self._is_stray(tag):
            self.standing = None  # Some chat templates open the reasoning themselves, so only its end shows.
        self.has_reasoned = True
        end = tag.end if tag.closes else self.tags.end_of_reasoning(tag)
        self.ends_in_reasoning = end is None
        return len(self.text) if end is None else end

    def _is_stray(self, closing: reasoning.Tag) -> bool:
        """True for a tag that only trails a finished answer."""
        if self.standing is None or not reasoning.says_nothing(self.text[closing.end :]):
            return False
        return self.standing.presented or reasoning.says_nothing(self.text[self.standing_end : closing.start])

    def _pass_object(self, start: int) -> int:
        self.allowance.spend(0, objects=1)
        if escaped := _ESCAPED_OBJECT.match(self.text, start):
            self._offer_all(self._in_string(unescape(escaped[0]), self._is_presented(start)), start, escaped.end())
            return escaped.end()
        scanned, depth = jsontext.scan_brackets(self.text, start)
        if depth == 0:
            with suppress(ValueError):
                value = _STRICT_DECODER.decode(self.text[start:scanned])
                self._offer_all(self._in_value(value, start), start, scanned)
                return scanned
        return self._pass_loose_object(start, scanned)

    def _pass_loose_object(self, start: int, scanned: int) -> int:
        reader = LooseReader(self.text, start)
        try:
            value = reader.read_object()
        except Broken:
            return self._pass_broken_object(start, max(scanned, reader.position))
        end = reader.position
        self.allowance.spend(max(0, scanned - end))
        if not self._is_a_sketch(start, end):
            found = self._in_value(value, start)
            self._offer_all([replace(each, repaired=True) for each in found], start, end)
        return end

    def _pass_broken_object(self, start: int, scanned: int) -> int:
        named, closed_at = self._outline(start)
        end = closed_at or len(self.text)
        self.allowance.spend(max(scanned, end) - start, false_starts=1)
        if (named or not closed_at) and not self._is_a_sketch(start, end):
            broken = Candidate(None, named, self._is_presented(start), unclosed=not closed_at)
            self._offer_all([broken], start, end)
        return start + 1

    def _outline(self, start: int) -> tuple[frozenset[str], int | None]:
        """The answer fields that a broken object names, and its end if it has one. Its quotes can't be trusted."""
        keys = set()
        depth = 0
        for mark in _BRACE_OR_KEY.finditer(self.text, start):
            if not mark["key"]:
                depth += 1 if mark[0] == "{" else -1
            elif depth == 1:
                keys.add(fold(mark["key"]))
            if depth == 0:
                return self.fields & keys, mark.end()
        return self.fields & keys, None

    def _is_a_sketch(self, start: int, end: int) -> bool:
        """True for an echo of the form, as in `{"total": <number>}`, and for a quotation that trails off."""
        return bool(_SKETCH_START.match(self.text, start, end)) or self.text.endswith(_SKETCH_ENDS, start, end)

    def _lead_in(self, start: int) -> str:
        """What comes just before a place. The text itself starts on a new line."""
        lead_in = self.text[max(0, start - LONGEST_LEAD_IN) : start]
        return lead_in if start > LONGEST_LEAD_IN else f"\n{lead_in}"

    def _is_presented(self, start: int) -> bool:
        return bool(_PRESENTING.search(self._lead_in(start)))

    def _offer_all(self, candidates: list[Candidate], start: int, end: int) -> None:
        for candidate in candidates:
            if self._is_part_of_a_broken_answer(candidate, start):
                continue
            if self.standing is None or replaces(candidate, self.standing, self.fields):
                self.standing = candidate
                self.standing_end = end

    def _is_part_of_a_broken_answer(self, candidate: Candidate, start: int) -> bool:
        if self.standing is None or self.standing.answer is not None or start >= self.standing_end:
            return False
        is_in_a_wrapper = not self.standing.named
        if is_in_a_wrapper or is_most_of(candidate.named, self.fields):
            return False
        return bool(_AS_A_VALUE.search(self._lead_in(start)))

    def _in_value(self, value: JsonObject, start: int) -> list[Candidate]:
        """The object itself, or what it wraps. Strings are searched only where no object is an answer."""
        parts = list(_parts(value, self.fields))
        if not parts:
            return []
        presented = self._is_presented(start)
        answers = [part for part in parts if isinstance(part, dict)]
        if answers:
            return [Candidate(answer, self.fields.intersection(answer), presented) for answer in answers]
        return [candidate for part in parts for candidate in self._in_string(part, presented)]

    def _in_string(self, text: str, presented: bool) -> list[Candidate]:
        if self.depth == MAX_STRINGS_IN_STRINGS:
            return []
        found = _Search(text, self.fields, self.allowance, self.depth + 1).run()
        if found is None or not found.named:
            return []
        return [replace(found, presented=presented and found.presented, repaired=True)]


def _parts(value: Any, fields: frozenset[str]) -> Iterator[Any]:
    """In order, the objects with an answer field, their keys folded, and the strings that may hold one."""
    if isinstance(value, str) and "{" in value:
        yield value
    elif isinstance(value, list):
        for entry in value:
            yield from _parts(entry, fields)
    elif isinstance(value, dict):
        folded = fold_keys(value)
        if fields.isdisjoint(folded):
            yield from _parts(_drafts_first(value), fields)
        else:
            yield from _wrapped_beside_a_field(folded, fields) or [folded]


def _drafts_first(wrapper: JsonObject) -> list[Any]:
    """A wrapper's values. Its reasoning is left out where that is text, and else gives way to the others."""
    drafts = [value for name, value in wrapper.items() if fold(name) in _KEYS_OF_A_DRAFT]
    others = [value for name, value in wrapper.items() if fold(name) not in _KEYS_OF_A_DRAFT]
    return [draft for draft in drafts if not isinstance(draft, str)] + others


def _wrapped_beside_a_field(outer: JsonObject, fields: frozenset[str]) -> list[JsonObject]:
    """In `{"answer": {...}, "flags": []}`, the inner object is the answer if it has more fields than the outer."""
    inner = [fold_keys(outer[name]) for name in _KEYS_OF_AN_ANSWER if isinstance(outer.get(name), dict)]
    return [each for each in inner if len(fields.intersection(each)) > len(fields.intersection(outer))]
