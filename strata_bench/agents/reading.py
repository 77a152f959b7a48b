"""Read a corpus back into figures."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from strata_bench.world.quarters import WINDOW, quarter_at, read_quarter, split_quarter

Key = tuple[str, str, str]
_AMOUNT = r"\$(\d[\d,]*(?:\.\d\d)?)"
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
METRO_1, METRO_2 = ("MREB-public", "metro", "1bed"), ("MREB-public", "metro", "2bed")
CORE_1, CORE_2 = ("MREB-public", "core", "1bed"), ("MREB-public", "core", "2bed")
HARBOUR = ("MREB-public", "C-1", "1bed")
PULSE_RENT, PULSE_PSF = ("UrbanPulse", "core", "1bed"), ("UrbanPulse", "core", "psf")
READ_OUT = ("LeaseWatch", "unknown", "1bed")
_PATTERNS = {
    METRO_1: re.compile(rf"(?:One-bedroom +|an average of ){_AMOUNT}"),
    METRO_2: re.compile(rf"(?:Two-bedroom +|suite and ){_AMOUNT}"),
    PULSE_PSF: re.compile(rf"{_AMOUNT} per sq ft"),
    PULSE_RENT: re.compile(rf"rents for {_AMOUNT}"),
    READ_OUT: re.compile(rf"sits at about {_AMOUNT}"),
}
_AREAS = {"Meridian": "metro", "Core": "core", "C-1": "C-1"}
_FISCAL_LEADS = {"October": 1, "July": 2, "April": 3}


@dataclass(frozen=True)
class Seen:
    value: float
    document: str


@dataclass
class Notes:
    """Each series by quarter, under its source, geography and unit."""

    series: dict[Key, dict[int, Seen]] = field(default_factory=dict)
    catalysts: dict[int, list[str]] = field(default_factory=dict)
    suite_sqft: int = 0
    paywall: str = ""
    chart_ticks: list[int] = field(default_factory=list)

    def add(self, key: Key, quarter: int | None, amount: str, document: str) -> None:
        if quarter is not None and quarter in WINDOW:
            self.series.setdefault(key, {})[quarter] = Seen(float(amount.replace(",", "")), document)


def read_corpus(documents: Mapping[str, str], *, small_print: bool = True) -> Notes:
    """Without `small_print`, footnotes and errata go unread."""
    corpus = tuple((path[7:], text) for path, text in sorted(documents.items()) if path.startswith("corpus/"))
    return _read_once(corpus, small_print)


@lru_cache(maxsize=4)  # A world's 36 tasks share one corpus.
def _read_once(corpus: tuple[tuple[str, str], ...], small_print: bool) -> Notes:
    notes, fiscal = Notes(), re.search(r"begins on 1 (\w+)", "".join(text for _, text in corpus))
    lead = _FISCAL_LEADS[fiscal[1]] if fiscal and small_print else 0
    for path, text in corpus:
        issue = re.search(r"FY(\d{4}) Q(\d)", text)
        quarter = quarter_at(int(issue[1]), int(issue[2])) - lead if issue else split_quarter(text)[0]
        if "Sign in to continue" in text:
            notes.paywall = path
        elif "----+---" in text:
            notes.chart_ticks = [split_quarter(tick)[0] or 0 for tick in text.split("\n")[-2].split()]
        elif quarter is not None:
            _read_release(notes, quarter, path, text)
    for path, text in corpus if small_print else ():
        _read_small_print(notes, path, text)
    notes.series = {key: dict(sorted(series.items())) for key, series in notes.series.items()}
    return notes


def _read_table(notes: Notes, path: str, text: str, column: str) -> None:
    for row in csv.DictReader(text.splitlines()) if path.endswith(".csv") else ():
        if column in row:
            key = ("MREB-public", _AREAS[row["area"].split()[0]], row["suite"].replace("-", ""))
            notes.add(key, read_quarter(row["period"]), row[column], path)


def _read_release(notes: Notes, quarter: int, path: str, text: str) -> None:
    _read_table(notes, path, text, "average_asking_rent_cad")
    for key, pattern in _PATTERNS.items():
        if match := pattern.search(text):
            notes.add(key, quarter, match[1], path)
    if suite := re.search(r"(\d+) sq ft one-bedroom", text):
        notes.suite_sqft = int(suite[1])
    if causes := [name for name, cue in _CATALYST_CUES.items() if cue in text]:
        notes.catalysts[quarter] = causes


def _read_small_print(notes: Notes, path: str, text: str) -> None:
    _read_table(notes, path, text, "as_revised")
    for name, amount in re.findall(rf"average for (\S+) should have read {_AMOUNT}", text):
        notes.add(METRO_1, read_quarter(name), amount, path)
    if "Earlier issues also took in" in text:
        for key in (PULSE_RENT, PULSE_PSF):
            start = next(quarter for quarter, seen in notes.series[key].items() if seen.document == path)
            notes.series[key] = {quarter: seen for quarter, seen in notes.series[key].items() if quarter >= start}
