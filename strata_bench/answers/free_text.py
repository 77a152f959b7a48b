"""Gather what an answer says beside its typed fields, wherever in the JSON it stands.

The scorer can't know every key that an author may invent, so it looks at them all. No amount escapes the audit by
standing under an unknown name.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from benchcore.scoring.spelling import fold, fold_keys, read_number
from strata_bench.answers.amounts import Amount, Kind, amounts_in, lone_amount
from strata_bench.answers.answer import Asides, Callout, Stated
from strata_bench.answers.names import names_only_the_core
from strata_bench.answers.values import RENT_UNITS
from strata_bench.world.quarters import quarters_named, read_quarter, split_quarter

_LABEL_WORDS = frozenset(("title", "label", "labels", "legend", "heading", "name"))
_DOCUMENT_KEYS = frozenset(("document", "documents", "citation", "citations", "file", "path"))
_PERCENT_WORDS = frozenset(("pct", "percent", "percentage"))
_RECENT_CHANGE_WORDS = frozenset(("latest", "qoq", "yoy"))
_BOUND_WORDS = frozenset(("low", "high", "lower", "upper", "min", "max", "range", "ci", "error", "uncertainty"))
# Numbers in a drawing are lengths and positions. Its points and callouts are checked as dated rents.
_DRAWINGS = ("chart", "plot")
_DATED_FINDINGS = ("peak", "trough", "value")
_LOWEST_DATED_RENT = 100
_AUDITED_AS_ROWS = frozenset(
    ("series.period", "series.value", *(f"chart.segments.points.{name}" for name in ("period", "x", "value")))
)


class _Node(NamedTuple):
    """`key` is the nearest name above the value, and `section` is the field of the answer that holds it."""

    place: str
    section: str
    key: str
    value: object


def asides_of(fields: object) -> Asides:
    amounts: dict[Amount, str] = {}
    labels: dict[str, str] = {}
    documents: dict[str, str] = {}
    rents: dict[Callout, str] = {}
    spans: set[tuple[int, int]] = set()
    for node in _nodes(fields):
        stated = list(_amounts(node))
        for amount in stated:
            amounts.setdefault(amount, node.place)
        if stated and isinstance(node.value, str):
            quarters = quarters_named(node.value)
            spans.update((min(pair), max(pair)) for pair in zip(quarters, quarters[1:]))
        for rent in _dated_rents(node):
            rents.setdefault(rent, node.place)
        if isinstance(node.value, str) and _is_label(node):
            labels.setdefault(node.value, node.place)
        if isinstance(node.value, str) and node.key in _DOCUMENT_KEYS and node.section != "citations":
            documents.setdefault(node.value, node.place)
    return Asides(
        amounts=tuple(Stated(place, amount) for amount, place in amounts.items()),
        labels=tuple(Stated(place, label) for label, place in labels.items()),
        documents=tuple(Stated(place, document) for document, place in documents.items()),
        rents=tuple(Stated(place, rent) for rent, place in rents.items()),
        spans=frozenset(spans),
    )


def _nodes(fields: object) -> Iterator[_Node]:
    """Each object and each distinct value of a field. It keeps its own stack, since the JSON may be nested deeply."""
    waiting = [_Node("", "", "", fields)]
    seen: set[tuple[str, object]] = set()
    while waiting:
        node = waiting.pop()
        if isinstance(node.value, list):
            waiting += [node._replace(value=value) for value in reversed(node.value)]
            continue
        yield node
        if not isinstance(node.value, dict):
            continue
        for name, value in reversed(fold_keys(node.value).items()):
            place = f"{node.place}.{name}" if node.place else name
            if isinstance(value, (str, int, float)):
                if place in _AUDITED_AS_ROWS or (place, value) in seen:
                    continue
                seen.add((place, value))
            waiting.append(_Node(place, node.section or name, name, value))


def _amounts(node: _Node) -> Iterator[Amount]:
    if isinstance(node.value, str):
        yield from amounts_in(node.value)
    elif node.section not in _DRAWINGS and (number := read_number(node.value)) is not None:
        key_words = set(node.key.split("_"))
        # The bounds of a row's uncertainty are its author's opinion, and no claim about the corpus.
        if node.section != "series" or key_words.isdisjoint(_BOUND_WORDS):
            yield lone_amount(number, _kind_named(key_words, number))


def _kind_named(key_words: set[str], number: float) -> Kind:
    if key_words.isdisjoint(_PERCENT_WORDS):
        return "any"
    if key_words.isdisjoint(_RECENT_CHANGE_WORDS) or not number:
        return "percent"
    return "rise" if number > 0 else "fall"


def _is_label(node: _Node) -> bool:
    if node.key == "currency":
        return True
    stands_over_the_rows = node.section in _DRAWINGS or node.place == node.key
    # A caption may discuss other places, so it is taken for a label only where it is nothing more.
    if node.key in ("subtitle", "caption"):
        return stands_over_the_rows and names_only_the_core(str(node.value))
    return stands_over_the_rows and not _LABEL_WORDS.isdisjoint(node.key.split("_"))


def _dated_rents(node: _Node) -> Iterator[Callout]:
    for quarter, value in _dated_values(node):
        dollars = read_number(value, RENT_UNITS)
        if quarter is not None and dollars is not None and dollars >= _LOWEST_DATED_RENT:
            yield Callout(quarter, round(100 * dollars))


def _dated_values(node: _Node) -> Iterator[tuple[int | None, object]]:
    """From `{"period": "2023-Q4", "value": 2190}`, `{"2023-Q4": 2190}` and a card that says `$2,190 (2023-Q4)`."""
    is_a_card = node.section == "findings" and node.key in _DATED_FINDINGS
    if isinstance(node.value, str) and is_a_card:
        quarter, rest = split_quarter(node.value)
        yield quarter, rest.strip(" (),:").removesuffix(" in")
    if isinstance(node.value, dict) and (is_a_card or node.section in _DRAWINGS or node.key == "inputs"):
        fields = {fold(str(name)): value for name, value in node.value.items()}
        yield read_quarter(fields.get("period") or fields.get("quarter")), fields.get("value")
        yield from ((read_quarter(name), value) for name, value in fields.items())
