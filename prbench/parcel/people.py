"""Invented parties and identifiers, none of them used twice in a packet.

These lists belong to the released tiers and never change: one more name, or another order, would change their draws.
A tier that needs other names gets a list of its own.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, TypeVar

from benchcore.rng import Stream
from prbench.parcel.places import County

T = TypeVar("T")

GIVEN_NAMES = """
Aaron Adele Alma Amos Anita Arlo Basil Beatriz Bennett Blanche Boyd Calvin Carmen Cecil Celia Clyde Cora Dalia Darius
Delia Dexter Edith Elias Elsa Emmett Enid Ezra Farah Felix Fiona Floyd Gail Gideon Greta Gus Hana Harvey Hazel Hugo
Ida Imani Ingrid Irving Ivan Jada Jasper Joyce Jules Kamal Keith Kendra Lars Leona Lionel Lucia Mabel Malik Marta
Milo Miriam Nadia Nestor Nina Noel Odette Olaf Omar Opal Pablo Pearl Petra Priya Quentin Rafael Rhea Rosa Rufus Selma
Silas Sonia Stuart Tariq Thea Tobias Ursula Vera Victor Wanda Wesley Willa Xavier Yolanda Yusuf Zelda
""".split()  # noqa: SIM905
SURNAMES = """
Abernathy Achterberg Albrecht Ashworth Baranski Bellamy Birchall Boudreau Brandvold Calloway Castellano Chaudhry
Cordero Crenshaw Dabrowski Delacroix Dietrich Dunleavy Eastman Eckhart Escobedo Fairbanks Fenwick Fitzgerald Fontaine
Gallagher Garrity Goldberg Grabowski Haldane Hathaway Hoekstra Holloway Ibarra Ingersoll Iverson Jablonski Janssen
Jernigan Kaminski Kessler Kimura Kovach Lachance Lindqvist Lockhart Lombardi Maddox Marchetti McAllister Mendoza
Nakamura Navarro Nesbitt Novak Oakley Okafor Olszewski Ostrander Pacheco Pemberton Petrakis Prescott Quigley Quintero
Radcliffe Rasmussen Redmond Rinaldi Salazar Schaefer Sheridan Sorensen Stroud Takacs Thibodeau Tolliver Trevino
Underhill Upshaw Valdez Vanderveen Voight Wakefield Whitlock Winslow Wojcik Yamada Yoder Zielinski Zimmerman
""".split()  # noqa: SIM905
STREETS = """
Alder Aspen Beacon Birch Cedar Chestnut Clover Dune Elm Fern Harbor Hickory Juniper Larch Linden Maple Meadow Mill
Orchard Poplar Quarry Ridge Spruce Sumac Sycamore Tamarack Walnut Willow
""".split()  # noqa: SIM905
STREET_KINDS = ("St", "Ave", "Rd", "Ln", "Dr")


@dataclass(frozen=True)
class Person:
    given: str
    surname: str

    def __str__(self) -> str:
        return f"{self.given} {self.surname}"


class Registry:
    """Hands out values that are new to the packet, so that no clean sale looks related by accident."""

    def __init__(self, rng: Stream) -> None:
        self.rng = rng
        self._used: set[object] = set()

    def fresh(self, draw: Callable[[], T]) -> T:
        """Call `draw` until it gives a value that the packet doesn't have yet."""
        value = draw()
        while value in self._used:
            value = draw()
        self._used.add(value)
        return value

    def person(self, surname: str | None = None) -> Person:
        given = self.fresh(lambda: self.rng.choice(GIVEN_NAMES))
        if not surname:
            surname = self.fresh(lambda: self.rng.choice(SURNAMES))
        return Person(given, surname)

    def address(self) -> str:
        number = self.fresh(lambda: self.rng.between(101, 9899))
        street = self.rng.choice(STREETS)
        kind = self.rng.choice(STREET_KINDS)
        return f"{number} {street} {kind}"

    def parcel_number(self, county: County, town: str) -> str:
        return self.fresh(lambda: county.parcel_number(self.rng, town))

    def serial_number(self) -> int:
        """The number that a clerk gives to a sale, a form or a deed."""
        return self.fresh(lambda: self.rng.between(10_000, 99_999))
