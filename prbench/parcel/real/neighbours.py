"""Choose a subject's comps: earlier, similar sales nearby. The assessor's labels play no part."""

from __future__ import annotations

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isqrt

from prbench.parcel.real.sales import MICRODEGREES_PER_DEGREE, Sale

WINDOW = datetime.timedelta(days=365)
LARGEST_SIZE_GAP_PERCENT = 20
LARGEST_AGE_GAP_YEARS = 15
FARTHEST_METRES = 5_000
# Two records of one house may round its position differently.
SAME_SPOT_METRES = 2
METRES_PER_DEGREE = 111_195
HALF_TURN_MILLIDEGREES = 180_000


def metres(first: Sale, second: Sale) -> int:
    """The distance on a flat patch of the globe, or zero in a file without positions."""
    if first.position is None or second.position is None:
        return 0
    north = first.position.latitude - second.position.latitude
    east = _times_cosine(first.position.longitude - second.position.longitude, first.position.latitude)
    microdegrees = isqrt(north * north + east * east)
    return microdegrees * METRES_PER_DEGREE // MICRODEGREES_PER_DEGREE


def _times_cosine(length: int, microdegrees: int) -> int:
    """By Bhaskara's formula, in integers, because `math.cos` differs between machines."""
    millidegrees = microdegrees // 1000
    numerator = HALF_TURN_MILLIDEGREES**2 - 4 * millidegrees**2
    denominator = HALF_TURN_MILLIDEGREES**2 + millidegrees**2
    return length * numerator // denominator


@dataclass(frozen=True)
class _Market:
    county: str
    kind: str
    area: str


def _market_of(sale: Sale) -> _Market:
    # Where there are positions, the distance says what is near, whatever the area.
    area = "" if sale.position else sale.area
    return _Market(sale.county.casefold(), sale.kind.casefold(), area.casefold())


@dataclass
class _Timeline:
    """Sales in the order of their dates, which are listed too because `bisect` takes no key before Python 3.10."""

    dates: list[datetime.date] = field(default_factory=list)
    sales: list[Sale] = field(default_factory=list)

    def append(self, sale: Sale) -> None:
        self.dates.append(sale.date)
        self.sales.append(sale)

    def in_window_before(self, date: datetime.date) -> list[Sale]:
        start = bisect_left(self.dates, date - WINDOW)
        end = bisect_left(self.dates, date)
        return self.sales[start:end]


class Neighbours:
    def __init__(self, sales_by_date: Sequence[Sale]) -> None:
        self._timelines: dict[_Market, _Timeline] = defaultdict(_Timeline)
        for sale in sales_by_date:
            self._timelines[_market_of(sale)].append(sale)

    def of(self, subject: Sale, count: int) -> list[Sale]:
        """The nearest first; without positions, the closest in size."""
        earlier = self._timelines[_market_of(subject)].in_window_before(subject.date)
        similar = [sale for sale in earlier if _is_comparable(sale, subject)]
        similar.sort(key=lambda sale: (metres(subject, sale), abs(sale.size - subject.size)))
        return similar[:count]


def _is_comparable(sale: Sale, subject: Sale) -> bool:
    if 100 * abs(sale.size - subject.size) > LARGEST_SIZE_GAP_PERCENT * subject.size:
        return False
    if sale.built and subject.built and abs(sale.built - subject.built) > LARGEST_AGE_GAP_YEARS:
        return False
    # An earlier sale of the subject itself would give its price away.
    if _is_same_house(sale, subject):
        return False
    return metres(subject, sale) <= FARTHEST_METRES


def _is_same_house(first: Sale, second: Sale) -> bool:
    """Flats share a position, and may share a size, so parcel numbers decide where both sales have one."""
    if first.parcel and second.parcel:
        return first.parcel_key == second.parcel_key
    if first.position is None:
        return False
    return first.size == second.size and metres(first, second) <= SAME_SPOT_METRES
