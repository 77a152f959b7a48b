"""The frame of a chart that has the score on its upright axis."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from benchcore.base.markup import Content, Html, tag
from benchcore.schema import FULL_MARKS
from benchcore.scoring import display

# About a phone's width, so that the labels are hardly scaled down there.
WIDTH = 340
HEIGHT = 250
LEFT = 48
RIGHT = WIDTH - 12
TOP = 12
BOTTOM = HEIGHT - 44
SCORE_TICKS = range(0, FULL_MARKS + 1, FULL_MARKS // 5)


def y_of(score: int) -> float:
    return BOTTOM - (BOTTOM - TOP) * score / FULL_MARKS


def score_chart(label: str, scale: int, *marks: Content) -> Html:
    return tag("svg", _score_axis(scale), marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=label)


def _score_axis(scale: int) -> Iterator[Html]:
    for score in SCORE_TICKS:
        y = y_of(score)
        yield tag("path.grid", d=f"M{LEFT} {y:.1f}H{RIGHT}")
        yield tag("text", f"{display.points(score, scale):g}", x=LEFT - 8, y=y + 4, text_anchor="end")
    yield tag("text", "score", transform=f"translate(11 {(TOP + BOTTOM) // 2}) rotate(-90)", text_anchor="middle")


def bottom_axis(title: str, labels_by_x: Mapping[float, str]) -> Iterator[Html]:
    for x, label in labels_by_x.items():
        yield tag("text", label, x=x, y=BOTTOM + 20, text_anchor="middle")
    yield tag("text", title, x=(LEFT + RIGHT) // 2, y=HEIGHT - 6, text_anchor="middle")
