"""The points that an answer lost, in words."""

from __future__ import annotations

from collections.abc import Iterator

from benchcore.base.errors import excerpt
from benchcore.schema import FULL_MARKS, Marks
from prbench.county import score
from prbench.county.answer import Answer
from prbench.county.key import PER_MILLE, Key, question_name
from prbench.county.tier import shown

NAMED_RECORDS = 3
# Beyond this, a percentage would be hard to read.
WILD_FACTOR = 10


def explain(key: Key, item_id: str, answer: Answer, marks: Marks) -> Iterator[str]:
    reasons = {
        "estimate": _estimate(key, item_id, answer),
        "interval": _interval(key, item_id, answer),
        "faults": " ".join(_faults(key, item_id, answer)),
    }
    for part, reason in reasons.items():
        lost = score.WEIGHTS[part] * (FULL_MARKS - marks.parts[part]) / FULL_MARKS
        if lost:
            yield f"{part}: lost {lost:.1f} of {score.WEIGHTS[part]}. {reason}"
    for name, shift in key.bearing_on(item_id).items():
        if name in key.unmarked and marks.traps[name] == "missed":
            yield (
                f"{name}: No single record shows it. It moves the figure by {shift / PER_MILLE:+.1%}, "
                "and counts as handled only if the estimate is off by less than half of that."
            )


def _shown(item_id: str, millionths: int) -> str:
    return shown(question_name(item_id), millionths / FULL_MARKS)


def _estimate(key: Key, item_id: str, answer: Answer) -> str:
    if answer.estimate is None:
        return "There is no positive number in `estimate`."
    truth = key.figure_for(item_id).truth
    off = answer.estimate / FULL_MARKS / truth - 1
    distance = f"{abs(off):.1%} {'above' if off > 0 else 'below'}" if off < WILD_FACTOR else f"over {WILD_FACTOR} times"
    return f"{_shown(item_id, answer.estimate)} is {distance} the true {shown(question_name(item_id), truth)}."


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
