"""For each fault of a county, one sale and the few rows that give it away, for the site to show.

The rows are found in the finished tables, by the joins that a reader could make. The key only says which are faulty.
"""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Callable

from benchcore.benchmark import Record, Specimen
from prbench.county.key import Key
from prbench.county.tables import TAX_PER_500_DOLLARS
from prbench.county.world import papers
from prbench.county.world.model import REMODELLER
from prbench.county.years import STUDY_YEAR

# Each takes a few searches, and a county may have no sale with every clue.
MOST_SALES_TRIED = 200


class _Tables:
    def __init__(self, key: Key, texts: Mapping[str, str]) -> None:
        self._ids = key.record_ids
        self._lines = {name.removesuffix(".csv"): text.splitlines() for name, text in texts.items()}

    def mentioning(self, table: str, text: str) -> list[Record]:
        """Only these lines are parsed, as a table can have 70,000."""
        head, *lines = self._lines[table]
        rows = csv.DictReader([head, *(line for line in lines if text in line)])
        return [Record(table, row.pop("rec_id"), row) for row in rows]

    def where(self, table: str, column: str, value: str) -> list[Record]:
        return [record for record in self.mentioning(table, value) if record.cells[column] == value]

    def roll(self, year: int, column: str, value: str) -> list[Record]:
        return [line for line in self.where("rolls", column, value) if line.cells["yr"] == str(year)]

    def faults_of(self, record: Record) -> tuple[str, ...]:
        return self._ids.faults_of(record.id)


@dataclass(frozen=True)
class _Case:
    """One deed that has the fault."""

    tables: _Tables
    fault: str
    deed: Record

    @property
    def pin(self) -> str:
        return self.deed.cells["pin"]

    @property
    def seller(self) -> str:
        return self.deed.cells["grantor"]

    @property
    def buyer(self) -> str:
        return self.deed.cells["grantee"]

    @property
    def sale(self) -> list[Record]:
        """Empty where the sale was withheld."""
        return self.tables.where("sales", "deed_id", self.deed.id)

    def marked(self, table: str, column: str, value: str) -> list[Record]:
        """Those of the matching rows that were planted with this fault."""
        found = self.tables.where(table, column, value)
        return [record for record in found if self.fault in self.tables.faults_of(record)]


# Each clue gives some rows of the evidence, or none if this sale does not show it well.
Clue = Callable[[_Case], Sequence[Record]]


def _papers(case: _Case) -> list[Record]:
    return case.marked("filings", "pin", case.pin)


def _papers_of_both_heirs(case: _Case) -> list[Record]:
    return [*case.marked("filings", "party2", case.seller), *case.marked("filings", "party2", case.buyer)]


def _who_filed(case: _Case) -> list[Record]:
    return [
        firm for paper in _papers(case)[:1] for firm in case.tables.where("businesses", "name", paper.cells["party1"])
    ]


def _companies_above(case: _Case, name: str) -> Iterator[Record]:
    for company in case.marked("businesses", "name", name):
        yield company
        yield from _companies_above(case, company.cells["principal"])


def _companies_below(case: _Case, name: str) -> Iterator[Record]:
    for company in case.marked("businesses", "principal", name):
        yield company
        yield from _companies_below(case, company.cells["name"])


def _behind_the_buyer(case: _Case) -> list[Record]:
    return list(_companies_above(case, case.buyer))


def _companies_of_both(case: _Case) -> list[Record]:
    return [*_companies_below(case, case.seller), *_companies_below(case, case.buyer)]


def _another_purchase_on_the_street(case: _Case) -> list[Record]:
    street = case.pin.rpartition("-")[0]
    for deed in case.tables.mentioning("deeds", f",{street}-"):
        if deed.cells["pin"] != case.pin and case.fault in case.tables.faults_of(deed):
            return [deed, *_behind_the_buyer(replace(case, deed=deed))]
    return []


def _second_house(case: _Case, owner: str) -> list[Record]:
    for company in case.marked("businesses", "principal", owner):
        for line in case.tables.roll(STUDY_YEAR, "owner", company.cells["name"]):
            return [*case.tables.where("parcels", "pin", line.cells["pin"]), line, company]
    return []


def _sellers_second_house(case: _Case) -> list[Record]:
    return _second_house(case, case.seller)


def _buyers_second_house(case: _Case) -> list[Record]:
    return _second_house(case, case.buyer)


def _parcel(case: _Case) -> list[Record]:
    return case.tables.where("parcels", "pin", case.pin)


def _lot_beside(case: _Case) -> list[Record]:
    street, _, lot = case.pin.rpartition("-")
    pin = f"{street}-{int(lot) + 1:03d}"
    return [*case.tables.where("parcels", "pin", pin), *case.tables.roll(STUDY_YEAR + 1, "pin", pin)]


def _next_roll(case: _Case) -> list[Record]:
    return case.tables.roll(STUDY_YEAR + 1, "pin", case.pin)


def _rolls_around_the_sale(case: _Case) -> list[Record]:
    lines = [*case.tables.roll(STUDY_YEAR - 1, "pin", case.pin), *case.tables.roll(STUDY_YEAR, "pin", case.pin)]
    return lines if case.fault in case.tables.faults_of(lines[-1]) else []


