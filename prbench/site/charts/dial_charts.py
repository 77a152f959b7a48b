"""Score against level and against budget, as inline SVG. Lines differ in marks and dashes, not in colour alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from benchcore.base.markup import Content, Html, tag
from benchcore.receipts.ranking import Entry
from prbench.site.charts import plot
from prbench.site.words import wording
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


@dataclass(frozen=True)
class _Line:
    """`scores` are by level or by budget."""

    name: str
    scores: Mapping[int, int]


def score_against_level(standing: Standing, featured: Sequence[Entry]) -> Html | None:
    """None where there are no scores by level."""
    levels = scored_levels(standing)
    if not levels:
        return None

    def line(entry: Entry) -> _Line:
        marks = [f"[{mark}]" for mark in standing.marks(entry) if f"[{mark}]" not in entry.run.label]
        return _Line(" ".join([entry.run.label, *marks]), scores_by_level(standing, entry))

    baselines = [line(entry) for entry in standing.ranked if _gives_scale(entry) and entry not in featured]
    # At least 1, so that a set of level 0 alone still has an axis.
    last = max(levels[-1], 1)
    places = {level: _along(level, last) for level in range(last + 1)}
    ticks = {places[level]: str(level) for level in range(0, last + 1, 1 + (last - 1) // MAX_LEVEL_STEPS)}
    label = f"Score against level on {wording.split_and_track(standing)}"
    chart = _Chart(label, standing.scale, places, plot.bottom_axis("level", ticks))
    return chart.draw([line(entry) for entry in featured], baselines, "The mean score at each level.")


def score_against_budget(standing: Standing) -> Html | None:
    """One line for each model, with its other settings. None unless models are ranked on several budgets."""
    by_model: dict[str, dict[int, int]] = {}
    for entry in standing.rivals:
        track = standing.track_of(entry)
        if track and track.queries is not None:
            by_model.setdefault(_without_budget(entry), {})[track.queries] = entry.summary.composite
    budgets = sorted({budget for scores in by_model.values() for budget in scores})
    if len(budgets) < 2:
        return None
    models = sorted((_Line(*pair) for pair in by_model.items()), key=lambda line: len(line.scores) == 1)
    baselines = [
        _Line(entry.run.label, dict.fromkeys((budgets[0], budgets[-1]), entry.summary.composite))
        for entry in filter(_gives_scale, standing.ranked)
    ]
    places = {budget: _along(position, len(budgets) - 1) for position, budget in enumerate(budgets)}
    axis = plot.bottom_axis("queries for each item", {x: str(budget) for budget, x in places.items()})
    chart = _Chart(f"Score against budget on {standing.split}", standing.scale, places, axis)
    return chart.draw(models, baselines, "The score at each budget that was tried. Baselines had the files.")


def _without_budget(entry: Entry) -> str:
    start = entry.run.start
    settings = {name: value for name, value in start.settings.items() if name != "queries"}
    return replace(entry.run, start=replace(start, settings=settings)).label


def _gives_scale(entry: Entry) -> bool:
    """The oracle's line would only repeat the top of the grid."""
    return is_baseline(entry) and entry.run.start.solver != "oracle"


def _along(part: int, whole: int) -> float:
    return plot.LEFT + (plot.RIGHT - plot.LEFT) * part / whole


@dataclass(frozen=True)
class _Chart:
    """`places` has the x of each level or budget."""

    label: str
    scale: int
    places: Mapping[int, float]
    axis: Content

    def draw(self, featured: Sequence[_Line], baselines: Sequence[_Line], caption: str) -> Html:
        """The first few of `featured` in colour, and the baselines in grey."""
        styled = [*zip(featured, COLOURED), *zip(baselines, GREY)]
        # The first is drawn last, so that it lies on top.
        lines = [self._line(line, style) for line, style in reversed(styled)]
        legend = tag("ul.legend", [tag("li", _swatch(style), line.name) for line, style in styled])
        if baselines:
            caption += " Grey lines are baselines."
        if len(featured) > len(COLOURED):
            caption += f" Of the other solvers, only the first {len(COLOURED)} are drawn."
        svg = plot.score_chart(self.label, self.scale, self.axis, lines)
        return tag("figure.levels", svg, legend, tag("figcaption", caption))

    def _line(self, line: _Line, style: _Style) -> Html:
        points = [f"{self.places[at]:.1f} {plot.y_of(score):.1f}" for at, score in sorted(line.scores.items())]
        return _series(points, points, style)


def _swatch(style: _Style) -> Html:
    return tag("svg", _series(["0 7", "40 7"], ["20 7"], style), viewBox="0 0 40 14", aria_hidden="true")


def _series(points: Sequence[str], marked: Sequence[str], style: _Style) -> Html:
    line = tag("polyline", points=" ".join(points))
    marks = tag("path", d="".join(f"M{point}{style.mark}" for point in marked))
    return tag(f"g.series.{style.classes}", line, marks)
