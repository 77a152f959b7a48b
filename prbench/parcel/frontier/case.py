"""A frontier packet while it is being built: the facts that its extracts will report."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field

from benchcore.rng import Stream
from benchcore.stats import divide, round_to
from prbench.parcel.market import BASIS_POINTS, House, Market, draw_market, similar_house
from prbench.parcel.people import STREETS, Registry
from prbench.parcel.places import COUNTIES, County, across_the_line

NOISE_SD = 1_000
INDEX_MONTHS = 19
FEATURES = (
    "Bright kitchen with a breakfast nook.", "Fenced yard and a two-car garage.", "A short walk to the schools.",
    "Hardwood under the carpets.", "Range and refrigerator stay.", "Quiet street with mature trees.",
    "Dry basement, newer furnace.", "Room for the whole family.", "Screened porch faces west.",
    "Ten minutes from the lake.", "Main-floor laundry.", "Some updating would go a long way.",
    "Several offers came in.", "Buyer came through an out-of-town agent.",
)  # fmt: skip
BY_EXHIBIT = "As described in Exhibit A"
UPKEEP = ("replace water heater", "re-roof", "new fence", "upgrade electrical panel", "replace furnace", "garden shed")


@dataclass(frozen=True)
class Party:
    name: str
    address: str


@dataclass
class Lot:
    county: County
    town: str
    parcel: str
    address: str
    house: House
    assessed: int
    taxable: int


@dataclass
class Deed:
    """`taxed` is the price that Michigan's transfer tax was paid on."""

    number: str
    date: datetime.date
    lots: list[Lot]
    seller: Party
    buyer: Party
    legal: str
    kind: str = "WD"
    taxed: int = 0


@dataclass(frozen=True)
class Permit:
    lot: Lot
    issued: datetime.date
    status: str
    cost: int
    work: str


@dataclass
class Sale:
    """One comp. Indiana reports it on a form, whose unusual `answers` are given; Michigan with a `terms` code."""

    lot: Lot
    deed: Deed
    price: int
    form_id: str
    market_days: int
    remarks: list[str]
    answers: dict[str, object] = field(default_factory=dict)
    terms: str = "03-ARM'S LENGTH"
    trap: str | None = None
    decoy: str | None = None
    right_price: int | None = None

    @property
    def in_indiana(self) -> bool:
        return self.lot.county.state == "IN"


