"""Findings that the task did not ask for. A true one is free, and a false one is a misstatement.

Their amounts are audited like any in prose. Here are the findings whose name says more than that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from strata_bench.scoring import findings, labels
from strata_bench.scoring.sheet import Sheet
from strata_bench.world.quarters import WINDOW


def false_findings(sheet: Sheet) -> Iterator[str]:
    every_series = _every_series(sheet)
    lengths = {len(series) for series in every_series}
    true_values = {
        findings.PEAK: {max(series.values()) for series in every_series},
        findings.TROUGH: {low for series in every_series for low in (min(series.values()), _trough(series))},
        findings.SQFT: {sheet.world.suite_sqft},
        findings.COUNT: {*lengths, *(len(WINDOW) - length for length in lengths), *_counts(sheet)},
    }
    for finding, values in true_values.items():
        given = finding.read(sheet.answer.findings)
        if given is not None and given not in values and not sheet.is_asked(f"findings.{finding.name}"):
            yield f"findings.{finding.name} is {finding.show(given)}, which is true of no series"

    geography = sheet.answer.findings.geography
    true_names = labels.true_names(sheet.rows)
    if true_names and geography not in (*true_names, None, "unknown", "mixed"):
        yield f"findings.geography is {geography}, and no row is"


def _every_series(sheet: Sheet) -> list[Mapping[int, int]]:
    """Those that are published and the answer's own, in cents by quarter."""
    own: dict[tuple[str | None, str], dict[int, int]] = defaultdict(dict)
    for row in sheet.rows:
        own[row.geography, row.claim.row.unit][row.claim.quarter] = row.claim.cents
    return [*sheet.register.every_series(), *own.values()]


def _trough(series: Mapping[int, int]) -> int:
    peak = max(series, key=lambda quarter: series[quarter])
    return min(cents for quarter, cents in series.items() if quarter >= peak)


def _counts(sheet: Sheet) -> set[int]:
    """What else an answer may have counted."""
    answer = sheet.answer
    lists = (sheet.rows, answer.omitted, answer.interpolated_periods, answer.citations, answer.findings.quarters or ())
    world = sheet.world
    return {*map(len, lists), world.trough - world.peak, len(world.catalysts)}
