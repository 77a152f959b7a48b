"""Score against level, as inline SVG. Lines differ in their marks and dashes, and not in colour alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchcore.base.markup import Html, tag
from benchcore.receipts.ranking import Entry
from prbench.site.charts import plot
from prbench.standings.entries import is_baseline
from prbench.standings.levels import scored_levels, scores_by_level
from prbench.standings.standing import Standing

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
    _Style("grey.dashed", DIAMOND),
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
    svg = plot.score_chart(label, standing.scale, _level_axis(last_level), lines)
    legend = tag("ul.legend", [tag("li", _swatch(style), entry.run.label) for entry, style in styled])

    caption = "The mean score at each level. Grey lines are baselines."
    if len(featured) > len(COLOURED):
        caption += f" Of the other solvers, only the best {len(COLOURED)} are drawn."
    return tag("figure.levels", svg, legend, tag("figcaption", caption))


def _gives_scale(entry: Entry) -> bool:
    """The oracle's line would only repeat the top of the grid."""
    return is_baseline(entry) and entry.run.start.solver != "oracle"


def _x(level: int, last_level: int) -> float:
    return plot.LEFT + (plot.RIGHT - plot.LEFT) * level / last_level


def _level_axis(last_level: int) -> Iterator[Html]:
    stride = 1 + (last_level - 1) // MAX_LEVEL_STEPS
    return plot.bottom_axis("level", {_x(level, last_level): str(level) for level in range(0, last_level + 1, stride)})


def _line(scores: dict[int, int], last_level: int, style: _Style) -> Html:
    points = [f"{_x(level, last_level):.1f} {plot.y_of(score):.1f}" for level, score in scores.items()]
    return _series(points, points, style)


def _swatch(style: _Style) -> Html:
    return tag("svg", _series(["0 7", "40 7"], ["20 7"], style), viewBox="0 0 40 14", aria_hidden="true")


def _series(points: Sequence[str], marked: Sequence[str], style: _Style) -> Html:
    line = tag("polyline", points=" ".join(points))
    marks = tag("path", d="".join(f"M{point}{style.mark}" for point in marked))
    return tag(f"g.series.{style.classes}", line, marks)
