"""A packet while it is being built: the subject, its sales, and the sources that report them."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Literal

from benchcore.rng import Stream
from benchcore.stats import round_to
from prbench.parcel.market import BASIS_POINTS, House, Market, draw_market, similar_house
from prbench.parcel.people import Person, Registry
from prbench.parcel.places import COUNTIES, County

# With rounding to $100, a valid sale stays within 6% of its own value.
NOISE_BASIS_POINTS = 580


@dataclass(frozen=True)
class Source:
    """An extract, and the way it writes every row, clean or not."""

    name: str
    id_style: str
    us_dates: bool
    dashed_parcels: bool
    price_style: Literal["dollars", "plain", "decimal", "implied"]


SDF_RAW = Source("SDF_RAW", "C{county}-{year}-{number:07d}", True, True, "implied")
SOURCES = {
    "IN": (
        Source("SDF", "C{county}-{year}-{number:07d}", False, True, "dollars"),
        Source("IN_ASSESSOR", "S{number}", False, True, "plain"),
        Source("IN_RECORDER", "{year}R-{number}", True, True, "decimal"),
        Source("IN_TAX_EXPORT", "T{number}", True, False, "plain"),
    ),
    "MI": (
        Source("MI_EQUALIZATION", "E{year}-{number}", False, True, "dollars"),
        Source("MI_ASSESSOR", "S{number}", False, True, "plain"),
        Source("MI_DEEDS", "{year}D-{number}", True, True, "decimal"),
        Source("MI_TAX_EXPORT", "T{number}", True, False, "plain"),
    ),
}


@dataclass(eq=False)
class Sale:
    """One row. `trap` names what is wrong with it; `copy_of` is the row that it repeats."""

    source: Source
    county: County
    town: str
    parcel: str
    number: int
    date: datetime.date
    grantor: Person
    grantee: Person
    house: House
    price: int
    quitclaim: bool = False
    parcels_in_sale: int = 1
    trap: str | None = None
    copy_of: Sale | None = None


@dataclass
class Packet:
    rng: Stream
    names: Registry
    hard: bool
    market: Market
    county: County
    parcel: str
    valuation_date: datetime.date
    street: str
    mail_town: str
    mail_state: str
    county_shown: bool
    sales: list[Sale] = field(default_factory=list)

    def parcel_number(self, county: County, town: str) -> str:
        return self.names.fresh(lambda: county.parcel_number(self.rng, town))

    def sale_number(self) -> int:
        return self.names.fresh(lambda: self.rng.between(10_000, 99_999))

    def add_sale(self, county: County | None = None, trap: str | None = None) -> Sale:
        """A sale that is valid until a trap changes it."""
        rng, county = self.rng, county or self.county
        town, house = rng.choice(county.towns), similar_house(rng, self.market.subject)
        value = self.market.value_of(house)

        def price() -> int:
            noise = rng.between(-NOISE_BASIS_POINTS, NOISE_BASIS_POINTS)
            return round_to(value * (BASIS_POINTS + noise) // BASIS_POINTS, 100)

        sale = Sale(
            source=rng.choice(SOURCES[county.state]),
            county=county,
            town=town,
            parcel=self.parcel_number(county, town),
            number=self.sale_number(),
            date=self.names.fresh(lambda: self.valuation_date - datetime.timedelta(rng.between(12, 330))),
            grantor=self.names.person(),
            grantee=self.names.person(),
            house=house,
            price=self.names.fresh(price),
            trap=trap,
        )
        self.sales.append(sale)
        return sale

    def untouched_sale(self) -> Sale:
        copied = [sale.copy_of for sale in self.sales if sale.copy_of]
        return self.rng.choice([sale for sale in self.sales if not sale.trap and sale not in copied])


def clean_packet(rng: Stream, hard: bool) -> Packet:
    names, county = Registry(rng), rng.choice(COUNTIES)
    town = rng.choice(county.towns)
    packet = Packet(
        rng=rng,
        names=names,
        hard=hard,
        market=draw_market(rng),
        county=county,
        parcel=names.fresh(lambda: county.parcel_number(rng, town)),
        valuation_date=datetime.date(2026, rng.between(1, 9), 1),
        street=names.address(),
        mail_town=town,
        mail_state=county.state,
        county_shown=rng.chance(55),
    )
    for _ in range(rng.between(5, 6)):
        packet.add_sale()
    return packet
