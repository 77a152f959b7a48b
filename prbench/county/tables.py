"""A county as its offices report it: CSV tables with terse headers. Rows are in the order of their dates."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Union

from prbench.county.questions import StatedSale
from prbench.county.record_ids import ROLL_LETTER, RecordIds, Standing
from prbench.county.world.model import County, Sale
from prbench.county.years import FIRST_DAY, LAST_DAY, day_of, written, year_of

COLUMNS = {
    "sales": "pin sale_dt price deed_id title_co",
    "deeds": "rec_dt instr pin grantor grantee grantee_addr legal rcvd xfer_tax",
    "mortgages": "pin note_dt borrower lender amt rate term_mo",
    "listings": "pin list_dt off_dt list_price remarks",
    "permits": "pin issue_dt type est_cost",
    "parcels": "pin use twp situs legal yr_built acres prev_sale_dt prev_sale_amt",
    "rolls": "yr pin owner hmstd sqft av",
    "businesses": "name formed_dt principal agent naics",
    "filings": "rec_dt doc_type descr pin party1 party2 amt ref_id",
    "rentals": "pin start_dt landlord tenant rent",
}
# One township taxes deeds, by the contract's price. That rule cannot bend, whatever a title company reports.
TAX_PER_500_DOLLARS = 1.85
SOUND = Standing()
ARGUABLE = Standing(arguable=True)


@dataclass(eq=False)
class _Row:
    """A cell may be another row, and is then written as that row's id."""

    day: int
    standing: Standing
    cells: list[_Cell]
    id: str = ""

    def __str__(self) -> str:
        return self.id


_Cell = Union[str, int, float, None, _Row]


def stated_price(sale: Sale) -> int:
    """A misreported price is off by whole thousands, so that its last digits tell nothing."""
    return round(sale.price) + round(sale.price * (sale.reported_factor - 1) / 1000) * 1000


def is_in_the_table(sale: Sale) -> bool:
    return sale.is_reported and sale.recorded <= LAST_DAY


def stated_sales(county: County) -> list[StatedSale]:
    stated = []
    for sale in filter(is_in_the_table, county.sales):
        line = county.rolls[sale.home, year_of(sale.stated_day)]
        stated.append(StatedSale(line.year, stated_price(sale), line.appraised - line.deduction, line.sqft))
    return stated


def standing_of(sale: Sale | None) -> Standing:
    """A sale's deed, loan, listing and evidence all stand for the sale."""
    if sale is None:
        return SOUND
    was_changed = any(change.day <= sale.closed for change in sale.home.changes)
    was_copied = any(other.copy_of is sale for other in sale.home.sales)
    return Standing(tuple(sale.faults), arguable=was_changed or was_copied)


def render(county: County, ids: RecordIds) -> dict[str, str]:
    """The text of each file, by its name."""
    deeds = {sale: _deed(county, sale) for sale in county.sales}
    sold = [sale for sale in county.sales if is_in_the_table(sale)]
    rows = {
        "sales": ("S", [_sale(sale, deeds[sale]) for sale in sold]),
        "deeds": ("D", [*deeds.values(), *_other_deeds(county)]),
        "mortgages": ("M", _mortgages(county)),
        "listings": ("L", _listings(county)),
        "permits": ("P", _permits(county)),
        "parcels": ("A", _parcels(county)),
        "rolls": (ROLL_LETTER, _rolls(county)),
        "businesses": ("B", _businesses(county)),
        "filings": ("F", _filings(county)),
        "rentals": ("T", _rentals(county)),
    }
    numbered = {name: _numbered(table, letter, ids) for name, (letter, table) in rows.items()}
    return {f"{name}.csv": _csv(COLUMNS[name], table) for name, table in numbered.items()}


def _numbered(rows: Iterable[_Row], letter: str, ids: RecordIds) -> list[_Row]:
    """Within a day, rows go by their first cells, so that the order in which they were made leaves no trace."""
    kept = [row for row in rows if row.day <= LAST_DAY]
    kept.sort(key=lambda row: (row.day, row.cells[:3]))
    serials: Counter[int] = Counter()
    for row in kept:
        year = year_of(row.day)
        serials[year] += 1
        row.id = ids.make(letter, year, serials[year], row.standing)
    return kept


def _csv(columns: str, rows: Sequence[_Row]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["rec_id", *columns.split()])
    for row in rows:
        writer.writerow((row.id, *row.cells))
    return output.getvalue()