def _older_deed_and_sale(case: _Case) -> list[Record]:
    for deed in case.tables.where("deeds", "pin", case.pin):
        older = replace(case, deed=deed)
        if deed != case.deed and (older.seller, older.buyer) == (case.seller, case.buyer) and older.sale:
            return [*older.sale, deed]
    return []


def _deed_the_other_way(case: _Case) -> list[Record]:
    deeds = [deed for deed in case.marked("deeds", "grantor", case.buyer) if deed.cells["grantee"] == case.seller]
    return [record for deed in deeds for record in (*replace(case, deed=deed).sale, deed)]


def _loan(case: _Case) -> list[Record]:
    return case.marked("mortgages", "pin", case.pin)[-1:]


def _plain_loan_of_that_month(case: _Case) -> list[Record]:
    """The one with the middle rate, since some honest loans are cheap too."""
    months = [f",{loan.cells['note_dt'].rpartition('-')[0]}-" for loan in _loan(case)]
    loans = [loan for month in months for loan in case.tables.mentioning("mortgages", month)]
    plain = sorted(
        (loan for loan in loans if not case.tables.faults_of(loan)), key=lambda loan: float(loan.cells["rate"])
    )
    return plain[len(plain) // 2 :][:1]


def _taxed_deed(case: _Case) -> list[Record]:
    return [case.deed] if case.deed.cells["xfer_tax"] else []


# A fault that is not listed shows in the papers that are filed on the home.
CLUES: dict[str, tuple[Clue, ...]] = {
    "own_company": (_behind_the_buyer,),
    "assemblage": (_behind_the_buyer, _another_purchase_on_the_street),
    "public_taking": (_papers, _behind_the_buyer),
    "partial_interest": (_next_roll,),
    "life_estate": (_next_roll,),
    "rerecorded_deed": (_older_deed_and_sale,),
    "co_heirs": (_papers_of_both_heirs,),
    "business_partners": (_companies_of_both,),
    "adjoining_owner": (_parcel, _buyers_second_house),
    "household": (_sellers_second_house,),
    "trade": (_deed_the_other_way,),
    "seller_financing": (_loan, _plain_loan_of_that_month),
    "rate_buydown": (_loan, _plain_loan_of_that_month),
    "side_lot": (_parcel, _lot_beside),
    "hidden_remodel": (_papers, _who_filed),
    "gross_prices": (_taxed_deed,),
    "net_prices": (_taxed_deed,),
    "recording_dates": (_loan,),
    "sales_chasing": (_rolls_around_the_sale,),
    "withheld_sales": (),
}
_ABOUT_THE_TAX = f"The deed's tax is ${TAX_PER_500_DOLLARS} for each $500 of the true price."
_ABOUT_THE_LOANS = "The second loan is an ordinary one of the same month."
# Where the rows and the fault's meaning don't say it all.
HINTS = {
    "assemblage": "The two buyers' companies lead to the same parent.",
    "life_estate": "L/E stands for life estate.",
    "partial_interest": "UND and INT stand for an undivided interest.",
    "unrecorded_contract": "The paper names the buyer long before the sale.",
    "seller_financing": _ABOUT_THE_LOANS,
    "rate_buydown": _ABOUT_THE_LOANS,
    "hidden_remodel": f"The trade code {REMODELLER} is that of remodellers.",
    "gross_prices": _ABOUT_THE_TAX,
    "net_prices": _ABOUT_THE_TAX,
    "recording_dates": "The buyer's loan is dated on the true day of the sale.",
    "net_assessment": "The appeal quotes the full appraisal.",
    "withheld_sales": "No row of sales has this deed's id.",
}


def specimens(key: Key, texts: Mapping[str, str]) -> list[Specimen]:
    """One for each planted fault. It has no records where no single sale shows the fault."""
    tables = _Tables(key, texts)
    deeds = [(deed, tables.faults_of(deed)) for deed in tables.mentioning("deeds", f",{STUDY_YEAR}-")]
    found = []
    for fault in key.faults:
        if fault == "net_assessment":
            records = _appeal_and_roll(tables)
        else:
            # A deed with no other fault is the clearest.
            suspects = sorted(
                ((deed, faults) for deed, faults in deeds if fault in faults), key=lambda pair: len(pair[1])
            )
            records = _first_with_every_clue([_Case(tables, fault, deed) for deed, _ in suspects[:MOST_SALES_TRIED]])
        found.append(Specimen(fault, records, HINTS.get(fault, "") if records else ""))
    return found


def _first_with_every_clue(cases: Sequence[_Case]) -> list[Record]:
    for case in cases:
        clues = [clue(case) for clue in CLUES.get(case.fault, (_papers,))]
        if all(clues) and all(sale.cells["sale_dt"].startswith(str(STUDY_YEAR)) for sale in case.sale):
            records = [*case.sale, case.deed, *(record for clue in clues for record in clue)]
            return list({record.id: record for record in records}.values())
    return []


def _appeal_and_roll(tables: _Tables) -> list[Record]:
    """This fault is in the roll, and needs no sale."""
    for appeal in tables.mentioning("filings", f",{STUDY_YEAR}-"):
        if appeal.cells["descr"] in papers.APPEAL.descriptions:
            for line in tables.roll(STUDY_YEAR, "pin", appeal.cells["pin"]):
                if tables.faults_of(line) == ("net_assessment",):
                    return [line, appeal]
    return []
