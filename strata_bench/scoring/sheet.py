"""The marking sheet that every task's grader fills in.

A task earns the weighted mean of its checks, times the share of its rows that are right and were asked for.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Callable

from strata_bench.answers.answer import Answer
from strata_bench.answers.vocabulary import document_in
from strata_bench.scoring.audit import Audited, audit
from strata_bench.scoring.hard_fails import HardFail
from strata_bench.world.quarters import listed, period
from strata_bench.world.register import Figure, Register, board_release, money

ALL, NONE = Fraction(1), Fraction(0)
RowTest = Callable[[Audited], bool]


@dataclass(eq=False, repr=False)
class Check:
    weight: int
    earned: Fraction
    note: str


def ratio(part: int, whole: int) -> Fraction:
    return Fraction(part, whole) if whole else NONE


def overlap(given: Collection[Any], wanted: Collection[Any]) -> Fraction:
    """Precision times recall, so that listing everything earns little."""
    hits = len(set(given) & set(wanted))
    return ratio(hits, len(set(given))) * ratio(hits, len(set(wanted)))


def percent_change(start: int, end: int) -> int:
    """In hundredths of a percent."""
    return round(Fraction(10_000 * (end - start), start))


class Sheet:
    def __init__(self, answer: Answer, register: Register) -> None:
        self.answer, self.register, self.world = answer, register, register.world
        self.rows = audit(answer, register)
        self.checks: list[Check] = []
        self.hard_fails: list[HardFail] = []
        self.asked_rows: set[int] = set()
        self.expected: list[Figure] = []
        self.cited = {document_in(citation) for citation in answer.citations}
        self._first_quotes = {r.figure: i for i, r in reversed(list(enumerate(self.rows))) if r.kind == "printed"}
        self._findings: list[tuple[str, Check]] = []
        # An issue that measured more than the core may be shown, as long as it is not called core.
        for unit in ("1bed", "psf"):
            self.quoted(register.pulse_issues(unit), self.world.pulse_wider)

    @property
    def declines(self) -> bool:
        """True for a refusal that rests on the paywall notice. Format 1.0 can only cite it."""
        named = document_in(self.answer.refusal.document) if self.answer.refusal else ""
        return self.register.paywall_notice in (named, *self.cited)

    def check(self, weight: int, earned: Fraction | bool, note: str) -> Fraction:
        self.checks.append(Check(weight, Fraction(earned), note))
        return Fraction(earned)

    def take(self, quarters: Iterable[int], geography: str, unit: str, test: RowTest) -> dict[int, Audited]:
        """The first row for each of these cells. They count as asked for; a second guess at a cell doesn't."""
        wanted, found = set(quarters), {}
        for index, row in enumerate(self.rows):
            given = row.claim.row.unit
            suite_rent = (given, unit, geography) == ("blended", "1bed", "core") and index not in self.asked_rows
            if (
                row.claim.quarter in wanted
                and row.geography == geography
                and (given == unit or suite_rent)
                and test(row)
            ):
                wanted.remove(row.claim.quarter)
                self.asked_rows.add(index)
                found[row.claim.quarter] = row
        return found

    def quoted(self, series: Mapping[int, Figure], quarters: Iterable[int] | None = None) -> dict[int, Audited]:
        """The rows that quote these figures. Calling it allows them without asking for them."""
        found: dict[int, Audited] = {}
        for figure in (series[quarter] for quarter in (series if quarters is None else quarters) if quarter in series):
            if figure in self._first_quotes:
                self.asked_rows.add(self._first_quotes[figure])
                found[figure.quarter] = self.rows[self._first_quotes[figure]]
        return found

    def estimated(self, quarters: Iterable[int], unit: str = "1bed") -> dict[int, Audited]:
        """The rows that estimate the core in these quarters, and recompute."""
        tried = self.take(quarters, "core", unit, lambda row: row.kind in ("derived", "off"))
        return {quarter: row for quarter, row in tried.items() if row.is_right}

    def figures(self, weight: int, series: Mapping[int, Figure], quarters: Iterable[int] | None = None) -> Fraction:
        """Ask for printed figures."""
        wanted = sorted(set(series if quarters is None else quarters))
        self.expected += [series[quarter] for quarter in wanted]
        found = self.quoted(series, wanted)
        missing = [quarter for quarter in wanted if quarter not in found]
        note = f"no right row for {listed(missing)}; {period(missing[0])} is {series[missing[0]]}" if missing else ""
        return self.check(weight, ratio(len(found), len(wanted)), note)

    def quarters(
        self, weight: int, name: str, given: Collection[int], wanted: Collection[int], gate: Fraction = ALL
    ) -> Fraction:
        note = f"{name} should be {listed(wanted, 10)}; the answer has {listed(given, 10)}"
        return self.gated(weight, overlap(given, wanted), note, gate)

    def cites(self, weight: int, documents: Collection[str], gate: Fraction = ALL) -> Fraction:
        missing = sorted(set(documents) - self.cited)
        note = f"{len(missing)} of {len(set(documents))} documents not cited, first {missing[0]}" if missing else ""
        # One or two more for context are fine; citing the whole corpus is not.
        revised = {board_release(self.world, quarter) for quarter, _ in self.world.misprints}
        spare = max(0, len(self.cited - set(documents) - revised) - 2)
        hits = len(self.cited.intersection(documents))
        earned = ratio(hits, len(set(documents))) * ratio(hits, hits + spare)
        return self.gated(weight, earned, note or "documents that show none of it are cited too", gate)

    def gated(self, weight: int, earned: Fraction | bool, note: str, gate: Fraction) -> Fraction:
        """A check that counts only as far as the figures behind it are given."""
        return self.check(
            weight, earned * gate, note if earned < 1 else "a right statement lacks the figures behind it"
        )

    def given(self, name: str) -> Any:
        value = getattr(self.answer.findings, name)
        return getattr(self.answer.extras, name) if value is None else value

    def finding(self, weight: int, name: str, earned: Fraction | bool, expected: str, gate: Fraction = ALL) -> Fraction:
        note = f"findings.{name} should be {expected}; the answer has {_shown(name, self.given(name))}"
        result = self.gated(weight, earned, note, gate)
        self._findings.append((name, self.checks.pop()))
        return result

    def equal(self, weight: int, name: str, expected: object, gate: Fraction = ALL) -> Fraction:
        return self.finding(weight, name, self.given(name) == expected, _shown(name, expected), gate)

    def near(self, weight: int, name: str, expected: int, tolerance: int, source: str) -> Fraction:
        """A fall may be given with or without its sign."""
        given = self.given(name)
        close = given is not None and abs((-abs(given) if expected < 0 else given) - expected) <= tolerance
        return self.finding(weight, name, close, f"{_shown(name, expected)} ({source})")

    def all_checks(self) -> list[Check]:
        """Findings that nobody asked for dilute the others, as rows do."""
        asked = {name for name, _ in self._findings}
        stated = {name for name, value in vars(self.answer.findings).items() if value is not None}
        focus = ratio(len(asked), len(asked | stated))
        note = f"findings that the task did not ask for: {', '.join(sorted(stated - asked))}"
        diluted = [Check(c.weight, c.earned * focus, c.note if c.earned < 1 else note) for _, c in self._findings]
        return self.checks + diluted


def _shown(name: str, value: Any) -> str:
    if value is None:
        return "nothing"
    if name in ("quarter", "quarters"):
        return listed(value if name == "quarters" else [value], 10)
    if name.endswith("_pct"):
        return f"{value / 100:.1f}%"
    if name in ("value", "peak", "trough", "change"):
        return ("-" if value < 0 else "") + money(abs(value))
    return "another" if name in ("regimes", "brief") else str(value)
