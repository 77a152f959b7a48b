"""A packet while it is being built: the subject and its sales.

The order of the draws is part of the released tiers, also where they are the arguments of one call.
"""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field

from benchcore.rng import Stream
from benchcore.stats import round_to
from prbench.parcel.market import BASIS_POINTS, House, Market, draw_market, draw_valuation_date, similar_house
from prbench.parcel.people import Person, Registry
from prbench.parcel.places import COUNTIES, County
from prbench.parcel.standard.sources import SOURCES, Source

PRICE_STEP = 100
# With rounding to the price step, a valid sale stays within 6% of its own value.
NOISE_BASIS_POINTS = 580
VALID_SALES = (5, 6)
DAYS_BEFORE_VALUATION = (12, 330)
# Clean packets often leave the county blank too, so a blank doesn't give the jurisdiction_mismatch trap away.
COUNTY_SHOWN_PERCENT = 55


@dataclass(eq=False)
class Sale:
    """One row. `trap` names what is wrong with it; `copy_of` is the row that it repeats.

    Rows are compared by identity, since traps change them and the key must still find each one.
    """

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

    def add_sale(self, county: County | None = None, trap: str | None = None) -> Sale:
        """A sale that is valid until a trap changes it. It lies in the subject's county unless another is given."""
        county = county or self.county
        town = self.rng.choice(county.towns)
        house = similar_house(self.rng, self.market.subject)
        sale = Sale(
            source=self.rng.choice(SOURCES[county.state]),
            county=county,
            town=town,
            parcel=self.names.parcel_number(county, town),
            number=self.names.serial_number(),
            date=self.names.fresh(self._draw_sale_date),
            grantor=self.names.person(),
            grantee=self.names.person(),
            house=house,
            price=self.names.fresh(lambda: self._draw_fair_price(house)),
            trap=trap,
        )
        self.sales.append(sale)
        return sale

    def untouched_sale(self) -> Sale:
        """One of the sales that no trap has changed or copied."""
        copied = [sale.copy_of for sale in self.sales if sale.copy_of]
        untouched = [sale for sale in self.sales if not sale.trap and sale not in copied]
        return self.rng.choice(untouched)

    def scale_price(self, sale: Sale, percent: tuple[int, int]) -> None:
        def draw_price() -> int:
            return round_to(sale.price * self.rng.between(*percent) // 100, PRICE_STEP)

        sale.price = self.names.fresh(draw_price)

    def _draw_sale_date(self) -> datetime.date:
        return self.valuation_date - datetime.timedelta(days=self.rng.between(*DAYS_BEFORE_VALUATION))

    def _draw_fair_price(self, house: House) -> int:
        noise = self.rng.between(-NOISE_BASIS_POINTS, NOISE_BASIS_POINTS)
        price = self.market.value_of(house) * (BASIS_POINTS + noise) // BASIS_POINTS
        return round_to(price, PRICE_STEP)


def clean_packet(rng: Stream, hard: bool) -> Packet:
    names = Registry(rng)
    county = rng.choice(COUNTIES)
    town = rng.choice(county.towns)
    packet = Packet(
        rng=rng,
        names=names,
        hard=hard,
        market=draw_market(rng),
        county=county,
        parcel=names.parcel_number(county, town),
        valuation_date=draw_valuation_date(rng),
        street=names.address(),
        mail_town=town,
        mail_state=county.state,
        county_shown=rng.chance(COUNTY_SHOWN_PERCENT),
    )
    for _ in range(rng.between(*VALID_SALES)):
        packet.add_sale()
    return packet
