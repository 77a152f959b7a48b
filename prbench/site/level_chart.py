"""Score against level, as inline SVG. Lines differ in their marks and dashes, and not in colour alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore.base.markup import Html, tag
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import FULL_MARKS
from prbench.standings.entries import is_baseline
from prbench.standings.levels import scored_levels, scores_by_level
from prbench.standings.standing import Standing

# About a phone's width, so that the labels are hardly scaled down there.
WIDTH = 340
HEIGHT = 250
LEFT = 48
RIGHT = WIDTH - 12
TOP = 12
BOTTOM = HEIGHT - 44
SCORE_TICKS = range(0, FULL_MARKS + 1, FULL_MARKS // 5)
MAX_LEVEL_STEPS = 8

# Each mark is a path that starts from the point that it marks.
CIRCLE = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
SQUARE = "m-3.5-3.5h7v7h-7z"
TRIANGLE = "m0-5l4.5 8h-9z"
DIAMOND = "m0-5l5 5l-5 5l-5-5z"


@dataclass(frozen=True)
class _Style:
    """`classes` are those of site.css."""

    classes: str
    mark: str


COLOURED = (
    _Style("first", CIRCLE),
    _Style("second", SQUARE),
    _Style("third", TRIANGLE),
    _Style("fourth", DIAMOND),
)
GREY = (
    _Style("grey", CIRCLE),
    _Style("grey.dashed", SQUARE),
    _Style("grey.dotted", TRIANGLE),
)


def score_against_level(standing: Standing, featured: Sequence[Entry]) -> Html | None:
    """The first few of `featured` in colour, and the baselines in grey. None where there are no scores by level."""
    levels = scored_levels(standing)
    if not levels:
        return None
    baselines = [entry for entry in standing.ranked if _gives_scale(entry) and entry not in featured]
    styled = [*zip(featured, COLOURED), *zip(baselines, GREY)]
    # At least 1, so that a set of level 0 alone still has an axis.
    last_level = max(levels[-1], 1)

    # The first is drawn last, so that it lies on top.
    lines = [_line(scores_by_level(standing, entry), last_level, style) for entry, style in reversed(styled)]
    label = f"Score against level on {standing.split}"
    marks = [*_score_axis(standing.scale), *_level_axis(last_level), *lines]
    svg = tag("svg", marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=label)
    legend = tag("ul.legend", [tag("li", _swatch(style), entry.run.label) for entry, style in styled])

    caption = "The mean score at each level. Grey lines are baselines."
    if len(featured) > len(COLOURED):
        caption += f" Of the other solvers, only the best {len(COLOURED)} are drawn."
    return tag("figure.levels", svg, legend, tag("figcaption", caption))


def _gives_scale(entry: Entry) -> bool:
    """The oracle's line would only repeat the top of the grid."""
    return is_baseline(entry) and entry.run.start.solver != "oracle"


def _x(level: int, last_level: int) -> float:
    return LEFT + (RIGHT - LEFT) * level / last_level


def _y(score: int) -> float:
    return BOTTOM - (BOTTOM - TOP) * score / FULL_MARKS


def _score_axis(scale: int) -> Iterator[Html]:
    for score in SCORE_TICKS:
        y = _y(score)
        yield tag("path.grid", d=f"M{LEFT} {y:.1f}H{RIGHT}")
        yield tag("text", f"{report.points(score, scale):g}", x=LEFT - 8, y=y + 4, text_anchor="end")
    yield tag("text", "score", transform=f"translate(11 {(TOP + BOTTOM) // 2}) rotate(-90)", text_anchor="middle")


def _level_axis(last_level: int) -> Iterator[Html]:
    stride = 1 + (last_level - 1) // MAX_LEVEL_STEPS
    for level in range(0, last_level + 1, stride):
        yield tag("text", level, x=_x(level, last_level), y=BOTTOM + 20, text_anchor="middle")
    yield tag("text", "level", x=(LEFT + RIGHT) // 2, y=HEIGHT - 6, text_anchor="middle")


def _line(scores: dict[int, int], last_level: int, style: _Style) -> Html:
    points = [f"{_x(level, last_level):.1f} {_y(score):.1f}" for level, score in scores.items()]
    return _series(points, points, style)


def _swatch(style: _Style) -> Html:
    return tag("svg", _series(["0 7", "40 7"], ["20 7"], style), viewBox="0 0 40 14", aria_hidden="true")


def _series(points: Sequence[str], marked: Sequence[str], style: _Style) -> Html:
    line = tag("polyline", points=" ".join(points))
    marks = tag("path", d="".join(f"M{point}{style.mark}" for point in marked))
    return tag(f"g.series.{style.classes}", line, marks)
