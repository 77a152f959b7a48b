"""The things that a county is made of. Each is known by its identity, not by its fields."""

from __future__ import annotations

from dataclasses import dataclass, field

from prbench.county.world import papers
from prbench.county.world.draws import Draws
from prbench.county.world.market import Market
from prbench.county.world.names import Names
from prbench.county.world.papers import Paper

# The registry's codes for a company's trade, from the North American Industry Classification System.
LESSOR = 531110
HOLDING_COMPANY = 551112
REMODELLER = 236118
REPAIR_TRADES = (238160, 562991, 562910, 238110)  # Roofs, septic tanks, remediation, foundations.


@dataclass(eq=False)
class Party:
    """A person or a company. Records point to it, so a buyer can be recast after the sale is drawn."""

    name: str
    address: str
    lives_there: bool = True
    is_company: bool = False


@dataclass(frozen=True)
class Change:
    """Work or damage that multiplies a home's value from a day on."""

    day: int
    factor: float
    added_sqft: int = 0


@dataclass(eq=False)
class Parcel:
    """A home, or a vacant lot if it has no floor area.

    Values are at the market's starting level. `seen_value` is what its description tells, and `quality` the factor
    that only those who visit it can see. `trend` is how its street gains or loses against the county.
    """

    pin: str
    township: str
    street: str
    address: str
    legal: str
    sqft: int
    built: int
    acres: float
    seen_value: float
    quality: float
    first_owner: Party
    first_owned: int
    trend: Drift
    first_price: int | None = None
    changes: list[Change] = field(default_factory=list)
    sales: list[Sale] = field(default_factory=list)
    later_owners: list[tuple[int, Party]] = field(default_factory=list)

    def value(self, day: int) -> float:
        value = self.seen_value * self.quality * self.trend.factor(day)
        for change in self.changes:
            if change.day <= day:
                value *= change.factor
        return value

    def sqft_on(self, day: int) -> int:
        return self.sqft + sum(change.added_sqft for change in self.changes if change.day <= day)

    def owner_on(self, day: int) -> Party:
        owner = self.first_owner
        for sale in self.sales:
            if sale.closed <= day:
                owner = sale.buyer
        for since, party in self.later_owners:
            if since <= day:
                owner = party
        return owner


@dataclass(frozen=True)
class Distortion:
    """What one fault does to one sale, as factors.

    `price` is the stated price over the true one. `comparable` is the stated price over what the home, unchanged, would
    have fetched on the stated date. `appraisal` is the roll's figure over the one that an unsold home would have got.
    """

    price: float = 1
    comparable: float = 1
    appraisal: float = 1


@dataclass(frozen=True)
class Loan:
    lender: Party
    amount: int
    rate: float
    months: int


@dataclass(frozen=True)
class Listing:
    listed: int
    ended: int
    asking: int
    remarks: str


@dataclass(eq=False)
class Sale:
    """`cash_price` is what the home alone fetched, or would have. `price` is the contract's, and the deed's tax's."""

    home: Parcel
    closed: int
    seller: Party
    seller_since: int
    buyer: Party
    cash_price: float
    price: float
    title_company: str
    on_paper: bool
    recorded: int
    stated_day: int
    legal: str
    is_market: bool = True
    is_reported: bool = True
    reported_factor: float = 1
    has_story: bool = False
    copy_of: Sale | None = None
    listing_odds: float = 1
    loan_odds: float = 1
    remark: str = ""
    loan: Loan | None = None
    listing: Listing | None = None
    faults: dict[str, Distortion] = field(default_factory=dict)

    @property
    def is_free(self) -> bool:
        """A story may recast the buyer, so not if a later sale's story has already cast them as its seller."""
        return not any(sale.has_story for sale in self.home.sales if sale.closed >= self.closed)

    @property
    def is_last(self) -> bool:
        return self.home.sales[-1] is self


@dataclass(frozen=True)
class Conveyance:
    """A deed that is no sale, such as one into the owner's trust."""

    day: int
    parcel: Parcel
    instrument: str
    grantor: Party
    grantee: Party
    legal: str


