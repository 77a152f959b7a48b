"""Score against cost, and the best score over time, as inline SVG.

Names would overlap in a chart as narrow as a phone, so a line joins each dot to a number, and a list below names them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Context, Decimal

from benchcore.base import console
from benchcore.base.markup import Content, Html, tag
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.scoring import display
from prbench.site import links
from prbench.site.charts import plot
from prbench.site.words import terms, wording
from prbench.standings.entries import day_ended
from prbench.standings.standing import Standing

MOST_NAMED = 12
MOST_COST_TICKS = 4
# Dots keep this far from the sides, which leaves room for the labels below the outermost.
FIRST_X = plot.LEFT + 22
LAST_X = plot.RIGHT - 28
# Where a dot's number may stand, nearest first, and how far it keeps from dots and other numbers.
NUMBER_OFFSETS = [
    (right * distance, down * distance)
    for distance in (12, 24, 36, 48, 60)
    for right, down in ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1.3, 0), (1.3, 0), (0, 1.3), (0, -1.3))
]
CLEARANCE = 11


@dataclass(frozen=True)
class _Dot:
    """`remark` is its cost or its day, in words."""

    entry: Entry
    x: float
    remark: str

    @property
    def score(self) -> int:
        return self.entry.summary.composite

    @property
    def y(self) -> float:
        return plot.y_of(self.score)


def score_against_cost(standing: Standing) -> Content:
    priced = [(entry, cost.usd) for entry in standing.rivals if (cost := standing.cost(entry))]
    if not priced:
        return terms.note("No model here has a known cost, so there is nothing to plot yet.")
    axis = _CostAxis([usd for _, usd in priced])
    dots = [_Dot(entry, axis.x_of(usd), totals.dollars(usd)) for entry, usd in priced]
    caption = "The line joins the models that beat every cheaper one. Costs are on a logarithmic scale."
    if unpriced := len(standing.rivals) - len(priced):
        caption += f" It leaves out {console.plural(unpriced, 'model')} of unknown cost."
    bottom = plot.bottom_axis(f"cost {wording.cost_unit(standing)}", axis.labels())
    return _figure(standing, "Score against cost", dots, bottom, caption)


class _CostAxis:
    """From one power of ten to another. No power is zero, so what is free gets a step of its own on the left."""

    def __init__(self, amounts: Sequence[float]) -> None:
        powers = [Decimal(str(usd)).adjusted() for usd in amounts if usd] or [0]
        self._has_free = 0 in amounts
        self._lowest = min(powers) - 1 if self._has_free else min(powers)
        self._steps = max(powers) + 1 - self._lowest

    def x_of(self, usd: float) -> float:
        # Unlike `math.log10`, this gives the same digits on every machine.
        power = float(Decimal(str(usd)).log10(Context(prec=12))) if usd else self._lowest
        return _along(power - self._lowest, self._steps)

    def labels(self) -> dict[float, str]:
        labels = {}
        for step in range(0, self._steps + 1, 1 + self._steps // MOST_COST_TICKS):
            usd = Decimal(0) if self._has_free and step == 0 else Decimal(f"1e{self._lowest + step}")
            labels[_along(step, self._steps)] = f"${usd:,f}"
        return labels


def best_over_time(standing: Standing) -> Content:
    days = sorted({day_ended(entry) for entry in standing.rivals})
    first, last = days[0], days[-1]
    if first == last:
        best = standing.rivals[0]
        score = display.shown(best.summary.composite, standing.scale)
        history = f"Every ranked model ran on {first}, so there is no trend to plot yet. "
        return tag("p.soft", history, f"The best score so far is {score}, by ", links.solver_link(best.run), ".")

    dots = []
    for entry in standing.rivals:
        day = day_ended(entry)
        dots.append(_Dot(entry, _along(_days_between(first, day), _days_between(first, last)), day))
    bottom = plot.bottom_axis("day of the run", {FIRST_X: first, LAST_X: last})
    caption = "The line is the best score so far. A day is when the model was run here, not when it was released."
    return _figure(standing, "The best score over time", dots, bottom, caption)


def _days_between(first: str, last: str) -> int:
    return (date.fromisoformat(last) - date.fromisoformat(first)).days


def _along(part: float, whole: int) -> float:
    return FIRST_X + (LAST_X - FIRST_X) * part / whole


def _figure(standing: Standing, title: str, dots: Sequence[_Dot], bottom: Content, caption: str) -> Html:
    """`dots` come best first."""
    records = _records(dots)
    others = [dot for dot in dots if dot not in records]
    chosen = [*records[::-1], *others][:MOST_NAMED]
    named = [dot for dot in dots if dot in chosen]
    if len(named) < len(dots):
        caption += f" Only those on the line and the best others have a number, {MOST_NAMED} in all."
    marks = [
        _steps(records),
        _numbers(named, dots),
        [_circle("circle.other", dot, radius=3) for dot in others],
        [_circle("circle.dot", dot, radius=4) for dot in records],
    ]
    chart = plot.score_chart(f"{title} on {standing.split}", standing.scale, bottom, marks)
    names = [
        tag(
            "li", links.solver_link(dot.entry.run), f" scored {display.shown(dot.score, standing.scale)} ({dot.remark})"
        )
        for dot in named
    ]
    return tag("figure.trend", chart, tag("ol", names), tag("figcaption", caption))


def _records(dots: Sequence[_Dot]) -> list[_Dot]:
    """From left to right, each dot that is higher than all before it."""
    records: list[_Dot] = []
    for dot in sorted(dots, key=lambda dot: (dot.x, -dot.score)):
        if not records or dot.score > records[-1].score:
            records.append(dot)
    return records


def _steps(records: Sequence[_Dot]) -> Html:
    first, *rest = records
    steps = "".join(f"H{dot.x:.1f}V{dot.y:.1f}" for dot in rest)
    return tag("path.line", d=f"M{first.x:.1f} {first.y:.1f}{steps}H{LAST_X}")


def _circle(selector: str, dot: _Dot, radius: int) -> Html:
    return tag(selector, tag("title", f"{dot.entry.run.label}, {dot.remark}"), cx=dot.x, cy=dot.y, r=radius)


def _numbers(named: Sequence[_Dot], dots: Sequence[_Dot]) -> Iterator[Html]:
    taken = [(dot.x, dot.y) for dot in dots]
    for number, dot in enumerate(named, start=1):
        spots = [(dot.x + right, dot.y + down) for right, down in NUMBER_OFFSETS]
        x, y = next((spot for spot in spots if _has_room(spot, taken)), (dot.x, dot.y))
        taken.append((x, y))
        yield tag("path.pointer", d=f"M{dot.x:.1f} {dot.y:.1f}L{x:.1f} {y:.1f}")
        yield tag("text.numeral", number, x=x, y=y, text_anchor="middle", dominant_baseline="central")


def _has_room(spot: tuple[float, float], taken: Sequence[tuple[float, float]]) -> bool:
    x, y = spot
    is_clear = all(max(abs(x - other_x), abs(y - other_y)) >= CLEARANCE for other_x, other_y in taken)
    return is_clear and plot.LEFT < x < plot.RIGHT and plot.TOP / 2 < y < plot.BOTTOM
