"""The facts that a frontier packet's extracts report. All money is in dollars."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Literal

from prbench.parcel.market import House
from prbench.parcel.places import County

# A warranty deed, a covenant deed, a sheriff's deed, and a memorandum of land contract.
DeedKind = Literal["WD", "CD", "SD", "MLC"]
# Michigan's transfer tax is charged on each step of the price, or part of one.
TAX_STEP = 500
TAX_CENTS_PER_STEP = 375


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
    """`legal` describes what is conveyed. `taxed` is the price that Michigan's transfer tax was paid on."""

    serial: int
    date: datetime.date
    lots: list[Lot]
    seller: Party
    buyer: Party
    legal: str
    kind: DeedKind
    taxed: int = 0

    @property
    def number(self) -> str:
        return f"{self.date.year}-{self.serial}"


@dataclass(frozen=True)
class Permit:
    lot: Lot
    issued: datetime.date
    status: str
    cost: int
    work: str


@dataclass
class Form:
    """The answers on Indiana's sales disclosure form. The defaults are those of an ordinary sale."""

    land_contract_date: datetime.date | None = None
    partial_interest: bool = False
    sheriff_sale: bool = False
    multiple_forms: bool = False
    physical_change: bool = False
    personal_property: int = 0
    relationship_discount: int = 0
    valid_for_trending: bool = True
    validation_complete: bool = True


@dataclass
class Sale:
    """One comp. Indiana reports it on a `form`, and Michigan with a `terms` code.

    A sale with no `market_days` was never listed, so its `remarks` are not shown. One with a `right_price` must be
    corrected rather than excluded.
    """

    lot: Lot
    deed: Deed
    price: int
    form_serial: int
    market_days: int = 0
    remarks: list[str] = field(default_factory=list)
    form: Form = field(default_factory=Form)
    terms: str = "03-ARM'S LENGTH"
    trap: str | None = None
    decoy: str | None = None
    right_price: int | None = None

    @property
    def in_indiana(self) -> bool:
        return self.lot.county.state == "IN"

    @property
    def form_id(self) -> str:
        return f"C{self.lot.county.code}-{self.deed.date.year}-{self.form_serial:07d}"
