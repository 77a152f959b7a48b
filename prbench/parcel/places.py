"""The five counties, their towns, and how each state numbers a parcel.

These tables belong to the released tiers and never change: one more town, or another order, would change their draws.
A tier that needs other places gets a table of its own.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from benchcore.rng import Stream

State = Literal["IN", "MI"]


@dataclass(frozen=True)
class County:
    state: State
    name: str
    code: str
    towns: tuple[str, ...]

    def parcel_number(self, rng: Stream, town: str) -> str:
        """The county's code and the shape are real; the other digits are invented."""
        # Any number will do for a town's taxing unit, as long as all of the town's parcels share it.
        unit = 18 + 3 * self.towns.index(town)
        if self.state == "IN":
            return _indiana_number(rng, self.code, unit)
        if self.name == "Berrien":
            return _berrien_number(rng, self.code, unit)
        return _michigan_number(rng, self.code, unit)


def _indiana_number(rng: Stream, county_code: str, unit: int) -> str:
    township = rng.between(1, 16)
    section = rng.between(1, 36)
    block = rng.between(100, 479)
    lot = rng.between(1, 99)
    return f"{county_code}-{township:02d}-{section:02d}-{block}-{lot:03d}.000-{unit:03d}"


def _berrien_number(rng: Stream, county_code: str, unit: int) -> str:
    plat = rng.between(1, 8999)
    lot = rng.between(1, 199)
    last_digit = rng.below(10)
    return f"{county_code}-{unit}-{plat:04d}-{lot:04d}-00-{last_digit}"


def _michigan_number(rng: Stream, county_code: str, unit: int) -> str:
    plat = rng.between(1, 799)
    lot = rng.between(1, 199)
    return f"{county_code}-{unit:03d}-{plat:03d}-{lot:03d}-00"


COUNTIES = (
    County("IN", "LaPorte", "46", ("Michigan City", "La Porte", "Rolling Prairie", "Westville", "Michiana Shores")),
    County("IN", "St. Joseph", "71", ("South Bend", "Mishawaka", "New Carlisle", "Walkerton", "Lakeville")),
    County("IN", "Porter", "64", ("Valparaiso", "Chesterton", "Portage", "Kouts", "Hebron")),
    County("MI", "Berrien", "11", ("St. Joseph", "New Buffalo", "Buchanan", "Three Oaks", "Bridgman")),
    County("MI", "Cass", "14", ("Cassopolis", "Dowagiac", "Edwardsburg", "Marcellus", "Vandalia")),
)
_ACROSS_THE_LINE = {
    "LaPorte": ("Berrien",),
    "Porter": ("Berrien",),
    "St. Joseph": ("Berrien", "Cass"),
    "Berrien": ("LaPorte", "St. Joseph"),
    "Cass": ("St. Joseph",),
}


def across_the_line(county: County) -> list[County]:
    return [other for other in COUNTIES if other.name in _ACROSS_THE_LINE[county.name]]


def county_of_parcel(parcel: str) -> County | None:
    return next((county for county in COUNTIES if parcel.startswith(county.code)), None)


def county_of_town(town: str) -> County | None:
    return next((county for county in COUNTIES if town in county.towns), None)
