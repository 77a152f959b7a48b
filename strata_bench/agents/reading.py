"""Read a corpus back into figures."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from strata_bench.world.quarters import WINDOW, quarter_at, read_quarter, split_quarter


@dataclass(frozen=True)
class Series:
    """What a run of figures measures, and who says so."""

    source: str
    geography: str
    unit: str


BOARD = "MREB-public"
METRO_1BED = Series(BOARD, "metro", "1bed")
METRO_2BED = Series(BOARD, "metro", "2bed")
CORE_1BED = Series(BOARD, "core", "1bed")
CORE_2BED = Series(BOARD, "core", "2bed")
HARBOUR = Series(BOARD, "C-1", "1bed")
PULSE_RENT = Series("UrbanPulse", "core", "1bed")
PULSE_PSF = Series("UrbanPulse", "core", "psf")
READ_OUT = Series("LeaseWatch", "unknown", "1bed")

_AMOUNT = r"\$(?P<amount>\d[\d,]*(?:\.\d\d)?)"
_FIGURES_IN_PROSE = {
    METRO_1BED: re.compile(rf"(?:One-bedroom +|an average of ){_AMOUNT}"),
    METRO_2BED: re.compile(rf"(?:Two-bedroom +|suite and ){_AMOUNT}"),
    PULSE_PSF: re.compile(rf"{_AMOUNT} per sq ft"),
    PULSE_RENT: re.compile(rf"rents for {_AMOUNT}"),
    READ_OUT: re.compile(rf"sits at about {_AMOUNT}"),
}
_ERRATUM = re.compile(rf"average for (?P<period>\S+) should have read {_AMOUNT}")
_SUITE_SIZE = re.compile(r"(?P<sqft>\d+) sq ft one-bedroom")
_FISCAL_YEAR_START = re.compile(r"begins on 1 (?P<month>\w+)")
_FISCAL_QUARTER = re.compile(r"FY(?P<year>\d{4}) Q(?P<number>\d)")
_FISCAL_LEAD_BY_FIRST_MONTH = {"October": 1, "July": 2, "April": 3}
_GEOGRAPHY_BY_FIRST_WORD = {"Meridian": "metro", "Core": "core", "C-1": "C-1"}

_PAYWALL_CUE = "Sign in to continue"
_CHART_AXIS_CUE = "----+---"
_NEW_BOUNDARY_CUE = "Earlier issues also took in"
# A new cue must occur in no document of a released tier, or the agents' old replies would change.
_CATALYST_CUES = {
    "reopening_demand": "reopened",
    "rising_policy_rates": "rate increases",
    "in_migration": "Newcomers",
    "employer_expansion": "hiring",
    "short_term_conversions": "nightly stays",
    "construction_delays": "past their opening",
    "completions_wave": "newly finished",
    "rising_vacancy": "standing empty",
    "concessions": "free month",
    "student_cap": "study permits",
    "layoffs": "Job cuts",
    "investor_listings": "investors",
    "fewer_starts": "broken ground",
    "fewer_completions": "being finished",
    "transit_opening": "light-rail",
    "wage_growth": "Pay is",
    "demolitions": "torn down",
}


@dataclass(frozen=True)
class Seen:
    value: float
    document: str


@dataclass
class Notes:
    """All that an agent takes from a corpus. Figures and catalysts are kept by quarter."""

    figures: dict[Series, dict[int, Seen]] = field(default_factory=dict)
    catalysts: dict[int, list[str]] = field(default_factory=dict)
    suite_sqft: int = 0
    paywall_notice: str = ""
    chart_ticks: list[int] = field(default_factory=list)

    def add(self, series: Series, quarter: int | None, amount: str, document: str) -> None:
        """A figure replaces any that was noted for its quarter before."""
        if quarter is None or quarter not in WINDOW:
            return
        value = float(amount.replace(",", ""))
        self.figures.setdefault(series, {})[quarter] = Seen(value, document)


@dataclass(frozen=True)
class _Document:
    path: str
    text: str


def read_corpus(documents: Mapping[str, str], *, small_print: bool = True) -> Notes:
    """Without `small_print`, footnotes and errata go unread."""
    corpus = tuple(
        _Document(path.removeprefix("corpus/"), text)
        for path, text in sorted(documents.items())
        if path.startswith("corpus/")
    )
    return _read_once(corpus, small_print)


@lru_cache(maxsize=4)  # All the tasks of a world share one corpus.
def _read_once(corpus: tuple[_Document, ...], small_print: bool) -> Notes:
    notes = Notes()
    fiscal_lead = _fiscal_lead(corpus) if small_print else 0
    for document in corpus:
        _read_document(notes, document, fiscal_lead)
    if small_print:
        # This comes second, so that a correction replaces the figure that it corrects.
        for document in corpus:
            _read_small_print(notes, document)
    for series, by_quarter in notes.figures.items():
        notes.figures[series] = dict(sorted(by_quarter.items()))
    return notes


def _fiscal_lead(corpus: tuple[_Document, ...]) -> int:
    """By how many quarters a fiscal year runs ahead of the calendar, where a footnote speaks of one."""
    for document in corpus:
        if start := _FISCAL_YEAR_START.search(document.text):
            return _FISCAL_LEAD_BY_FIRST_MONTH[start["month"]]
    return 0


def _quarter_of(document: _Document, fiscal_lead: int) -> int | None:
    if fiscal := _FISCAL_QUARTER.search(document.text):
        return quarter_at(int(fiscal["year"]), int(fiscal["number"])) - fiscal_lead
    quarter, _ = split_quarter(document.text)
    return quarter


def _chart_ticks(chart: _Document) -> list[int]:
    labels = chart.text.splitlines()[-1].split()
    return [read_quarter(label) or 0 for label in labels]


def _read_document(notes: Notes, document: _Document, fiscal_lead: int) -> None:
    quarter = _quarter_of(document, fiscal_lead)
    if _PAYWALL_CUE in document.text:
        notes.paywall_notice = document.path
    elif _CHART_AXIS_CUE in document.text:
        notes.chart_ticks = _chart_ticks(document)
    elif quarter is not None:
        _read_table(notes, document, "average_asking_rent_cad")
        _read_prose(notes, document, quarter)


def _read_table(notes: Notes, document: _Document, column: str) -> None:
    if not document.path.endswith(".csv"):
        return
    for row in csv.DictReader(document.text.splitlines()):
        if column in row:
            geography = _GEOGRAPHY_BY_FIRST_WORD[row["area"].split()[0]]
            unit = row["suite"].replace("-", "")
            notes.add(Series(BOARD, geography, unit), read_quarter(row["period"]), row[column], document.path)


def _read_prose(notes: Notes, document: _Document, quarter: int) -> None:
    for series, pattern in _FIGURES_IN_PROSE.items():
        if figure := pattern.search(document.text):
            notes.add(series, quarter, figure["amount"], document.path)
    if suite := _SUITE_SIZE.search(document.text):
        notes.suite_sqft = int(suite["sqft"])
    causes = [name for name, cue in _CATALYST_CUES.items() if cue in document.text]
    if causes:
        notes.catalysts[quarter] = causes


def _read_small_print(notes: Notes, document: _Document) -> None:
    _read_table(notes, document, "as_revised")
    for erratum in _ERRATUM.finditer(document.text):
        notes.add(METRO_1BED, read_quarter(erratum["period"]), erratum["amount"], document.path)
    if _NEW_BOUNDARY_CUE in document.text:
        for series in (PULSE_RENT, PULSE_PSF):
            notes.figures[series] = _from_issue_on(notes.figures[series], document)


def _from_issue_on(figures: dict[int, Seen], issue: _Document) -> dict[int, Seen]:
    start = next(quarter for quarter, seen in figures.items() if seen.document == issue.path)
    return {quarter: seen for quarter, seen in figures.items() if quarter >= start}