def _sale(sale: Sale, deed: _Row) -> _Row:
    cells: list[_Cell] = [sale.home.pin, written(sale.stated_day), stated_price(sale), deed, sale.title_company]
    return _Row(sale.stated_day, standing_of(sale), cells)


def _deed(county: County, sale: Sale) -> _Row:
    home = sale.home
    is_taxed = home.township == county.townships[0]
    tax = f"{ceil(sale.price / 500) * TAX_PER_500_DOLLARS:.2f}" if is_taxed else None
    parties = [sale.seller.name, sale.buyer.name, sale.buyer.address]
    received = "PAPER" if sale.on_paper else "E-REC"
    return _Row(
        sale.recorded, standing_of(sale), [written(sale.recorded), "WD", home.pin, *parties, sale.legal, received, tax]
    )


def _other_deeds(county: County) -> list[_Row]:
    rows = []
    for deed in county.conveyances:
        parties = [deed.grantor.name, deed.grantee.name, deed.grantee.address]
        received = "PAPER" if deed.day % 3 == 0 else "E-REC"
        cells: list[_Cell] = [written(deed.day), deed.instrument, deed.parcel.pin, *parties, deed.legal, received, None]
        rows.append(_Row(deed.day, ARGUABLE, cells))
    return rows


def _mortgages(county: County) -> list[_Row]:
    rows = []
    for sale in county.sales:
        if loan := sale.loan:
            terms: list[_Cell] = [loan.amount, f"{loan.rate:.3f}", loan.months]
            cells = [sale.home.pin, written(sale.closed), sale.buyer.name, loan.lender.name, *terms]
            rows.append(_Row(sale.closed, standing_of(sale), cells))
    return rows


def _listings(county: County) -> list[_Row]:
    rows = []
    for sale in county.sales:
        if listing := sale.listing:
            dates = [written(listing.listed), written(listing.ended)]
            rows.append(
                _Row(listing.listed, standing_of(sale), [sale.home.pin, *dates, listing.asking, listing.remarks])
            )
    return rows


def _permits(county: County) -> list[_Row]:
    return [
        _Row(each.day, ARGUABLE, [each.home.pin, written(each.day), each.kind, each.cost]) for each in county.permits
    ]


def _parcels(county: County) -> list[_Row]:
    rows = []
    for parcel in (*county.homes, *county.lots):
        place = [parcel.pin, "SFR" if parcel.sqft else "VAC", parcel.township, parcel.address, parcel.legal]
        earlier: list[_Cell] = [written(parcel.first_owned), parcel.first_price] if parcel.first_price else [None, None]
        rows.append(_Row(FIRST_DAY, ARGUABLE, [*place, parcel.built or None, f"{parcel.acres:.2f}", *earlier]))
    return rows


def _rolls(county: County) -> list[_Row]:
    rows = []
    for line in county.rolls.values():
        homestead = "Y" if line.sqft and line.owner.lives_there else "N"
        figures = [line.sqft or None, line.appraised - line.deduction]
        cells: list[_Cell] = [line.year, line.parcel.pin, line.owner.name, homestead, *figures]
        rows.append(_Row(day_of(line.year), Standing(tuple(line.faults)) if line.faults else SOUND, cells))
    return rows


def _businesses(county: County) -> list[_Row]:
    rows = []
    for firm in county.businesses:
        cells: list[_Cell] = [firm.party.name, written(firm.formed), firm.principal.name, firm.agent.name, firm.trade]
        rows.append(_Row(firm.formed, standing_of(firm.about), cells))
    return rows


def _filings(county: County) -> list[_Row]:
    rows = {}
    for filing in county.filings:
        what = [written(filing.day), filing.doc_type, filing.description, filing.parcel.pin]
        cells: list[_Cell] = [*what, filing.first.name, filing.second.name, filing.amount]
        rows[filing] = _Row(filing.day, standing_of(filing.about), cells)
    for filing, row in rows.items():
        row.cells.append(rows[filing.refers_to] if filing.refers_to else None)
    return list(rows.values())


def _rentals(county: County) -> list[_Row]:
    rows = []
    for lease in county.tenancies:
        cells: list[_Cell] = [lease.home.pin, written(lease.start), lease.landlord.name, lease.tenant.name, lease.rent]
        rows.append(_Row(lease.start, standing_of(lease.about), cells))
    return rows
