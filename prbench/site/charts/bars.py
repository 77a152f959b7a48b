"""Inline SVG. Positions are attributes, since the content policy allows no inline style."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from benchcore.base.markup import Html, tag
from benchcore.schema import FULL_MARKS, Grade, Summary
from benchcore.scoring import display

# The scatter plot is a square. Its left and bottom margins hold the labels.
PLOT_SIZE = 380
LEFT_MARGIN = 74
BOTTOM_MARGIN = 48
PLAIN_MARGIN = 22
MAX_TICKS = 7
MAX_DOTS = 2000
ROUND_PRICES = [digit * 10**power for power in range(13) for digit in (1, 2, 5)]


def interval_bar(summary: Summary) -> Html:
    """On the whole scale, so that a small gap looks small. The numbers stand beside it."""
    low, high = display.interval(summary) or (summary.composite, summary.composite)
    left = _percent(low)
    right = _percent(high)
    marks = [
        tag("rect.track", y=4, width="100%", height=10, rx=2),
        tag("rect.fill", y=4, width=_percent(summary.composite), height=10, rx=2),
        tag("line.whisker", x1=left, x2=right, y1=9, y2=9),
        tag("line.whisker", x1=left, x2=left, y1=1, y2=17),
        tag("line.whisker", x1=right, x2=right, y1=1, y2=17),
    ]
    return tag("svg.interval", marks, height=18, aria_hidden="true")


def shift_bar(shift: int, largest: int) -> Html:
    """A bar from the middle, to the right for a figure that is too high. The `largest` shift reaches the edge."""
    half = FULL_MARKS // 2
    length = half * abs(shift) // max(largest, 1)
    left = half if shift > 0 else half - length
    marks = [
        tag("rect.fill", x=_percent(left), y=4, width=_percent(length), height=10),
        tag("line.whisker", x1="50%", x2="50%", y1=0, y2=18),
    ]
    return tag("svg.interval", marks, height=18, aria_hidden="true")


def _percent(millionths: int) -> str:
    return f"{100 * millionths / FULL_MARKS:.1f}%"


def estimates_against_truth(grades: Sequence[Grade]) -> Html | None:
    """A scatter plot, if any of the answers estimated a price."""
    estimated = [grade for grade in grades if "estimate" in grade.facts]
    if not estimated:
        return None
    axes = _PriceAxes([grade.facts["truth"] for grade in estimated])
    dots = [_dot(axes, grade) for grade in estimated[:MAX_DOTS]]
    marks = [*_grid(axes), _diagonal(axes), *_axis_titles(), *dots]

    label = "Estimate against true value, on ratio scales"
    svg = tag("svg", marks, viewBox=f"0 0 {PLOT_SIZE} {PLOT_SIZE}", role="img", aria_label=label)
    caption = f"{label}. Solid: the 80% interval held the truth. Hollow: it missed. Wild estimates sit on the edge."
    return tag("figure.square", svg, tag("figcaption", caption))


class _PriceAxes:
    """Two logarithmic axes over one range, which leaves some room around the true values.

    Logarithms are taken in Decimal, as libm's differ between machines.
    """

    def __init__(self, truths: Sequence[int]) -> None:
        self.low = max(1, min(truths) * 3 // 4)
        self.high = max(truths) * 4 // 3 + 1
        self._log_range = (Decimal(self.high) / self.low).ln()
        self.left = self.x(self.low)
        self.right = self.x(self.high)
        self.bottom = self.y(self.low)
        self.top = self.y(self.high)

    def x(self, price: int) -> float:
        width = PLOT_SIZE - LEFT_MARGIN - PLAIN_MARGIN
        return LEFT_MARGIN + width * self._fraction_along(price)

    def y(self, price: int) -> float:
        height = PLOT_SIZE - BOTTOM_MARGIN - PLAIN_MARGIN
        return PLOT_SIZE - BOTTOM_MARGIN - height * self._fraction_along(price)

    def _fraction_along(self, price: int) -> float:
        clamped = min(max(price, self.low), self.high)
        return float((Decimal(clamped) / self.low).ln() / self._log_range)

    def ticks(self) -> list[int]:
        prices = [price for price in ROUND_PRICES if self.low <= price <= self.high]
        if not prices:
            return [self.low, self.high]
        stride = 1 + len(prices) // MAX_TICKS
        return prices[::stride]


def _grid(axes: _PriceAxes) -> Iterator[Html]:
    for price in axes.ticks():
        x = axes.x(price)
        y = axes.y(price)
        vertical = f"M{x:.1f} {axes.bottom:.1f}V{axes.top:.1f}"
        horizontal = f"M{axes.left:.1f} {y:.1f}H{axes.right:.1f}"
        yield tag("path.grid", d=vertical + horizontal)
        yield tag("text", _short_price(price), x=x, y=PLOT_SIZE - BOTTOM_MARGIN + 18, text_anchor="middle")
        yield tag("text", _short_price(price), x=LEFT_MARGIN - 6, y=y + 4, text_anchor="end")


def _short_price(dollars: int) -> str:
    if dollars >= 1_000_000:
        return f"${dollars / 1e6:.3g}M"
    return f"${dollars / 1e3:.3g}k"


def _diagonal(axes: _PriceAxes) -> Html:
    """Where a perfect estimate lies."""
    return tag("path.diagonal", d=f"M{axes.left:.1f} {axes.bottom:.1f}L{axes.right:.1f} {axes.top:.1f}")


def _axis_titles() -> Iterator[Html]:
    middle_x = (LEFT_MARGIN + PLOT_SIZE - PLAIN_MARGIN) / 2
    middle_y = (PLOT_SIZE - BOTTOM_MARGIN + PLAIN_MARGIN) // 2
    yield tag("text", "true value", x=middle_x, y=PLOT_SIZE - 6, text_anchor="middle")
    yield tag("text", "estimate", transform=f"translate(14 {middle_y}) rotate(-90)", text_anchor="middle")


def _dot(axes: _PriceAxes, grade: Grade) -> Html:
    truth = grade.facts["truth"]
    estimate = grade.facts["estimate"]
    selector = "circle.dot" if grade.facts["covered"] else "circle.dot.hollow.wrong"
    tooltip = tag("title", f"{grade.id}: ${estimate:,} for ${truth:,}")
    return tag(selector, tooltip, cx=axes.x(truth), cy=axes.y(estimate), r=3)
