"""A frontier packet while it is being built, with the steps that traps and decoys build it from.

The figures here and the order of the draws belong to the released tier and never change. A pair of numbers is a range
to draw from, with both ends included.
"""

from __future__ import annotations

import datetime
import itertools
from collections.abc import Sequence

from benchcore.rng import Stream
from benchcore.stats import divide, round_to
from prbench.parcel.frontier.phrases import BY_EXHIBIT, FEATURES, LENDERS, UPKEEP
from prbench.parcel.frontier.records import Deed, DeedKind, Lot, Party, Permit, Sale
from prbench.parcel.market import BASIS_POINTS, House, draw_market, draw_valuation_date, similar_house
from prbench.parcel.people import STREETS, Registry
from prbench.parcel.places import COUNTIES, County, State, across_the_line

Range = tuple[int, int]

NOISE_SD_BASIS_POINTS = 1_000
INDEX_MONTHS = 19
DAYS_BEFORE_VALUATION = (100, 530)
DAYS_ON_MARKET = (6, 120)
# This is safely above the $20,000 from which the assignment counts building work.
LEAST_MAJOR_COST = 21_000

# Honest sales have loose ends this often, so that none of them gives a trap away.
LISTED_PERCENT = 85
COVENANT_DEED_PERCENT = 12
TWO_LOTS_PERCENT = 20
BY_EXHIBIT_PERCENT = 12
UNDETERMINED_PERCENT = 12
WRONGLY_REJECTED_PERCENT = 10
UPKEEP_PERCENT = 25


def month_number(date: datetime.date) -> int:
    """Months since the start of the year 0, so that months can be subtracted."""
    return 12 * date.year + date.month - 1


def _draw_price_index(rng: Stream) -> list[int]:
    """The price level in basis points of the valuation date's, by months before that date."""
    monthly_rise = rng.between(-45, 95)
    levels = [BASIS_POINTS]
    for months_back in range(1, INDEX_MONTHS):
        wobble = rng.between(-25, 25)
        levels.append(BASIS_POINTS - monthly_rise * months_back + wobble)
    return levels


