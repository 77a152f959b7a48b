"""Measure a chart that an answer gives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from strata_bench.answers.answer import Answer, Chart, Point
from strata_bench.scoring.audit import Audited, is_psf_sized

# Quarters differ in days, and positions get rounded.
STEP_TOLERANCE_PERCENT = 15


def is_gappy(quarters: Iterable[int]) -> bool:
    distinct = set(quarters)
    return bool(distinct) and max(distinct) - min(distinct) >= len(distinct)


def points_of(chart: Chart) -> list[Point]:
    return [point for segment in chart.segments for point in segment.points if point.value is not None]


def drawn_chart(answer: Answer) -> Chart | None:
    return answer.chart if answer.chart and points_of(answer.chart) else None


def is_time_scaled(chart: Chart) -> bool:
    """True where distance along the x axis is in proportion to time."""
    points = points_of(chart)
    placed = sorted({(p.period, p.x) for p in points if p.period is not None and p.x is not None})
    if not placed or any(point.period is None or point.x is None for point in points):
        return False
    span, width = placed[-1][0] - placed[0][0], placed[-1][1] - placed[0][1]
    return len(placed) == 1 or (
        width > 0
        and all(
            100 * abs((x - last_x) * span - (quarter - last) * width)
            <= STEP_TOLERANCE_PERCENT * width * max(1, quarter - last)
            for (last, last_x), (quarter, x) in zip(placed, placed[1:])
        )
    )


def joined(chart: Chart) -> list[tuple[int, int]]:
    """The pairs of quarters that a line connects. A point without a value lifts the pen."""
    return [
        (min(first.period, second.period), max(first.period, second.period))
        for segment in chart.segments
        for first, second in zip(segment.points, segment.points[1:])
        if first.period is not None and second.period is not None and None not in (first.value, second.value)
    ]


def shares_a_scale(chart: Chart) -> bool:
    """True where one y axis carries both $/sq ft and monthly rents. Their sizes tell them apart."""
    units = defaultdict(set)
    for axis in chart.y_axes:
        if axis.unit:
            units[axis.id].add(axis.unit == "psf")
    for segment in chart.segments:
        axis_id = chart.y_axes[0].id if len(chart.y_axes) == 1 else segment.axis
        units[axis_id].update(is_psf_sized(point.value) for point in segment.points if point.value)
    return any(len(found) > 1 for found in units.values())


def rows_behind(points: Iterable[Point], rows: Sequence[Audited]) -> list[Audited | None]:
    """For each point, the row of the series that it draws."""
    by_place = {(row.claim.quarter, row.claim.cents): row for row in reversed(rows)}
    return [by_place.get((point.period or 0, point.value)) for point in points if point.value is not None]
