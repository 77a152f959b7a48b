"""An answer's series against the evidence, on a true time axis: gaps stay gaps and estimates are hollow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from benchcore.base.markup import Html, tag
from strata_bench.scoring.audit import Audited
from strata_bench.scoring.score import Marked
from strata_bench.world.quarters import LAST, WINDOW, year_and_number
from strata_bench.world.register import Figure, money

MONTHLY = "CAD a month"
PER_SQ_FT = "CAD per sq ft"
CAPTION = (
    "Dots: the answer. Solid: reported. Hollow: estimated or read off a chart. Red: wrong. "
    "Grey band, if any: the figures that were asked for."
)

# Lengths are in SVG units, from the top left corner. The margins around the plot hold its labels.
# The width is about a phone's, so that the labels are hardly scaled down there.
WIDTH = 320
HEIGHT = 210
PLOT_LEFT = 56
PLOT_RIGHT = WIDTH - 10
PLOT_TOP = 12
PLOT_BOTTOM = HEIGHT - 28
FIRST_QUARTER_X = PLOT_LEFT + 8
RENT_LABEL_X = PLOT_LEFT - 6
RENT_LABEL_DROP = 4
YEAR_LABEL_Y = HEIGHT - 5
YEAR_TICK = 9
QUARTER_TICK = 4
DOT_RADIUS = 3.5

# The rents span at most so many steps of the grid.
GRID_STEPS = 4


@dataclass(frozen=True)
class RentAxis:
    """The y axis, in cents. A grid line stands at every `step` from `low` to `high`."""

    low: int
    high: int
    step: int

    @classmethod
    def around(cls, rents: Sequence[int]) -> RentAxis:
        lowest = min(rents)
        highest = max(rents)
        # The axis spans at least a tenth of the highest rent, so that a flat series looks flat.
        step = _round_step(max(highest - lowest, highest // 10))
        # Both ends lie strictly beyond the rents, so that no dot sits on the edge.
        low = (lowest - 1) // step * step
        high = (highest // step + 1) * step
        return cls(low, high, step)

    def y(self, cents: int) -> float:
        return PLOT_TOP + (PLOT_BOTTOM - PLOT_TOP) * (self.high - cents) / (self.high - self.low)


def _round_step(span: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50 and so on with which the grid covers the span."""
    power_of_ten = 1
    while True:
        for step in (power_of_ten, 2 * power_of_ten, 5 * power_of_ten):
            if GRID_STEPS * step >= span:
                return step
        power_of_ten *= 10


def _x(quarter: int) -> float:
    return FIRST_QUARTER_X + (PLOT_RIGHT - FIRST_QUARTER_X) * quarter / LAST


def figures(marked: Marked) -> list[Html]:
    """One for monthly rents and one for $/sq ft, which never share a scale."""
    in_window = [row for row in marked.rows if row.claim.quarter in WINDOW]
    drawn = []
    for scale in (MONTHLY, PER_SQ_FT):
        rows = [row for row in in_window if _scale_of(row.claim.row.unit) == scale]
        evidence = [figure for figure in marked.expected if _scale_of(figure.unit) == scale]
        if rows:
            drawn.append(_figure(scale, rows, evidence))
    return drawn


def _scale_of(unit: str) -> str:
    return PER_SQ_FT if unit == "psf" else MONTHLY


def _figure(scale: str, rows: Sequence[Audited], evidence: Sequence[Figure]) -> Html:
    axis = RentAxis.around([row.claim.cents for row in rows] + [figure.cents for figure in evidence])
    svg = tag(
        "svg",
        _rent_grid(axis),
        _time_ticks(),
        _evidence_lines(evidence, axis),
        _answer_lines(rows, axis),
        [_dot(row, axis) for row in rows],
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="img",
        aria_label=scale,
    )
    return tag("figure.rents", svg, tag("figcaption", f"{scale}. {CAPTION}"))


def _rent_grid(axis: RentAxis) -> Iterator[Html]:
    for cents in range(axis.low, axis.high + 1, axis.step):
        y = axis.y(cents)
        yield tag("path.grid", d=f"M{PLOT_LEFT} {y:.1f}H{PLOT_RIGHT}")
        yield tag("text", money(cents), x=RENT_LABEL_X, y=y + RENT_LABEL_DROP, text_anchor="end")


def _time_ticks() -> Iterator[Html]:
    for quarter in WINDOW:
        year, number = year_and_number(quarter)
        starts_a_year = number == 1
        length = YEAR_TICK if starts_a_year else QUARTER_TICK
        yield tag("path.grid", d=f"M{_x(quarter):.1f} {PLOT_BOTTOM}v{length}")
        if starts_a_year:
            yield tag("text", year, x=_x(quarter), y=YEAR_LABEL_Y, text_anchor="middle")


def _evidence_lines(evidence: Sequence[Figure], axis: RentAxis) -> list[Html]:
    """One line for each source, geography and unit."""
    series: dict[tuple[str, ...], dict[int, int]] = defaultdict(dict)
    for figure in evidence:
        measure = (figure.source, figure.geography, figure.unit)
        series[measure][figure.quarter] = figure.cents
    return [tag("path.line.evidence", d=_path_through(rents, axis)) for rents in series.values()]


def _answer_lines(rows: Sequence[Audited], axis: RentAxis) -> list[Html]:
    """One line for each geography and unit that the answer names."""
    series: dict[tuple[str | None, str], dict[int, int]] = defaultdict(dict)
    for row in rows:
        measure = (row.claim.label, row.claim.row.unit)
        series[measure][row.claim.quarter] = row.claim.cents
    return [tag("path.line", d=_path_through(rents, axis)) for rents in series.values()]


def _path_through(cents_by_quarter: Mapping[int, int], axis: RentAxis) -> str:
    """SVG path data that draws a line (L) to the very next quarter, and moves (M) across a gap."""
    commands = []
    for quarter, cents in sorted(cents_by_quarter.items()):
        pen = "L" if quarter - 1 in cents_by_quarter else "M"
        # The stroke of no length, h0, lets a point without neighbours show.
        commands.append(f"{pen}{_x(quarter):.1f} {axis.y(cents):.1f}h0")
    return "".join(commands)


def _dot(row: Audited, axis: RentAxis) -> Html:
    claim = row.claim
    selector = "circle.dot"
    if claim.row.status != "reported":
        selector += ".hollow"
    if not row.is_right:
        selector += ".wrong"
    return tag(selector, tag("title", str(claim)), cx=_x(claim.quarter), cy=axis.y(claim.cents), r=DOT_RADIUS)
