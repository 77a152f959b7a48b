"""Inline SVG. Positions are attributes, since the content policy allows no inline style."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from benchcore.base.markup import Content, Html, tag
from benchcore.running import report
from benchcore.schema import FULL_MARKS, Grade, Summary

SIZE, LEFT, BOTTOM, EDGE = 380, 74, 48, 22
_ROUND_PRICES = [step * 10**power for power in range(13) for step in (1, 2, 5)]


def _percent(millionths: int) -> str:
    return f"{100 * millionths / FULL_MARKS:.1f}%"


def interval_bar(summary: Summary) -> Html:
    """On the whole scale, so that a small gap looks small. The numbers stand beside it."""
    low, high = report.interval(summary) or (summary.composite, summary.composite)
    marks = [
        tag("rect.track", y=4, width="100%", height=10, rx=2),
        tag("rect.fill", y=4, width=_percent(summary.composite), height=10, rx=2),
        tag("line.whisker", x1=_percent(low), x2=_percent(high), y1=9, y2=9),
        [tag("line.whisker", x1=_percent(end), x2=_percent(end), y1=1, y2=17) for end in (low, high)],
    ]
    return tag("svg.interval", marks, height=18, aria_hidden="true")


def estimates_against_truth(grades: Sequence[Grade]) -> Html | None:
    shown = [grade for grade in grades if "estimate" in grade.facts]
    if not shown:
        return None
    label = "Estimate against true value, on ratio scales"
    svg = tag("svg", _scatter(shown), viewBox=f"0 0 {SIZE} {SIZE}", role="img", aria_label=label)
    caption = f"{label}. Solid: the 80% interval held the truth. Hollow: it missed. Wild estimates sit on the edge."
    return tag("figure.square", svg, tag("figcaption", caption))


def _scatter(grades: Sequence[Grade]) -> Iterator[Content]:
    truths = [grade.facts["truth"] for grade in grades]
    low, high = max(1, min(truths) * 3 // 4), max(truths) * 4 // 3 + 1
    span = (Decimal(high) / low).ln()

    def along(value: int) -> float:  # Decimal, as libm's logarithms differ between machines.
        return float((Decimal(min(max(value, low), high)) / low).ln() / span)

    def x(value: int) -> float:
        return LEFT + (SIZE - LEFT - EDGE) * along(value)

    def y(value: int) -> float:
        return SIZE - BOTTOM - (SIZE - BOTTOM - EDGE) * along(value)

    ticks = [price for price in _ROUND_PRICES if low <= price <= high] or [low, high]
    for price in ticks[:: 1 + len(ticks) // 7]:
        text = f"${price / 1e6:.3g}M" if price >= 1e6 else f"${price / 1e3:.3g}k"
        yield tag(
            "path.grid", d=f"M{x(price):.1f} {y(low):.1f}V{y(high):.1f}M{x(low):.1f} {y(price):.1f}H{x(high):.1f}"
        )
        yield tag("text", text, x=x(price), y=SIZE - BOTTOM + 18, text_anchor="middle")
        yield tag("text", text, x=LEFT - 6, y=y(price) + 4, text_anchor="end")
    yield tag("path.diagonal", d=f"M{x(low):.1f} {y(low):.1f}L{x(high):.1f} {y(high):.1f}")
    yield tag("text", "true value", x=(LEFT + SIZE - EDGE) / 2, y=SIZE - 6, text_anchor="middle")
    yield tag(
        "text", "estimate", transform=f"translate(14 {(SIZE - BOTTOM + EDGE) // 2}) rotate(-90)", text_anchor="middle"
    )
    for grade in grades[:2000]:
        truth, estimate = grade.facts["truth"], grade.facts["estimate"]
        title = tag("title", f"{grade.id}: ${estimate:,} for ${truth:,}")
        yield tag(
            "circle.dot" + ("" if grade.facts["covered"] else ".hollow.wrong"), title, cx=x(truth), cy=y(estimate), r=3
        )
