"""Whether a heading, a title or a legend fits the rows that it stands over.

A label is false where it names a place, a suite, a unit or a publisher, and none of its rows has any that it names.
So `Metro, as a stand-in for downtown` may stand over metro figures.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from strata_bench.answers.answer import Answer
from strata_bench.answers.names import places_in, sources_in, spaced
from strata_bench.answers.vocabulary import UNITS, affirmed
from strata_bench.scoring import geometry
from strata_bench.scoring.audit import Audited

# What a row's figure may truthfully be called, by the place that it describes in fact.
NAMES_OF_PLACES = {
    "metro": {"metro"},
    "core": {"core", "downtown"},
    "district": {"district", "core", "downtown"},
    "unknown": {"downtown"},
}
_FOREIGN_MONEY = re.compile(r"\b(usd|eur|gbp|euros?)\b|\bus ?(\$|dollars?)|[€£]", re.ASCII | re.IGNORECASE)
_ANOTHER_PERIOD = re.compile(r"\b((cad a|cad|per) (day|night|week|year|annum)|(daily|weekly|annual|yearly) rents?)\b")
_MONTHLY = re.compile(r"\b(month(ly)?|mo)\b")
# After a number, `sq ft` is the size of a suite.
_PER_SQ_FT = re.compile(r"\bpsf\b|(?<!\d )\b(sq ?ft|square foot|sf)\b")
# A chart with more lines than this has no room for their labels.
_MOST_LINES_LABELLED = 100


@dataclass(frozen=True)
class Label:
    place: str
    text: str
    rows: Sequence[Audited]


def labels_of(answer: Answer, rows: Sequence[Audited]) -> Iterator[Label]:
    """The label of a line or of an axis stands over the rows that are drawn there, and any other over them all."""
    for stated in answer.asides.labels:
        # An answer that declines may show its substitute under the heading of the request.
        if not (stated.place == "geography_label" and answer.refuses):
            yield Label(stated.place, stated.what, rows)
    if answer.chart is None:
        return
    for segment in answer.chart.segments[:_MOST_LINES_LABELLED]:
        if segment.label:
            yield Label("chart.segments.label", segment.label, geometry.rows_behind(segment.points, rows))
    for axis in answer.chart.y_axes[:_MOST_LINES_LABELLED]:
        if axis.label:
            points = geometry.points_on(answer.chart, axis)
            yield Label("chart.y_axes.label", axis.label, geometry.rows_behind(points, rows))


def fault_of(label: Label) -> str | None:
    """What the label gets wrong, to end a sentence that starts with it."""
    right = [row for row in label.rows if row.is_right]
    if not right:
        return None
    text = affirmed(label.text)
    if _FOREIGN_MONEY.search(text) or _ANOTHER_PERIOD.search(spaced(text)):
        return "names another unit than CAD a month"
    units: set[str] = {row.claim.row.unit for row in right}
    aspects: dict[str, tuple[set[str], set[str]]] = {
        "place": (set(places_in(text)), true_names(right)),
        "suite": ({"1bed", "2bed"} & UNITS.within(text), _suites(units)),
        "unit": (_scales_in(spaced(text)), {"psf" if unit == "psf" else "monthly" for unit in units}),
        "publisher": (set(sources_in(text)), _publishers(right)),
    }
    for aspect, (named, true) in aspects.items():
        if named and true and named.isdisjoint(true):
            return f"names another {aspect} than the rows have"
    return None


def true_names(rows: Sequence[Audited]) -> set[str]:
    return {name for row in rows if row.is_right and row.geography for name in NAMES_OF_PLACES[row.geography]}


def _suites(units: set[str]) -> set[str]:
    """UrbanPulse's price per sq ft is that of a 1-bed, and a blend is of both suites."""
    suites = {"1bed" if unit == "psf" else unit for unit in units}
    return suites | {"1bed", "2bed"} if "blended" in suites else suites


def _scales_in(searched: str) -> set[str]:
    return {scale for scale, pattern in (("monthly", _MONTHLY), ("psf", _PER_SQ_FT)) if pattern.search(searched)}


def _publishers(rows: Sequence[Audited]) -> set[str]:
    printers = {row.figure.source for row in rows if row.figure}
    return printers.union(*(row.claim.sources for row in rows))
