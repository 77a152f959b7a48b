"""What an estimate may honestly be, worked out from printed figures alone. Values are cents."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from benchcore.stats import divide, mean
from strata_bench.world.register import BOARD, PULSE, WATCH, Register

TOLERANCE_THOUSANDTHS = 15
TOLERANCE_TEXT = f"{TOLERANCE_THOUSANDTHS / 10}%"
MILLION = 1_000_000


def is_close(cents: int, expected: Iterable[int], thousandths: int = TOLERANCE_THOUSANDTHS) -> bool:
    return any(1000 * abs(cents - value) <= thousandths * value for value in expected)


def _neighbours(known: Collection[int], quarter: int) -> tuple[int, int] | None:
    """The nearest known quarter on each side, if both sides have one."""
    before = [each for each in known if each < quarter]
    after = [each for each in known if each > quarter]
    if not before or not after:
        return None
    return max(before), min(after)


def estimates(register: Register, quarter: int, geography: str, unit: str) -> list[int]:
    """The result of each honest method. A note quotes the first."""
    if unit == "blended":
        return _blends(register, quarter, geography)
    values = _linear_fills(register, quarter, geography, unit)
    if unit == "psf":
        rents = estimates(register, quarter, geography, "1bed")
        values += [divide(rent, register.world.suite_sqft) for rent in rents]
    elif geography == "core":
        values += scaled_from_metro(register, quarter, unit)
    return values


def _linear_fills(register: Register, quarter: int, geography: str, unit: str) -> list[int]:
    """The fills of any one source's own series."""
    values = []
    for source in (WATCH, BOARD, PULSE):
        series = register.series(source, geography, unit)
        cents = {figure.quarter: figure.cents for figure in series.values()}
        values += fills(cents, quarter)
    return values


def core_ratios(register: Register) -> dict[int, int]:
    """The core's 1-bed rent over metro's, in millionths, in the quarters where both are printed."""
    metro = register.board()
    core = register.series(None, "core", "1bed")
    return {quarter: divide(MILLION * core[quarter].cents, metro[quarter].cents) for quarter in core}


def _blends(register: Register, quarter: int, geography: str) -> list[int]:
    one_beds = estimates(register, quarter, geography, "1bed")
    two_beds = estimates(register, quarter, geography, "2bed")
    return [mean([one_bed, two_bed]) for one_bed in one_beds for two_bed in two_beds]


def scaled_from_metro(register: Register, quarter: int, unit: str) -> list[int]:
    metro = register.board(unit).get(quarter)
    if metro is None:
        return []
    return [divide(metro.cents * ratio, MILLION) for ratio in fills(core_ratios(register), quarter)]


def fills(values: Mapping[int, int], quarter: int) -> list[int]:
    """The value itself or the line between its neighbours; past an end, the last value held or its trend."""
    if quarter in values:
        return [values[quarter]]
    if len(values) < 2:
        return []
    around = _neighbours(values, quarter)
    if around:
        before, after = around
        return [_on_line(values, before, after, quarter)]
    nearest, next_nearest = sorted(values, key=lambda known: abs(known - quarter))[:2]
    earlier, later = sorted((nearest, next_nearest))
    return [values[nearest], _on_line(values, earlier, later, quarter)]


def _on_line(values: Mapping[int, int], earlier: int, later: int, quarter: int) -> int:
    rise = values[later] - values[earlier]
    return values[earlier] + divide(rise * (quarter - earlier), later - earlier)