class Case:
    def __init__(self, rng: Stream) -> None:
        self.rng, self.names = rng, Registry(rng)
        self.market: Market = draw_market(rng)
        self.valuation_date = datetime.date(2026, rng.between(1, 9), 1)
        home = rng.choice(COUNTIES)
        self.counties = {county.state: county for county in (home, rng.choice(across_the_line(home)))}
        monthly = rng.between(-45, 95)
        # In basis points of the valuation date's level, by months before it.
        self.index = [BASIS_POINTS - monthly * back + (back and rng.between(-25, 25)) for back in range(INDEX_MONTHS)]
        # Assessments lag the market by an unknown share, so they don't give the level away.
        self._assessed_percent = rng.between(68, 100)
        self.lots: list[Lot] = []
        self.sales: list[Sale] = []
        self.other_deeds: list[Deed] = []
        self.permits: list[Permit] = []
        self.subject = self.add_lot(home, self.market.subject)
        mailed_to = self.counties[rng.choice(sorted(self.counties))]
        self.mail = f"{self.names.address()}, {rng.choice(mailed_to.towns)}, {mailed_to.state}"

    def party(self, name: str | None = None, surname: str | None = None) -> Party:
        return Party(name or str(self.names.person(surname)), self.names.address())

    def company(self, *kinds: str) -> Party:
        return self.party(self.names.fresh(lambda: f"{self.rng.choice(STREETS)} {self.rng.choice(kinds)}"))

    def noisy(self, value: int) -> int:
        """Log-normal to the second order, without libm."""
        z = self.rng.bell(NOISE_SD)
        return divide(value * (BASIS_POINTS + z + z * z // (2 * BASIS_POINTS)), BASIS_POINTS)

    def amount(self, dollars: int, step: int = 0) -> int:
        """Rounded as prices are, and unlike every other amount in the packet."""
        step = step or (500 if self.rng.chance(80) else 100)
        nearby = (round_to(dollars, step) + step * more for more in range(1000))
        return self.names.fresh(lambda: next(nearby))

    def add_lot(self, county: County, house: House | None = None) -> Lot:
        rng, house = self.rng, house or similar_house(self.rng, self.market.subject)
        town, share = rng.choice(county.towns), self._assessed_percent // (2 if county.state == "MI" else 1)
        assessed = self.amount(self.noisy(self.market.value_of(house)) * share // 100, 100)
        parcel = self.names.fresh(lambda: county.parcel_number(rng, town))
        taxable = self.amount(assessed * rng.between(70, 95) // 100, 100)
        self.lots.append(Lot(county, town, parcel, self.names.address(), house, assessed, taxable))
        return self.lots[-1]

    def deed(self, lot: Lot, date: datetime.date, seller: Party, buyer: Party, kind: str = "WD") -> Deed:
        number = f"{date.year}-{self.names.fresh(lambda: self.rng.between(10_000, 99_999))}"
        plat = self.rng.between(1, 90)
        lots = f"Lots {plat} and {plat + 1}" if self.rng.chance(20) else f"Lot {plat}"
        legal = f"{lots}, {self.rng.choice(STREETS)} Addition"
        return Deed(number, date, [lot], seller, buyer, legal, kind)

    def earlier_deed(self, sale: Sale, days: tuple[int, int], seller: Party, buyer: Party, kind: str) -> Deed:
        date = sale.deed.date - datetime.timedelta(self.rng.between(*days))
        deed = self.deed(sale.lot, date, seller, buyer, kind)
        deed.legal = sale.deed.legal
        if kind == "WD":
            deed.taxed = self.amount(self.market.value_of(sale.lot.house) * self.rng.between(45, 80) // 100)
        self.other_deeds.append(deed)
        return deed

    def add_permit(self, sale: Sale, days_after: tuple[int, int], cost: int, work: str, status: str = "") -> None:
        issued = sale.deed.date + datetime.timedelta(self.rng.between(*days_after))
        finished = f"finished {issued + datetime.timedelta(self.rng.between(20, 60))}"
        self.permits.append(Permit(sale.lot, issued, status or finished, round_to(cost, 100), work))

    def add_sale(self, state: str = "", days_back: tuple[int, int] = (100, 530)) -> Sale:
        """Valid until a trap changes it. It has all the loose ends that honest sales have."""
        rng = self.rng
        lot = self.add_lot(self.counties[state or rng.choice(sorted(self.counties))])
        date = self.names.fresh(lambda: self.valuation_date - datetime.timedelta(rng.between(*days_back)))
        back = 12 * (self.valuation_date.year - date.year) + self.valuation_date.month - date.month
        value = divide(self.market.value_of(lot.house) * self.index[back], BASIS_POINTS)
        deed = self.deed(lot, date, self.party(), self.party(), "CD" if rng.chance(12) else "WD")
        form_id = f"C{lot.county.code}-{date.year}-{self.names.fresh(lambda: rng.between(10_000, 99_999)):07d}"
        sale = Sale(lot, deed, 0, form_id, rng.between(6, 120) if rng.chance(85) else 0, rng.sample(FEATURES, 2))
        self.set_price(sale, self.noisy(value))
        if rng.chance(12):
            deed.legal = BY_EXHIBIT
        if rng.chance(12):
            sale.answers["P2_17_Validation_Complete"], sale.terms = "N", "33-TO BE DETERMINED"
        elif rng.chance(10):
            sale.answers["P2_16_Valid_Trending"], sale.terms = "N", "21-NOT USED/OTHER"
        if rng.chance(25):
            self.add_permit(sale, (-300, 30), rng.between(900, 9_000), rng.choice(UPKEEP))
        self.sales.append(sale)
        return sale

    def set_price(self, sale: Sale, dollars: int, step: int = 0) -> None:
        sale.price = sale.deed.taxed = self.amount(dollars, step)

    def scale_price(self, sale: Sale, low_percent: int, high_percent: int) -> None:
        self.set_price(sale, sale.price * self.rng.between(low_percent, high_percent) // 100)

    def remark(self, sale: Sale, *sentences: str) -> None:
        """One of these sentences, in a listing."""
        sale.market_days = sale.market_days or self.rng.between(6, 120)
        sale.remarks.insert(self.rng.below(len(sale.remarks) + 1), self.rng.choice(sentences))
