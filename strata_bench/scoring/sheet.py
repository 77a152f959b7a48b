"""The marking sheet that every task's grader fills in.

A grader does two things with it. It *accepts* rows, and a row that it never accepts counts against the answer. And it
adds *checks*, each with a weight; every `check` method returns the credit earned, from 0 to 1.

One check's credit may be the `gate` of another, which then counts only that far. So a right verdict earns nothing
without the figures behind it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from strata_bench.answers.answer import Answer
from strata_bench.scoring import documents
from strata_bench.scoring.audit import Audited, Kind, audit
from strata_bench.scoring.credit import FULL, overlap, ratio
from strata_bench.scoring.findings import Finding, Value, show_quarters
from strata_bench.scoring.hard_fails import Code, HardFail
from strata_bench.world.quarters import listed, period
from strata_bench.world.register import WATCH, Figure, Register, board_release

# One or two more documents for context are fine; citing the whole corpus is not.
FREE_CITATIONS = 2


@dataclass(frozen=True)
class Check:
    """`note` is shown if `earned` is less than full."""

    weight: int
    earned: Fraction
    note: str


def _gated_check(earned: Fraction | bool, note: str, weight: int, gate: Fraction) -> Check:
    if earned == FULL:
        note = "a right finding, list or citation counts only as far as the rows behind it are right and complete"
    return Check(weight, Fraction(earned) * gate, note)


class Sheet:
    """`accepted` holds indexes into `rows`. `expected` are the printed figures that the task asked for.

    A grader adds to `may_be_omitted` the quarters that lack what was asked for, whatever stands in its place. It adds
    to `open_ends` those that the answer may fill without listing them.
    """

    def __init__(self, answer: Answer, register: Register) -> None:
        self.answer = answer
        self.register = register
        self.world = register.world
        self.rows = audit(answer, register)
        self.library = documents.library_of(self.world)
        self.cited = self.library.all_in(answer.citations)
        self.grounds_of_refusal = documents.grounds_of_refusal(answer, self.library)

        self.accepted: set[int] = set()
        self.expected: list[Figure] = []
        self.hard_fails: list[HardFail] = []
        self.may_be_omitted: set[int] = set()
        self.open_ends: set[int] = set()
        self.checks: list[Check] = []
        self._asked_findings: set[str] = set()

        self._first_row_quoting: dict[Figure, int] = {}
        for index, row in enumerate(self.rows):
            if row.kind == "printed" and row.figure:
                self._first_row_quoting.setdefault(row.figure, index)

        # An issue that measured more than the core may be shown, as long as it is not called core.
        self.accept_quotes(register.pulse_issues("1bed"), self.world.pulse_wider)
        self.accept_quotes(register.pulse_issues("psf"), self.world.pulse_wider)

    @property
    def declines(self) -> bool:
        """True for a refusal that rests on a document which states the paywall."""
        return not self.grounds_of_refusal.isdisjoint(self.library.state_the_paywall)

    def is_asked(self, place: str) -> bool:
        """True for a finding that the grader has checked, and for the number in its object."""
        return place.removesuffix(".value") in self._asked_findings or place in self._asked_findings

    # Rows. Each method returns those that it found, by quarter. A second row for the same thing is never accepted.

    def accept_quotes(self, series: Mapping[int, Figure], quarters: Iterable[int] | None = None) -> dict[int, Audited]:
        """The rows that quote this series in these quarters, or in any."""
        if quarters is None:
            quarters = series.keys()
        found = {}
        for quarter in quarters:
            figure = series.get(quarter)
            if figure and figure in self._first_row_quoting:
                index = self._first_row_quoting[figure]
                self.accepted.add(index)
                found[quarter] = self.rows[index]
        return found

    def accept_estimates(self, quarters: Iterable[int], unit: str = "1bed", place: str = "core") -> dict[int, Audited]:
        """Those that recompute. One that is off is accepted too, since it has cost its quarter already."""
        tried = self._accept(quarters, unit, place, kinds=("derived", "off"))
        return {quarter: row for quarter, row in tried.items() if row.is_right}

    def accept_core_rows(self, quarters: Collection[int], unit: str = "1bed") -> dict[int, Audited]:
        """The right rows for the core, whether printed or estimated."""
        printed = self._accept(quarters, unit, "core", kinds=("printed",))
        estimated = self.accept_estimates(quarters, unit)
        return {**estimated, **printed}

    def _accept(self, quarters: Iterable[int], unit: str, place: str, kinds: tuple[Kind, ...]) -> dict[int, Audited]:
        wanted = set(quarters)
        found: dict[int, Audited] = {}
        for index, row in enumerate(self.rows):
            quarter = row.claim.quarter
            if quarter not in wanted or quarter in found:
                continue
            if row.geography == place and row.kind in kinds and self._serves_as(index, unit):
                self.accepted.add(index)
                found[quarter] = row
        return found

    def _serves_as(self, index: int, unit: str) -> bool:
        """A row under `blended` may serve as the core's 1-bed rent, unless it has served already."""
        given_unit = self.rows[index].claim.row.unit
        if given_unit == "blended" and unit == "1bed":
            return index not in self.accepted
        return given_unit == unit

    def documents_behind_rows(self) -> set[str]:
        """What the accepted rows rest on. An estimate may draw on any figure of the board or of UrbanPulse."""
        rows = [self.rows[index] for index in self.accepted]
        figures = [row.figure for row in rows if row.figure]
        if any(row.kind == "derived" for row in rows):
            figures += [figure for figure in self.register.figures if figure.source != WATCH]
        return {figure.document for figure in figures}

    def _series_searched(self) -> set[str]:
        """To find the peak of a series, an answer has read all of it, and may say so."""
        quoted = {(figure.source, figure.geography, figure.unit) for figure in self.expected}
        return {each.document for each in self.register.figures if (each.source, each.geography, each.unit) in quoted}

    # Checks

    def check(self, earned: Fraction | bool, note: str, *, weight: int, gate: Fraction = FULL) -> Fraction:
        check = _gated_check(earned, note, weight, gate)
        self.checks.append(check)
        return check.earned

    def check_figures(
        self, series: Mapping[int, Figure], quarters: Iterable[int] | None = None, *, weight: int
    ) -> Fraction:
        """Ask for a row that quotes this series in each of these quarters, or in all that it has."""
        if quarters is None:
            quarters = series.keys()
        wanted = sorted(set(quarters))
        self.expected += [series[quarter] for quarter in wanted]
        found = self.accept_quotes(series, wanted)
        missing = [quarter for quarter in wanted if quarter not in found]
        note = ""
        if missing:
            first = missing[0]
            note = f"no right row for {listed(missing)}; {period(first)} is {series[first]}"
        return self.check(ratio(len(found), len(wanted)), note, weight=weight)

    def check_periods(
        self, field: str, given: Collection[int], wanted: Collection[int], *, weight: int, gate: Fraction = FULL
    ) -> Fraction:
        note = f"{field} should be {show_quarters(wanted)}; the answer has {show_quarters(given)}"
        return self.check(overlap(given, wanted), note, weight=weight, gate=gate)

    def check_citations(self, documents: Iterable[str], *, weight: int, gate: Fraction = FULL) -> Fraction:
        wanted = set(documents)
        # Whoever follows a revision has also read the release that it corrects.
        revised_releases = {board_release(self.world, quarter) for quarter, _ in self.world.misprints}
        needless = self.cited - wanted - revised_releases - self.documents_behind_rows() - self._series_searched()
        excess = max(0, len(needless) - FREE_CITATIONS)
        hits = len(self.cited & wanted)
        earned = ratio(hits, len(wanted)) * ratio(hits, hits + excess)

        missing = wanted - self.cited
        if missing:
            note = f"{min(missing)} is not cited"
            if len(missing) > 1:
                note += f", nor are {len(missing) - 1} more of the {len(wanted)} documents that hold the figures"
        else:
            note = "documents that show none of it are cited too"
        return self.check(earned, note, weight=weight, gate=gate)

    def check_finding(
        self, finding: Finding[Value], earned: Fraction | bool, expected: str, *, weight: int, gate: Fraction = FULL
    ) -> Fraction:
        note = f"findings.{finding.name} should be {expected}; the answer has {finding.show_given(self.answer)}"
        self._asked_findings.add(f"findings.{finding.name}")
        return self.check(earned, note, weight=weight, gate=gate)

    def check_equal(self, finding: Finding[Value], expected: Value, *, weight: int, gate: Fraction = FULL) -> Fraction:
        is_equal = finding.given(self.answer) == expected
        return self.check_finding(finding, is_equal, finding.show(expected), weight=weight, gate=gate)

    def check_near(self, finding: Finding[int], expected: int, *, tolerance: int, basis: str, weight: int) -> Fraction:
        """`basis` says where the expected number comes from."""
        given = finding.given(self.answer)
        is_near = given is not None and abs(given - expected) <= tolerance
        return self.check_finding(finding, is_near, f"{finding.show(expected)} ({basis})", weight=weight)

    def fail(self, code: Code, note: str) -> None:
        """Record a hard fail that only this task's grader can see."""
        self.hard_fails.append(HardFail(code, note))
