"""A county's CSV files as typed rows, joined by parcel."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from prbench.county.years import FIRST_YEAR, STUDY_YEAR, read_day


@dataclass(frozen=True)
class RollRow:
    id: str
    owner: str
    homestead: bool
    sqft: int
    assessed: int


@dataclass(frozen=True)
class Filing:
    id: str
    day: int
    description: str
    first: str
    second: str
    amount: int
    refers_to: str


@dataclass(frozen=True)
class Mortgage:
    day: int
    borrower: str
    lender: str
    amount: int
    rate: float
    months: int


@dataclass(eq=False)
class Parcel:
    pin: str
    is_home: bool
    address: str
    street: str
    legal: str
    earlier_day: int
    earlier_price: int
    rolls: dict[int, RollRow] = field(default_factory=dict)
    filings: list[Filing] = field(default_factory=list)
    mortgages: list[Mortgage] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    additions: list[int] = field(default_factory=list)

    @property
    def first_appraisal(self) -> int:
        return self.rolls[FIRST_YEAR].assessed

    @property
    def study_roll(self) -> RollRow:
        return self.rolls[STUDY_YEAR]


@dataclass(eq=False)
class Deed:
    id: str
    parcel: Parcel
    recorded: int
    grantor: str
    grantee: str
    grantee_address: str
    legal: str
    on_paper: bool
    tax: float


@dataclass(eq=False)
class SaleRow:
    id: str
    deed: Deed
    day: int
    price: int
    title_company: str

    @property
    def parcel(self) -> Parcel:
        return self.deed.parcel


@dataclass(frozen=True)
class Company:
    principals: list[str]
    trade: int


@dataclass(eq=False)
class Records:
    parcels: dict[str, Parcel]
    deeds: list[Deed]
    sales: list[SaleRow]
    companies: dict[str, Company]

    @property
    def homes(self) -> list[Parcel]:
        return [parcel for parcel in self.parcels.values() if parcel.is_home]


def read_records(files: Mapping[str, str]) -> Records:
    return _read_once(tuple((name, files[name]) for name in files))


@lru_cache(maxsize=1)
def _read_once(named_texts: tuple[tuple[str, str], ...]) -> Records:
    """A county's questions come one after another."""
    texts = dict(named_texts)

    def rows(table: str) -> Iterator[dict[str, str]]:
        return csv.DictReader(io.StringIO(texts[f"{table}.csv"]))

    parcels = {row["pin"]: _parcel(row) for row in rows("parcels")}
    for row in rows("rolls"):
        line = RollRow(row["rec_id"], row["owner"], row["hmstd"] == "Y", int(row["sqft"] or 0), int(row["av"]))
        parcels[row["pin"]].rolls[int(row["yr"])] = line
    for row in rows("filings"):
        parcels[row["pin"]].filings.append(_filing(row))
    for row in rows("mortgages"):
        parcels[row["pin"]].mortgages.append(_mortgage(row))
    for row in rows("permits"):
        if row["type"] == "ADDN":
            parcels[row["pin"]].additions.append(read_day(row["issue_dt"]))
    deeds = {row["rec_id"]: _deed(row, parcels[row["pin"]]) for row in rows("deeds")}
    for deed in deeds.values():
        deed.parcel.deeds.append(deed)
    sales = [
        SaleRow(row["rec_id"], deeds[row["deed_id"]], read_day(row["sale_dt"]), int(row["price"]), row["title_co"])
        for row in rows("sales")
    ]
    companies: dict[str, Company] = {}
    for row in rows("businesses"):
        companies.setdefault(row["name"], Company([], int(row["naics"]))).principals.append(row["principal"])
    return Records(parcels, list(deeds.values()), sales, companies)


def _parcel(row: dict[str, str]) -> Parcel:
    return Parcel(
        pin=row["pin"],
        is_home=row["use"] == "SFR",
        address=row["situs"],
        street=row["situs"].partition(" ")[2],
        legal=row["legal"],
        earlier_day=read_day(row["prev_sale_dt"]) if row["prev_sale_dt"] else 0,
        earlier_price=int(row["prev_sale_amt"] or 0),
    )


def _filing(row: dict[str, str]) -> Filing:
    day = read_day(row["rec_dt"])
    return Filing(row["rec_id"], day, row["descr"], row["party1"], row["party2"], int(row["amt"] or 0), row["ref_id"])


def _mortgage(row: dict[str, str]) -> Mortgage:
    day = read_day(row["note_dt"])
    return Mortgage(day, row["borrower"], row["lender"], int(row["amt"]), float(row["rate"]), int(row["term_mo"]))


def _deed(row: dict[str, str], parcel: Parcel) -> Deed:
    return Deed(
        id=row["rec_id"],
        parcel=parcel,
        recorded=read_day(row["rec_dt"]),
        grantor=row["grantor"],
        grantee=row["grantee"],
        grantee_address=row["grantee_addr"],
        legal=row["legal"],
        on_paper=row["rcvd"] == "PAPER",
        tax=float(row["xfer_tax"] or 0),
    )
