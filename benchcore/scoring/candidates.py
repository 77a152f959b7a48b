"""A reply may hold drafts, fragments and broken attempts beside its answer. These rules say which of them stands."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.schema import JsonObject

_EMPTY: tuple[object, ...] = (None, "", [], {})


@dataclass(frozen=True)
class Candidate:
    """An object that may be the answer. `answer` is None if it is broken, and `named` has its answer fields.

    It is `presented` if it starts a line, or follows a colon or a word such as "final". Else it is only mentioned.
    """

    answer: JsonObject | None
    named: frozenset[str]
    presented: bool
    repaired: bool = False
    unclosed: bool = False

    @property
    def filled(self) -> frozenset[str]:
        if self.answer is None:
            return self.named
        return frozenset(name for name in self.named if self.answer[name] not in _EMPTY)


def is_most_of(names: frozenset[str], fields: frozenset[str]) -> bool:
    return 2 * len(names) > len(fields)


def replaces(later: Candidate, earlier: Candidate, fields: frozenset[str]) -> bool:
    """True if `later` is a new attempt at the answer, sound or not, and false if it is a fragment."""
    if is_most_of(later.named, fields):
        return True
    if later.answer is None and _is_a_failed_attempt(later):
        return True
    if not later.filled:
        return not earlier.filled
    if later.named >= earlier.filled:
        return True
    if _fills_the_form(earlier, fields):
        return False
    # Where each task asks for a few of many fields, their number says little.
    has_as_many_fields = len(later.filled) >= len(earlier.filled)
    return _has_substance(later) and (later.presented or has_as_many_fields)


def _is_a_failed_attempt(broken: Candidate) -> bool:
    has_several_fields = len(broken.named) > 1
    if broken.unclosed:
        return broken.presented or has_several_fields
    return broken.presented and has_several_fields


def _fills_the_form(candidate: Candidate, fields: frozenset[str]) -> bool:
    """It leaves out two fields at most, as the answers of a benchmark do that always asks for the same ones."""
    return len(fields - candidate.named) <= 2 and is_most_of(candidate.filled, fields)


def _has_substance(candidate: Candidate) -> bool:
    """Lists of plain names, such as sources, only go with an answer."""
    if candidate.answer is None:
        return True
    return not all(_is_a_plain_list(candidate.answer[name]) for name in candidate.filled)


def _is_a_plain_list(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(entry, (dict, list)) for entry in value)
