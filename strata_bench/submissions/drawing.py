"""An answer's series against the evidence, on a true time axis: gaps stay gaps and estimates are hollow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from benchcore.base.markup import Content, Html, tag
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.score import Marked
from strata_bench.world.quarters import LAST, WINDOW, year_and_number
from strata_bench.world.register import Figure, money

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 230, 62, 14, 12, 28
CAPTION = "Grey: the evidence. Solid: reported. Hollow: estimated or read off a chart. Red: wrong."


def figures(marked: Marked) -> list[Html]:
    """One for monthly rents and one for $/sq ft, which never share a scale."""
    drawn = []
    for per_sqft in (False, True):
        rows = [r for r in marked.rows if (r.claim.row.unit == "psf") == per_sqft and r.claim.quarter in WINDOW]
        evidence = [figure for figure in marked.expected if (figure.unit == "psf") == per_sqft]
        if rows:
            unit = "CAD per sq ft" if per_sqft else "CAD a month"
            svg = tag("svg", _plot(rows, evidence), viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=unit)
            drawn.append(tag("figure", svg, tag("figcaption", f"{unit}. {CAPTION}")))
    return drawn


def _x(quarter: float) -> float:
    return LEFT + 8 + (WIDTH - LEFT - RIGHT - 8) * quarter / LAST


def _plot(rows: Sequence[Audited], evidence: Sequence[Figure]) -> Iterator[Content]:
    values = [row.claim.cents for row in rows] + [figure.cents for figure in evidence]
    span = max(max(values) - min(values), max(values) // 10, 4)
    step: int = next(size * 10**power for power in range(20) for size in (1, 2, 5) if 4 * size * 10**power >= span)
    low, high = (min(values) - 1) // step * step, (max(values) // step + 1) * step

    def y(cents: int) -> float:
        return TOP + (HEIGHT - TOP - BOTTOM) * (high - cents) / (high - low)

    def path(selector: str, points: dict[int, int]) -> Html:
        moves = (f"{'L' if q - 1 in points else 'M'}{_x(q):.1f} {y(points[q]):.1f}h0" for q in sorted(points))
        return tag(selector, d="".join(moves))

    for level in range(low, high + 1, step):
        yield tag("path.grid", d=f"M{LEFT} {y(level):.1f}H{WIDTH - RIGHT}")
        yield tag("text", money(level), x=LEFT - 6, y=y(level) + 4, text_anchor="end")
    for quarter in WINDOW:
        year, number = year_and_number(quarter)
        yield tag("path.grid", d=f"M{_x(quarter):.1f} {HEIGHT - BOTTOM}v{9 if number == 1 else 4}")
        if number == 1:
            yield tag("text", year, x=_x(quarter), y=HEIGHT - 5, text_anchor="middle")
    lines: dict[tuple[object, ...], dict[int, int]] = defaultdict(dict)
    for figure in evidence:
        lines["path.line.evidence", figure.source, figure.geography, figure.unit][figure.quarter] = figure.cents
    for row in rows:
        lines["path.line", row.claim.label, row.claim.row.unit][row.claim.quarter] = row.claim.cents
    yield [path(str(key[0]), points) for key, points in lines.items()]
    for row in rows:
        style = ".hollow" * (row.claim.row.status != "reported") + ".wrong" * (not row.is_right)
        yield tag(
            f"circle.dot{style}", tag("title", str(row.claim)), cx=_x(row.claim.quarter), cy=y(row.claim.cents), r=4
        )
