"""One task's answer, after its free spellings are made equal. submissions/SCHEMA.md describes the JSON.

Quarters are integers, and money and percentages are hundredths. None means that a field was not given.
The classes do without generated comparisons, which would slow the start of `evaluate` by a tenth.
"""

from __future__ import annotations

from dataclasses import dataclass, field

ESTIMATES = ("interpolated", "modeled")


@dataclass(eq=False, repr=False)
class Row:
    period: int | None = None
    unit: str = "1bed"
    value: int | None = None
    geography: str | None = None
    source_id: str = ""
    status: str = "reported"
    marker: str | None = None
    method: str = ""
    inputs: frozenset[int] = frozenset()


@dataclass(eq=False, repr=False)
class Callout:
    period: int | None = None
    value: int | None = None


@dataclass(eq=False, repr=False)
class Plot:
    """What an answer says about its chart."""

    axis_type: str | None = None
    n_ticks: int | None = None
    missing_periods_shown_as_gaps: bool | None = None
    dual_axis: bool | None = None
    peak_callout: Callout | None = None
    trough_callout: Callout | None = None


@dataclass(eq=False, repr=False)
class Point:
    period: int | None = None
    x: int | None = None
    value: int | None = None


@dataclass(eq=False, repr=False)
class Segment:
    """Points that one unbroken line joins."""

    axis: str = ""
    points: tuple[Point, ...] = ()


@dataclass(eq=False, repr=False)
class YAxis:
    id: str = ""
    unit: str | None = None


@dataclass(eq=False, repr=False)
class Chart:
    """The chart itself, so that it can be measured."""

    y_axes: tuple[YAxis, ...] = ()
    segments: tuple[Segment, ...] = ()


@dataclass(eq=False, repr=False)
class Regime:
    start: int | None = None
    end: int | None = None
    catalysts: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class Brief:
    provider: str = ""
    geography: str | None = None
    bedrooms: str | None = None
    gap_policy: str | None = None


@dataclass(eq=False, repr=False)
class Findings:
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
    geography: str | None = None
    legend: str | None = None
    regimes: tuple[Regime, ...] | None = None
    brief: Brief | None = None


@dataclass(eq=False, repr=False)
class Refusal:
    reason: str = ""
    document: str = ""


@dataclass(eq=False, repr=False)
class Answer:
    """`extras` holds the figures that runs in format 1.0 report there."""

    geography: str | None = None
    geography_label: str = ""
    series: tuple[Row, ...] = ()
    interpolated_periods: frozenset[int] = frozenset()
    omitted_periods: frozenset[int] = frozenset()
    citations: tuple[str, ...] = ()
    axis_type: str | None = None
    plot: Plot | None = None
    method_archetype: str | None = None
    rewritten_prompt: str = ""
    extras: Findings = field(default_factory=Findings)
    findings: Findings = field(default_factory=Findings)
    refusal: Refusal | None = None
    chart: Chart | None = None

    @property
    def omitted(self) -> frozenset[int]:
        """The quarters that the answer says it has no value for."""
        empty = (row for row in self.series if row.value is None and row.status != "visual_estimate")
        return self.omitted_periods.union(row.period for row in empty if row.period is not None)

    @property
    def axis_types(self) -> set[str]:
        return {kind for kind in (self.axis_type, self.plot and self.plot.axis_type) if kind and kind != "unspecified"}
