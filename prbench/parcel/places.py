"""The five counties, their towns, and how each state numbers a parcel."""

from __future__ import annotations

from dataclasses import dataclass

from benchcore.rng import Stream


@dataclass(frozen=True)
class County:
    state: str
    name: str
    code: str
    towns: tuple[str, ...]

    def parcel_number(self, rng: Stream, town: str) -> str:
        """The county's code and the shape are real; the other digits are invented."""
        unit = 18 + 3 * self.towns.index(town)
        if self.state == "IN":
            place = f"{rng.between(1, 16):02d}-{rng.between(1, 36):02d}-{rng.between(100, 479)}"
            return f"{self.code}-{place}-{rng.between(1, 99):03d}.000-{unit:03d}"
        if self.name == "Berrien":
            return f"{self.code}-{unit}-{rng.between(1, 8999):04d}-{rng.between(1, 199):04d}-00-{rng.below(10)}"
        return f"{self.code}-{unit:03d}-{rng.between(1, 799):03d}-{rng.between(1, 199):03d}-00"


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
