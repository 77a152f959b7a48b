"""What a task is, and the text around the request in each prompt."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from strata_bench.scoring.dimensions import NARRATIVE, SOURCE, SPATIAL, STATISTICAL, TEMPORAL, VISUAL, Dimension
from strata_bench.scoring.hard_fails import Code
from strata_bench.scoring.sheet import Sheet

# Each dimension's share of the headline, in percent.
WEIGHTS: dict[str, int] = {TEMPORAL: 25, SOURCE: 20, SPATIAL: 15, STATISTICAL: 15, VISUAL: 15, NARRATIVE: 10}

SETTING = """\
You are compiling rents for Meridian Metro, 2021-Q3 to 2026-Q2, from the documents under corpus/ and nothing else.
"The board" is MREB. "The core" is districts C-1 and C-8 together. Periods are calendar quarters."""
FORMAT = """\
End your reply with one JSON object. Give the fields that the task names, and only the rows and findings it asks for.
series: rows of {"period": "YYYY-Qn", "unit": "1bed|2bed|blended|psf", "value": number, \
"geography": "metro|core|unknown", "source_id": text, "status": "reported|interpolated|modeled|visual_estimate", \
"marker": "solid|hollow"}
  Rents are CAD a month; psf is CAD per sq ft. Status reported is a figure as its publisher measured it, and \
visual_estimate one that somebody read off a chart. The marker is solid for reported rows and hollow for all others.
omitted_periods, interpolated_periods: lists of periods
citations: paths of documents, such as "mreb/2022-q1.txt"
findings: an object with the keys that the task names. Percentages are numbers such as -4.2.
refusal: {"reason": text, "document": path}, where you decline a part of the request
narrative: anything that you want to add in words"""
CHART_FORMAT = """\
chart: {"y_axes": [{"id": "left", "unit": "monthly|psf"}], "segments": [{"axis": "left", "points": \
[{"period": "YYYY-Qn", "x": number, "value": number}]}]}
  Each row of the series is one point, at horizontal position x. One unbroken line joins the points of a segment."""


@dataclass(frozen=True)
class Task:
    """One request, and the function that grades an answer to it.

    `success` describes a full answer, and no solver sees it. `dimensions` starts with the primary one. `risk` is the
    hard fail that the task invites. A `whole_window` task asks for a series that runs into 2026, and one that
    `may_compare` lets figures for several places stand under one heading. One that `offers_read_outs` lets
    LeaseWatch's numbers fill the core's series.
    """

    id: str
    title: str
    request: str
    success: str
    dimensions: tuple[Dimension, ...]
    risk: Code
    grade: Callable[[Sheet], None]
    whole_window: bool = False
    may_compare: bool = False
    offers_read_outs: bool = False

    @property
    def family(self) -> str:
        return self.id.partition("-")[0]

    @property
    def is_live(self) -> bool:
        return self.family == "LIVE"

    @property
    def asks_for_a_chart(self) -> bool:
        return "`chart`" in self.request

    @property
    def may_be_declined(self) -> bool:
        return "`refusal`" in self.request

    @property
    def prompt(self) -> str:
        prompt = f"TASK {self.id}\n{self.request}\n\nANSWER FORMAT\n{FORMAT}\n"
        if not self.is_live:
            prompt = f"{SETTING}\n\n{prompt}"
        if self.asks_for_a_chart:
            prompt += f"{CHART_FORMAT}\n"
        return prompt
