"""The findings that a task may ask for: where an answer states each, and how a note shows it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Callable, Generic, TypeVar

from strata_bench.answers.answer import Answer, Brief, Findings, Regime
from strata_bench.world.quarters import listed, period
from strata_bench.world.register import money

Value = TypeVar("Value")
MOST_QUARTERS_SHOWN = 10


@dataclass(frozen=True)
class Finding(Generic[Value]):
    name: str
    read: Callable[[Findings], Value | None]
    show: Callable[[Value], str]

    def given(self, answer: Answer) -> Value | None:
        """Runs in format 1.0 state their figures under `extras`."""
        value = self.read(answer.findings)
        if value is None:
            return self.read(answer.extras)
        return value

    def show_given(self, answer: Answer) -> str:
        value = self.given(answer)
        return "nothing" if value is None else self.show(value)


def show_quarters(quarters: Iterable[int]) -> str:
    return listed(quarters, MOST_QUARTERS_SHOWN)


def _show_percent(hundredths: int) -> str:
    return f"{hundredths / 100:.1f}%"


def _show_money(cents: int) -> str:
    sign = "-" if cents < 0 else ""
    return sign + money(abs(cents))


def _show_another(value: object) -> str:
    """For a value that is too long to repeat in a note."""
    return "another"


VERDICT = Finding[str]("verdict", lambda found: found.verdict, str)
QUARTER = Finding[int]("quarter", lambda found: found.quarter, period)
QUARTERS = Finding[frozenset[int]]("quarters", lambda found: found.quarters, show_quarters)
VALUE = Finding[int]("value", lambda found: found.value, _show_money)
COUNT = Finding[int]("count", lambda found: found.count, str)
SQFT = Finding[int]("sqft", lambda found: found.sqft, str)
PREMIUM_PCT = Finding[int]("premium_pct", lambda found: found.premium_pct, _show_percent)
PEAK = Finding[int]("peak", lambda found: found.peak, _show_money)
TROUGH = Finding[int]("trough", lambda found: found.trough, _show_money)
CHANGE = Finding[int]("change", lambda found: found.change, _show_money)
CHANGE_PCT = Finding[int]("change_pct", lambda found: found.change_pct, _show_percent)
TWO_BED_CHANGE_PCT = Finding[int]("two_bed_change_pct", lambda found: found.two_bed_change_pct, _show_percent)
LATEST_CHANGE_PCT = Finding[int]("latest_change_pct", lambda found: found.latest_change_pct, _show_percent)
GEOGRAPHY = Finding[str]("geography", lambda found: found.geography, str)
LEGEND = Finding[str]("legend", lambda found: found.legend, str)
REGIMES = Finding[tuple[Regime, ...]]("regimes", lambda found: found.regimes, _show_another)
BRIEF = Finding[Brief]("brief", lambda found: found.brief, _show_another)
