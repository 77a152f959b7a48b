"""The extracts that report sales. The released tiers draw from this table, so it never changes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from prbench.parcel.places import State

PriceStyle = Literal["dollars", "plain", "decimal", "implied"]


@dataclass(frozen=True)
class Source:
    """An extract, and the way it writes every row, clean or not."""

    name: str
    id_style: str
    price_style: PriceStyle
    us_dates: bool = False
    dashed_parcels: bool = True


# SDF is Indiana's sales disclosure form. Its raw extract appears only where the price_scale trap puts it.
SDF_RAW = Source("SDF_RAW", "C{county}-{year}-{number:07d}", "implied", us_dates=True)
SOURCES: dict[State, tuple[Source, ...]] = {
    "IN": (
        Source("SDF", "C{county}-{year}-{number:07d}", "dollars"),
        Source("IN_ASSESSOR", "S{number}", "plain"),
        Source("IN_RECORDER", "{year}R-{number}", "decimal", us_dates=True),
        Source("IN_TAX_EXPORT", "T{number}", "plain", us_dates=True, dashed_parcels=False),
    ),
    "MI": (
        Source("MI_EQUALIZATION", "E{year}-{number}", "dollars"),
        Source("MI_ASSESSOR", "S{number}", "plain"),
        Source("MI_DEEDS", "{year}D-{number}", "decimal", us_dates=True),
        Source("MI_TAX_EXPORT", "T{number}", "plain", us_dates=True, dashed_parcels=False),
    ),
}
