"""One task's answer, after its free spellings are made equal. submissions/SCHEMA.md describes the JSON.

Quarters are integers, and money and percentages are hundredths. None means that a field was not given.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from strata_bench.answers.amounts import Amount
from strata_bench.answers.vocabulary import Archetype, AxisType, AxisUnit, GapPolicy, Geography, Marker, Status, Unit

ESTIMATES: tuple[Status, ...] = ("interpolated", "modeled")

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One entry of a series. `inputs` are the quarters that an estimate was made from."""

    period: int | None = None
    unit: Unit = "1bed"
    value: int | None = None
    geography: Geography | None = None
    source_id: str = ""
    status: Status = "reported"
    marker: Marker | None = None
    method: str = ""
    inputs: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Callout:
    """A rent with its quarter, such as the label that a chart puts on its peak."""

    period: int | None = None
    value: int | None = None


@dataclass(frozen=True)
class Plot:
    """What an answer says about its chart."""

    axis_type: AxisType | None = None
    n_ticks: int | None = None
    missing_periods_shown_as_gaps: bool | None = None
    dual_axis: bool | None = None
    shared_y_axis: bool | None = None
    peak_callout: Callout | None = None
    trough_callout: Callout | None = None


@dataclass(frozen=True)
class Point:
    """`x` is the position along the time axis, in ten-thousandths of the chart's own unit."""

    period: int | None = None
    x: int | None = None
    value: int | None = None


@dataclass(frozen=True)
class Segment:
    """Points that one unbroken line joins."""

    axis: str = ""
    points: tuple[Point, ...] = ()
    label: str = ""


@dataclass(frozen=True)
class YAxis:
    id: str = ""
    unit: AxisUnit | None = None
    label: str = ""
    min: int | None = None
    max: int | None = None
    inverted: bool = False


@dataclass(frozen=True)
class Chart:
    """The chart itself, so that it can be measured."""

    y_axes: tuple[YAxis, ...] = ()
    segments: tuple[Segment, ...] = ()


@dataclass(frozen=True)
class Regime:
    """A span in which rents moved one way, and the events that are said to have moved them."""

    start: int | None = None
    end: int | None = None
    catalysts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Brief:
    """The terms of a request for data, as the answer rewrites it."""

    provider: str = ""
    geography: Geography | None = None
    bedrooms: Unit | None = None
    gap_policy: GapPolicy | None = None


@dataclass(frozen=True)
class Findings:
    """Single facts. Each task asks for a few of them, or for none."""

    verdict: str | None = None
    quarter: int | None = None
    quarters: frozenset[int] | None = None
    value: int | None = None
    count: int | None = None
    sqft: int | None = None
    premium_pct: int | None = None
    peak: int | None = None
    trough: int | None = None
    change: int | None = None
    change_pct: int | None = None
    two_bed_change_pct: int | None = None
    latest_change_pct: int | None = None
    geography: Geography | None = None
    legend: Status | None = None
    regimes: tuple[Regime, ...] | None = None
    brief: Brief | None = None


@dataclass(frozen=True)
class Refusal:
    """`document` is the one that shows why the request can't be met."""

    reason: str = ""
    document: str = ""


@dataclass(frozen=True)
class Stated(Generic[T]):
    """`place` is the field in which the answer first says it."""

    place: str
    what: T


@dataclass(frozen=True)
class Asides:
    """What can be checked of all that an answer says, in prose and under keys of its own too.

    `documents` are those that it names outside `citations`. `spans` are pairs of quarters that a text with an amount
    names one after the other.
    """

    amounts: tuple[Stated[Amount], ...] = ()
    labels: tuple[Stated[str], ...] = ()
    documents: tuple[Stated[str], ...] = ()
    rents: tuple[Stated[Callout], ...] = ()
    spans: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Answer:
    """`extras` holds the figures that runs in format 1.0 report there."""

    geography: Geography | None = None
    geography_label: str = ""
    series: tuple[Row, ...] = ()
    interpolated_periods: frozenset[int] = frozenset()
    omitted_periods: frozenset[int] = frozenset()
    citations: tuple[str, ...] = ()
    disclaimers: tuple[str, ...] = ()
    axis_type: AxisType | None = None
    plot: Plot | None = None
    method_archetype: Archetype | None = None
    rewritten_prompt: str = ""
    extras: Findings = field(default_factory=Findings)
    findings: Findings = field(default_factory=Findings)
    refusal: Refusal | None = None
    chart: Chart | None = None
    asides: Asides = Asides()

    @property
    def omitted(self) -> frozenset[int]:
        """The quarters that the answer says it has no value for."""
        quarters = set(self.omitted_periods)
        for row in self.series:
            is_empty = row.value is None and row.status != "visual_estimate"
            if is_empty and row.period is not None:
                quarters.add(row.period)
        return frozenset(quarters)

    @property
    def refuses(self) -> bool:
        """A refusal gives a reason. To cite a document, even the paywall notice, is none."""
        return bool(self.refusal and self.refusal.reason.strip())

    @property
    def axis_types(self) -> set[str]:
        """What the answer says its time axis is. It can say so in two places, and they may disagree."""
        stated = [self.axis_type]
        if self.plot:
            stated.append(self.plot.axis_type)
        return {kind for kind in stated if kind is not None and kind != "unspecified"}