class Case:
    """It starts with a subject and no sales. Its market is one county on each side of the state line."""

    def __init__(self, rng: Stream) -> None:
        self.rng = rng
        self.names = Registry(rng)
        self.lots: list[Lot] = []
        self.sales: list[Sale] = []
        self.other_deeds: list[Deed] = []
        self.permits: list[Permit] = []

        self.market = draw_market(rng)
        self.valuation_date = draw_valuation_date(rng)
        home = rng.choice(COUNTIES)
        neighbour = rng.choice(across_the_line(home))
        self.counties = {home.state: home, neighbour.state: neighbour}
        self.price_index = _draw_price_index(rng)
        # Assessments lag the market by an unknown share, so they don't give the level away.
        self._assessed_percent = rng.between(68, 100)
        self.subject = self.add_lot(home, self.market.subject)
        self.mailing_address = self._draw_mailing_address()

    def _either_county(self) -> County:
        state = self.rng.choice(sorted(self.counties))
        return self.counties[state]

    def _draw_mailing_address(self) -> str:
        county = self._either_county()
        street = self.names.address()
        town = self.rng.choice(county.towns)
        return f"{street}, {town}, {county.state}"

    # Parties

    def party(self, name: str) -> Party:
        return Party(name, self.names.address())

    def person(self, surname: str | None = None) -> Party:
        return self.party(str(self.names.person(surname)))

    def company(self, kinds: Sequence[str]) -> Party:
        name = self.names.fresh(lambda: f"{self.rng.choice(STREETS)} {self.rng.choice(kinds)}")
        return self.party(name)

    # Money

    def percent_of(self, dollars: int, percent: Range) -> int:
        return dollars * self.rng.between(*percent) // 100

    def amount(self, dollars: int, step: int | None = None) -> int:
        """Rounded as prices are, then raised until it is unlike every other amount in the packet."""
        if step is None:
            step = 500 if self.rng.chance(80) else 100
        candidates = itertools.count(round_to(dollars, step), step)
        return self.names.fresh(lambda: next(candidates))

    def set_price(self, sale: Sale, dollars: int, step: int | None = None) -> None:
        sale.price = self.amount(dollars, step)
        sale.deed.taxed = sale.price

    def scale_price(self, sale: Sale, percent: Range) -> None:
        self.set_price(sale, self.percent_of(sale.price, percent))

    def _with_noise(self, value: int) -> int:
        """Log-normal noise: e to the x is taken as 1 + x + x*x/2, since libm's result differs between systems."""
        noise = self.rng.bell(NOISE_SD_BASIS_POINTS)
        factor = BASIS_POINTS + noise + noise * noise // (2 * BASIS_POINTS)
        return divide(value * factor, BASIS_POINTS)

    def _value_on(self, date: datetime.date, house: House) -> int:
        months_back = month_number(self.valuation_date) - month_number(date)
        return divide(self.market.value_of(house) * self.price_index[months_back], BASIS_POINTS)

    # Lots and deeds

    def add_lot(self, county: County, house: House | None = None) -> Lot:
        house = house or similar_house(self.rng, self.market.subject)
        town = self.rng.choice(county.towns)
        assessed = self._assess(county, house)
        parcel = self.names.parcel_number(county, town)
        taxable = self.amount(self.percent_of(assessed, (70, 95)), step=100)
        lot = Lot(county, town, parcel, self.names.address(), house, assessed, taxable)
        self.lots.append(lot)
        return lot

    def _assess(self, county: County, house: House) -> int:
        percent = self._assessed_percent
        if county.state == "MI":
            # Michigan assesses at half of value.
            percent //= 2
        value = self._with_noise(self.market.value_of(house))
        return self.amount(value * percent // 100, step=100)

    def draw_deed(self, lot: Lot, date: datetime.date, seller: Party, buyer: Party, kind: DeedKind) -> Deed:
        serial = self.names.serial_number()
        lot_number = self.rng.between(1, 90)
        is_double = self.rng.chance(TWO_LOTS_PERCENT)
        lots = f"Lots {lot_number} and {lot_number + 1}" if is_double else f"Lot {lot_number}"
        legal = f"{lots}, {self.rng.choice(STREETS)} Addition"
        return Deed(serial, date, [lot], seller, buyer, legal, kind)

    def add_earlier_deed(self, sale: Sale, kind: DeedKind, *, days_before: Range, seller: Party, buyer: Party) -> Deed:
        """A deed in the history of the sale's lot. It is no comp."""
        date = sale.deed.date - self.days(days_before)
        deed = self.draw_deed(sale.lot, date, seller, buyer, kind)
        deed.legal = sale.deed.legal
        if kind == "WD":
            value_today = self.market.value_of(sale.lot.house)
            deed.taxed = self.amount(self.percent_of(value_today, (45, 80)))
        self.other_deeds.append(deed)
        return deed

    def add_sheriffs_deed(self, resale: Sale, days_before: Range) -> Deed:
        """The deed by which a lender got the house that it resells."""
        sheriff = self.party(f"Sheriff of {resale.lot.county.name} County")
        return self.add_earlier_deed(resale, "SD", days_before=days_before, seller=sheriff, buyer=resale.deed.seller)

    def days(self, count: Range) -> datetime.timedelta:
        return datetime.timedelta(days=self.rng.between(*count))

    # Permits

    def add_permit(self, sale: Sale, *, days_after: Range, cost: int, work: str, withdrawn: bool = False) -> None:
        issued = sale.deed.date + self.days(days_after)
        finished = issued + self.days((20, 60))
        status = "withdrawn; no work begun" if withdrawn else f"finished {finished}"
        self.permits.append(Permit(sale.lot, issued, status, round_to(cost, 100), work))

    def major_cost(self, sale: Sale) -> int:
        return max(LEAST_MAJOR_COST, self.percent_of(sale.price, (15, 35)))

    # Sales

    def add_sale(self, state: State | None = None, days_back: Range = DAYS_BEFORE_VALUATION) -> Sale:
        """Valid until a trap changes it. It has all the loose ends that honest sales have."""
        county = self.counties[state] if state else self._either_county()
        lot = self.add_lot(county)
        date = self.names.fresh(lambda: self.valuation_date - self.days(days_back))
        seller = self.person()
        buyer = self.person()
        kind: DeedKind = "CD" if self.rng.chance(COVENANT_DEED_PERCENT) else "WD"
        deed = self.draw_deed(lot, date, seller, buyer, kind)

        sale = Sale(lot, deed, price=0, form_serial=self.names.serial_number())
        if self.rng.chance(LISTED_PERCENT):
            self.ensure_listed(sale)
        sale.remarks = self.rng.sample(FEATURES, 2)
        self.set_price(sale, self._with_noise(self._value_on(date, lot.house)))
        self._add_loose_ends(sale)
        self.sales.append(sale)
        return sale

    def _add_loose_ends(self, sale: Sale) -> None:
        if self.rng.chance(BY_EXHIBIT_PERCENT):
            sale.deed.legal = BY_EXHIBIT
        if self.rng.chance(UNDETERMINED_PERCENT):
            sale.form.validation_complete = False
            sale.terms = "33-TO BE DETERMINED"
        elif self.rng.chance(WRONGLY_REJECTED_PERCENT):
            sale.form.valid_for_trending = False
            sale.terms = "21-NOT USED/OTHER"
        if self.rng.chance(UPKEEP_PERCENT):
            cost = self.rng.between(900, 9_000)
            work = self.rng.choice(UPKEEP)
            self.add_permit(sale, days_after=(-300, 30), cost=cost, work=work)

    def add_companion_sale(self, sale: Sale) -> Sale:
        """Another sale in the same county. It has no permit, so that its date is free to change."""
        companion = self.add_sale(sale.lot.county.state)
        self.permits = [permit for permit in self.permits if permit.lot is not companion.lot]
        return companion

    def add_lender_resale(self) -> Sale:
        # It is recent enough for the price index to reach a sheriff's sale a few months before it.
        sale = self.add_sale(days_back=(100, 400))
        sale.deed.seller = self.company(LENDERS)
        sale.deed.kind = "CD"
        return sale

    def ensure_listed(self, sale: Sale) -> None:
        if not sale.market_days:
            sale.market_days = self.rng.between(*DAYS_ON_MARKET)

    def add_remark(self, sale: Sale, *wordings: str) -> None:
        """Put one of these wordings somewhere in the sale's listing."""
        self.ensure_listed(sale)
        position = self.rng.below(len(sale.remarks) + 1)
        sale.remarks.insert(position, self.rng.choice(wordings))
