"""Choose a subject's comps: earlier, similar sales nearby. The assessor's labels play no part."""

from __future__ import annotations

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from math import isqrt

from benchcore.scoring.spelling import squash
from prbench.parcel.real.sales import Sale

WINDOW = datetime.timedelta(365)
SIZE_PERCENT, AGE_YEARS, FARTHEST_METRES = 20, 15, 5_000


def metres(first: Sale, second: Sale) -> int:
    """On a flat patch of the globe. Bhaskara's formula stands in for libm's cosine."""
    if not first.position:
        return 0
    (north, east), latitude = (a - b for a, b in zip(first.position, second.position)), first.position[0] // 1000
    east = east * (180_000**2 - 4 * latitude**2) // (180_000**2 + latitude**2)
    return isqrt(north * north + east * east) * 111_195 // 10**6


def _market(sale: Sale) -> tuple[str, str, str]:
    return sale.county.casefold(), sale.kind.casefold(), "" if sale.position else sale.area.casefold()


class Neighbours:
    def __init__(self, sales_by_date: Sequence[Sale]) -> None:
        self._markets: dict[tuple[str, str, str], tuple[list[datetime.date], list[Sale]]] = defaultdict(
            lambda: ([], [])
        )
        for sale in sales_by_date:
            dates, sales = self._markets[_market(sale)]
            dates.append(sale.date)
            sales.append(sale)

    def of(self, subject: Sale, count: int) -> list[Sale]:
        """The nearest first; without positions, the closest in size. Never the subject's own parcel."""
        dates, sales = self._markets[_market(subject)]
        similar = [
            sale
            for sale in sales[bisect_left(dates, subject.date - WINDOW) : bisect_left(dates, subject.date)]
            if 100 * abs(sale.size - subject.size) <= SIZE_PERCENT * subject.size
            and not (sale.built and subject.built and abs(sale.built - subject.built) > AGE_YEARS)
            and not (subject.parcel and squash(sale.parcel) == squash(subject.parcel))
            and metres(subject, sale) <= FARTHEST_METRES
        ]
        return sorted(similar, key=lambda sale: (metres(subject, sale), abs(sale.size - subject.size)))[:count]
