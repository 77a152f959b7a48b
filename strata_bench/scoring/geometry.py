"""Measure a chart that an answer gives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from strata_bench.answers.answer import Answer, Chart, Point, YAxis
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.claims import is_psf_sized

# Quarters differ in days, and positions get rounded.
STEP_TOLERANCE_PERCENT = 15


class _Position(NamedTuple):
    quarter: int
    x: int


def quarters_spanned(quarters: set[int]) -> int:
    return max(quarters) - min(quarters) + 1


def is_gappy(quarters: set[int]) -> bool:
    return bool(quarters) and quarters_spanned(quarters) > len(quarters)


def points_of(chart: Chart) -> list[Point]:
    """Those that are drawn. A point without a value only lifts the pen."""
    return [point for segment in chart.segments for point in segment.points if point.value is not None]


def points_on(chart: Chart, axis: YAxis) -> list[Point]:
    """With only one axis, every segment is on it, whichever it names."""
    segments = [segment for segment in chart.segments if segment.axis == axis.id or len(chart.y_axes) == 1]
    return points_of(Chart(segments=tuple(segments)))


def undeclared_axes(chart: Chart) -> list[str]:
    """Those that a drawn segment names and the chart lacks. Nobody can tell on which scale its points lie."""
    if len(chart.y_axes) == 1:
        return []
    named = {segment.axis for segment in chart.segments if points_of(Chart(segments=(segment,)))}
    # A chart that says nothing of axes has a single one.
    return sorted(named - {axis.id for axis in chart.y_axes}) if chart.y_axes or len(named) > 1 else []


def drawn_chart(answer: Answer) -> Chart | None:
    if answer.chart and points_of(answer.chart):
        return answer.chart
    return None


def is_time_scaled(chart: Chart) -> bool:
    """True where distance along the x axis is in proportion to time."""
    distinct = set()
    for point in points_of(chart):
        if point.period is None or point.x is None:
            return False
        distinct.add(_Position(point.period, point.x))
    positions = sorted(distinct)
    if len(positions) < 2:
        return bool(positions)
    span = positions[-1].quarter - positions[0].quarter
    width = positions[-1].x - positions[0].x
    if width <= 0:
        return False
    return all(_is_step_to_scale(left, right, span, width) for left, right in zip(positions, positions[1:]))


def _is_step_to_scale(left: _Position, right: _Position, span: int, width: int) -> bool:
    """A quarter should be `width / span` wide. Each distance here is multiplied by `span`, to stay in integers."""
    quarters = right.quarter - left.quarter
    drawn = (right.x - left.x) * span
    expected = quarters * width
    # Two points of one quarter may lie as far apart as a step of one quarter may be off.
    tolerance_base = max(1, quarters) * width
    return 100 * abs(drawn - expected) <= STEP_TOLERANCE_PERCENT * tolerance_base


def joined(chart: Chart) -> list[tuple[int, int]]:
    """The pairs of quarters that a line connects, each with the earlier one first."""
    pairs = []
    for segment in chart.segments:
        for first, second in zip(segment.points, segment.points[1:]):
            if first.value is None or second.value is None:
                continue
            if first.period is None or second.period is None:
                continue
            earlier, later = sorted((first.period, second.period))
            pairs.append((earlier, later))
    return pairs


def shares_a_scale(chart: Chart) -> bool:
    """True where one y axis carries both $/sq ft and monthly rents, by its label or by the size of its values."""
    units_by_axis: dict[str, set[str]] = defaultdict(set)
    for axis in chart.y_axes:
        if axis.unit:
            units_by_axis[axis.id].add(axis.unit)
    for segment in chart.segments:
        # With only one axis, every segment is on it, whichever it names.
        axis_id = chart.y_axes[0].id if len(chart.y_axes) == 1 else segment.axis
        for point in segment.points:
            if point.value:
                units_by_axis[axis_id].add("psf" if is_psf_sized(point.value) else "monthly")
    return any(len(units) > 1 for units in units_by_axis.values())


def rows_behind(points: Iterable[Point], rows: Sequence[Audited]) -> list[Audited]:
    """The rows of the series that these points draw, each once. Of rows with one quarter and value, the first."""
    first_rows: dict[tuple[int, int], Audited] = {}
    for row in rows:
        first_rows.setdefault((row.claim.quarter, row.claim.cents), row)
    drawn = {(point.period, point.value) for point in points}
    return [row for quarter_and_value, row in first_rows.items() if quarter_and_value in drawn]
