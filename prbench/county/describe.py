"""A county's key in words and figures, for a reader."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.base import console
from benchcore.benchmark import Distortion, Exhibits
from benchcore.schema import FULL_MARKS
from prbench.county.faults import FAULTS
from prbench.county.key import PER_MILLE, Key, question_name
from prbench.county.questions import QUESTIONS


def describe_key(key: Key, item_id: str) -> list[str]:
    question = QUESTIONS[question_name(item_id)]
    figure = key.figure_for(item_id)
    off = figure.face_value / figure.truth - 1
    lines = [
        f"The true figure is {question.shown(figure.truth)}. Taken at face value, the table of sales gives "
        f"{question.shown(figure.face_value)} ({off:+.1%}).",
        f"This county is of level {key.level}, so it has {console.plural(key.level, 'planted fault')}.",
    ]
    bearing = key.bearing_on(item_id)
    for name in sorted(bearing, key=lambda name: -abs(bearing[name])):
        lines.append(f"{name} moves the figure by {bearing[name] / PER_MILLE:+.1%}. {FAULTS[name].meaning}")
    others = [name for name in key.faults if name not in bearing]
    if others:
        lines.append(f"These move this figure by less than 0.8%, and need not be found: {', '.join(others)}.")
    if key.misleading:
        lines.append(f"These witnesses drift the way that the faults lean: {', '.join(key.misleading)}.")
    return lines


def distortion(key: Key, item_id: str) -> Distortion:
    """The faults that bear on the figure come in the order of their size."""
    figure = key.figure_for(item_id)
    largest_first = sorted(key.bearing_on(item_id).items(), key=lambda pair: -abs(pair[1]))
    return Distortion(
        by_trap={name: shift * FULL_MARKS // PER_MILLE for name, shift in largest_first},
        at_face_value=round(FULL_MARKS * (figure.face_value / figure.truth - 1)),
    )


def exhibits(key: Key, distrusted: Sequence[str]) -> Exhibits:
    """Which of an answer's records have each fault."""
    ids = key.record_ids
    listed: dict[str, list[str]] = {}
    for text in distrusted:
        for name in ids.faults_of(text):
            listed.setdefault(name, []).append(text)
    remarks = {
        name: f"it named {console.plural(len(listed[name]), 'such record') if name in listed else 'none'}"
        for name in key.faults
        if name not in key.unmarked
    }
    return Exhibits(remarks=remarks, listed=listed)
