"""Read a corpus back into figures."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from strata_bench.quarters import split_quarter

_AMOUNT = r"\$([\d,]+(?:\.\d\d)?)"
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
    """Each series by quarter, under a key such as ("MREB-public", "metro", "1bed")."""

    series: dict[tuple[str, str, str], dict[int, Seen]] = field(default_factory=dict)
    catalysts: dict[int, list[str]] = field(default_factory=dict)
    suite_sqft: int = 0
    paywall: str = ""
    chart_ticks: list[int] = field(default_factory=list)

    def add(self, key: tuple[str, str, str], quarter: int, amount: str, document: str) -> None:
        self.series.setdefault(key, {})[quarter] = Seen(float(amount.replace(",", "")), document)


METRO_1, METRO_2 = ("MREB-public", "metro", "1bed"), ("MREB-public", "metro", "2bed")
PULSE_RENT, PULSE_PSF = ("UrbanPulse", "core", "1bed"), ("UrbanPulse", "core", "psf")
READ_OUT = ("LeaseWatch", "unknown", "1bed")
_PATTERNS = {
    METRO_1: rf"One-bedroom +{_AMOUNT}",
    METRO_2: rf"Two-bedroom +{_AMOUNT}",
    PULSE_PSF: rf"{_AMOUNT} per sq ft",
    PULSE_RENT: rf"rents for {_AMOUNT}",
    READ_OUT: rf"sits at about {_AMOUNT}",
}


def read_corpus(documents: Mapping[str, str]) -> Notes:
    notes = Notes()
    corpus = {
        path.removeprefix("corpus/"): text for path, text in sorted(documents.items()) if path.startswith("corpus/")
    }
    for path, text in corpus.items():
        quarter = split_quarter(text)[0]
        if "Sign in to continue" in text:
            notes.paywall = path
        elif "----+---" in text:
            notes.chart_ticks = [split_quarter(tick)[0] or 0 for tick in text.split("\n")[-2].split()]
        elif quarter is not None:
            _read_release(notes, quarter, path, text)
    notes.series = {key: dict(sorted(series.items())) for key, series in notes.series.items()}
    return notes


def _read_release(notes: Notes, quarter: int, path: str, text: str) -> None:
    for key, pattern in _PATTERNS.items():
        if match := re.search(pattern, text):
            notes.add(key, quarter, match[1], path)
    if suite := re.search(r"(\d+) sq ft one-bedroom", text):
        notes.suite_sqft = int(suite[1])
    if causes := [name for name, cue in _CATALYST_CUES.items() if cue in text]:
        notes.catalysts[quarter] = causes
