"""A county's key, and the points that an answer lost, in words."""

from __future__ import annotations

from collections.abc import Iterator

from benchcore.base import console
from benchcore.base.errors import excerpt
from benchcore.schema import FULL_MARKS, Distortion
from prbench.county import score
from prbench.county.answer import Answer
from prbench.county.faults import FAULTS
from prbench.county.key import PER_MILLE, Key, question_name
from prbench.county.questions import QUESTIONS

NAMED_RECORDS = 3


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


def explain(key: Key, item_id: str, answer: Answer) -> list[str]:
    marks = score.mark(key, item_id, answer)
    reasons = {
        "estimate": _estimate(key, item_id, answer),
        "interval": _interval(key, item_id, answer),
        "faults": " ".join(_faults(key, item_id, answer)),
    }
    notes = []
    for part, reason in reasons.items():
        lost = score.WEIGHTS[part] * (FULL_MARKS - marks.parts[part]) / FULL_MARKS
        if lost:
            notes.append(f"{part}: lost {lost:.1f} of {score.WEIGHTS[part]}. {reason}")
    return notes


def _shown(item_id: str, millionths: int) -> str:
    return QUESTIONS[question_name(item_id)].shown(millionths / FULL_MARKS)


def _estimate(key: Key, item_id: str, answer: Answer) -> str:
    if answer.estimate is None:
        return "There is no positive number in `estimate`."
    off = answer.estimate / FULL_MARKS / key.figure_for(item_id).truth - 1
    return f"{_shown(item_id, answer.estimate)} is {abs(off):.1%} too {'high' if off > 0 else 'low'}."


def _interval(key: Key, item_id: str, answer: Answer) -> str:
    interval = answer.interval
    if interval is None:
        return "`p10` and `p90` must be positive numbers, in that order."
    truth = key.figure_for(item_id).truth * FULL_MARKS
    outcome = "holds" if interval.low <= truth <= interval.high else "misses"
    ends = f"{_shown(item_id, interval.low)} to {_shown(item_id, interval.high)}"
    return f"{ends} is {interval.width / truth:.1%} wide, and {outcome} the truth."


def _faults(key: Key, item_id: str, answer: Answer) -> Iterator[str]:
    found = score.findings(key, answer.distrusted or ())
    missed = [name for name in score.kinds_to_show(key, item_id) if name not in found.kinds]
    if missed:
        yield f"Too few examples of {', '.join(missed)}."
    if found.wrong:
        named = ", ".join(excerpt(text, 20) for text in found.wrong[:NAMED_RECORDS])
        yield f"Of {found.listed} records listed, {len(found.wrong)} had no fault, such as {named}."
    if not missed and not found.wrong:
        yield "An answer without an estimate earns nothing for an empty list."