@dataclass(eq=False)
class Filing:
    """`about` is the sale whose fault it shows, if any."""

    day: int
    doc_type: str
    description: str
    parcel: Parcel
    first: Party
    second: Party
    amount: int | None
    refers_to: Filing | None
    about: Sale | None


@dataclass(frozen=True)
class Business:
    party: Party
    formed: int
    principal: Party
    agent: Party
    trade: int
    about: Sale | None


@dataclass(frozen=True)
class Permit:
    day: int
    home: Parcel
    kind: str
    cost: int


@dataclass(frozen=True)
class Tenancy:
    start: int
    home: Parcel
    landlord: Party
    tenant: Party
    rent: int
    about: Sale | None = None


@dataclass(eq=False)
class RollLine:
    """`appraised` is the assessor's full value. The roll prints it less the `deduction`."""

    year: int
    parcel: Parcel
    owner: Party
    sqft: int
    appraised: int
    deduction: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Ramp:
    """Something that fades in, from a `floor` up to 1."""

    start: int
    full: int
    floor: float = 0

    def at(self, day: int) -> float:
        progress = min(1, max(0, (day - self.start) / (self.full - self.start)))
        return self.floor + (1 - self.floor) * progress * progress * (3 - 2 * progress)


@dataclass(frozen=True)
class Drift:
    """How far something, such as a witness, moves away from the county's true values, as a share."""

    size: float
    ramp: Ramp

    def factor(self, day: int) -> float:
        return 1 + self.size * self.ramp.at(day)


@dataclass(eq=False)
class County:
    """The tastes say how often buyers pick, of two homes, the better, the larger, or the one on the rising street."""

    name: str
    draws: Draws
    names: Names
    market: Market
    townships: list[str]
    banks: list[Party]
    agents: list[Party]
    drifts: dict[str, Drift]
    street_deviation: float
    homes: list[Parcel] = field(default_factory=list)
    lots: list[Parcel] = field(default_factory=list)
    taste_for_quality: Drift | None = None
    taste_for_size: Drift | None = None
    taste_for_street: Drift | None = None
    sales: list[Sale] = field(default_factory=list)
    conveyances: list[Conveyance] = field(default_factory=list)
    filings: list[Filing] = field(default_factory=list)
    businesses: list[Business] = field(default_factory=list)
    permits: list[Permit] = field(default_factory=list)
    tenancies: list[Tenancy] = field(default_factory=list)
    rolls: dict[tuple[Parcel, int], RollLine] = field(default_factory=dict)
    contractors: dict[int, list[Party]] = field(default_factory=dict)

    def person(self) -> Party:
        return Party(self.names.person(), self.names.address())

    def institution(self, kind: str) -> Party:
        return Party(self.names.institution(kind), self.names.address(), lives_there=False, is_company=True)

    def incorporate(self, party: Party, principal: Party, before: int, trade: int, about: Sale | None = None) -> Party:
        """Turn a party into a registered company that was formed some time before a day."""
        agent = self.draws.choice(self.agents)
        party.name = self.names.company()
        party.address = agent.address
        party.lives_there = False
        party.is_company = True
        self.businesses.append(Business(party, before - self.draws.between(20, 1500), principal, agent, trade, about))
        return party

    def file(
        self,
        paper: Paper,
        day: int,
        parcel: Parcel,
        parties: tuple[Party, Party],
        amount: float | None = None,
        *,
        refers_to: Filing | None = None,
        about: Sale | None = None,
    ) -> Filing:
        description = self.draws.choice(paper.descriptions)
        dollars = None if amount is None else round(amount / 50) * 50
        filing = Filing(day, paper.doc_type, description, parcel, *parties, dollars, refers_to, about)
        self.filings.append(filing)
        return filing

    def release(self, filing: Filing, day: int) -> None:
        parties = (filing.first, filing.second)
        self.file(papers.RELEASE, day, filing.parcel, parties, refers_to=filing, about=filing.about)

    def rent_of(self, home: Parcel, day: int) -> int:
        value = home.value(day) * self.market.level(day)
        return round(value / 150 * self.drifts["rents"].factor(day) * self.draws.noise(0.1) / 25) * 25
