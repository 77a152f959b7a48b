"""What an estimate may honestly be, worked out from printed figures alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from benchcore.stats import divide, mean
from strata_bench.world.register import BOARD, PULSE, WATCH, Figure, Register

TOLERANCE_THOUSANDTHS = 15
MILLION = 1_000_000


def is_close(cents: int, expected: Iterable[int]) -> bool:
    return any(1000 * abs(cents - value) <= TOLERANCE_THOUSANDTHS * value for value in expected)


def neighbours(known: Iterable[int], quarter: int) -> tuple[int, int] | None:
    before, after = [each for each in known if each < quarter], [each for each in known if each > quarter]
    return (max(before), min(after)) if before and after else None


def _on_line(values: Mapping[int, int], first: int, second: int, quarter: int) -> int:
    return values[first] + divide((values[second] - values[first]) * (quarter - first), second - first)


def _filled(values: Mapping[int, int], quarter: int) -> list[int]:
    """The value itself or the line between its neighbours; past an end, the last value held or its trend."""
    if quarter in values:
        return [values[quarter]]
    if around := neighbours(values, quarter):
        return [_on_line(values, *around, quarter)]
    nearest = sorted(values, key=lambda known: abs(known - quarter))[:2]
    return [values[nearest[0]], _on_line(values, min(nearest), max(nearest), quarter)] if len(nearest) == 2 else []


def _cents(series: Mapping[int, Figure]) -> dict[int, int]:
    return {quarter: figure.cents for quarter, figure in series.items()}


def linear(register: Register, quarter: int, geography: str, unit: str) -> list[int]:
    """A fill of any one source's own series."""
    known = (register.series(source, geography, unit) for source in (WATCH, BOARD, PULSE))
    return [value for series in known if series for value in _filled(_cents(series), quarter)]


@lru_cache(maxsize=8)
def premiums(register: Register) -> dict[int, int]:
    """Core over metro in millionths, in the quarters where both are printed."""
    board = register.board()
    return {
        q: divide(MILLION * core.cents, board[q].cents) for q, core in register.series(None, "core", "1bed").items()
    }


def estimates(register: Register, quarter: int, geography: str, unit: str) -> list[int]:
    found = linear(register, quarter, geography, unit)
    if unit == "psf":
        return found + [divide(v, register.world.suite_sqft) for v in estimates(register, quarter, geography, "1bed")]
    if unit == "blended":
        ones, twos = (estimates(register, quarter, geography, each) for each in ("1bed", "2bed"))
        return [mean([one, two]) for one in ones for two in twos]
    if geography == "core" and (metro := register.board(unit).get(quarter)):
        found += [divide(metro.cents * premium, MILLION) for premium in _filled(premiums(register), quarter)]
    return found
