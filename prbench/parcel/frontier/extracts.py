"""The extracts of a frontier packet, each in its publisher's own layout.

Titles and columns belong to the released tier and never change.
"""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping, Sequence

from prbench.parcel.frontier.case import Case, month_number
from prbench.parcel.frontier.records import TAX_CENTS_PER_STEP, TAX_STEP, Deed, Lot, Party, Sale
from prbench.parcel.notation import bare_parcel, us_date
from prbench.parcel.standard.prompt import comp_id

# The cells of one row, by the names of their columns.
Row = dict[str, object]

# Indiana's form writes this where there is no date.
NO_DATE = datetime.date(1900, 1, 1)
ONE_FAMILY_DWELLING_CLASS = 510


def extracts(case: Case) -> list[str]:
    """A state with no comps has no extract of sales."""
    comps = {comp_id(position): sale for position, sale in enumerate(case.sales, 1)}
    in_indiana = {comp: sale for comp, sale in comps.items() if sale.in_indiana}
    in_michigan = {comp: sale for comp, sale in comps.items() if not sale.in_indiana}
    tables = []
    if in_indiana:
        by_form_id = sorted(in_indiana.values(), key=lambda sale: sale.form_id)
        tables += [_disclosures(in_indiana), _disclosed_parcels(by_form_id), _disclosed_contacts(by_form_id)]
    if in_michigan:
        tables.append(_michigan_sales(in_michigan))
    tables += [_roll(case), _deeds(case), _permits(case), _listings(case), _price_index(case)]
    return tables


def _table(title: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [title, "|".join(columns)]
    for row in rows:
        lines.append("|".join(str(cell) for cell in row))
    return "\n".join(lines)


def _table_of_named_cells(title: str, rows: Sequence[Row]) -> str:
    """There must be a row, since the first one names the columns."""
    return _table(title, rows[0].keys(), [row.values() for row in rows])


# Indiana's three tables of sales disclosures


def _disclosures(comps: Mapping[str, Sale]) -> str:
    title = (
        "SALEDISC (Indiana sales disclosures; money in cents; C6: the sale is on several forms; "
        "D1: the house was altered before this sale, since it was last assessed)"
    )
    return _table_of_named_cells(title, [_disclosure_row(comp, sale) for comp, sale in comps.items()])


def _disclosure_row(comp: str, sale: Sale) -> Row:
    form = sale.form
    return {
        "comp": comp,
        "SDF_ID": sale.form_id,
        "B5_Land_Contract": _yes_or_no(form.land_contract_date is not None),
        "B5_Land_Contract_Date": us_date(form.land_contract_date or NO_DATE),
        "B6_Partial_Interest": _yes_or_no(form.partial_interest),
        "C1_Sheriff_Sale": _yes_or_no(form.sheriff_sale),
        "C6_Multiple_Forms": _yes_or_no(form.multiple_forms),
        "C7_Conveyance_Date": us_date(sale.deed.date),
        "C8_Market_Days": sale.market_days,
        "C9_Num_Parcels": 1,
        "D1_Physical_Change": _yes_or_no(form.physical_change),
        "E1_Sales_Price": _cents(sale.price),
        "E2_PersProp": _cents(form.personal_property),
        "E4_Relationship_Discount": _cents(form.relationship_discount),
        "P2_16_Valid_Trending": _yes_or_no(form.valid_for_trending),
        "P2_17_Validation_Complete": _yes_or_no(form.validation_complete),
    }


def _yes_or_no(answer: bool) -> str:
    return "Y" if answer else "N"


def _cents(dollars: int) -> int:
    return 100 * dollars


def _disclosed_parcels(sales: Sequence[Sale]) -> str:
    rows: list[Row] = [
        {
            "SDF_ID": sale.form_id,
            "A1_Parcel_Number": sale.lot.parcel,
            "P2_5_Total_AV": sale.lot.assessed,
            "P2_6_Prop_Class_Code": ONE_FAMILY_DWELLING_CLASS,
            "P2_9_Acreage": 100 * sale.lot.house.centiacres,
        }
        for sale in sales
    ]
    return _table_of_named_cells("SALEPARCEL (AV in dollars; acreage with four implied decimals)", rows)


def _disclosed_contacts(sales: Sequence[Sale]) -> str:
    rows = []
    for sale in sales:
        rows.append(_contact_row(sale, "B", sale.deed.buyer))
        rows.append(_contact_row(sale, "S", sale.deed.seller))
    return _table_of_named_cells("SALECONTAC (B buyer, S seller)", rows)


def _contact_row(sale: Sale, role: str, party: Party) -> Row:
    return {"SDF_ID": sale.form_id, "Contact_Type": role, "Name": party.name, "Address": party.address}


# Michigan's sales


def _michigan_sales(comps: Mapping[str, Sale]) -> str:
    rows: list[Row] = [
        {
            "comp": comp,
            "parcel": sale.lot.parcel,
            "sale_date": sale.deed.date,
            "sale_price": f"${sale.price:,}",
            "instrument": sale.deed.kind,
            "terms_of_sale": sale.terms,
            "grantor": sale.deed.seller.name,
            "grantor_address": sale.deed.seller.address,
            "grantee": sale.deed.buyer.name,
            "grantee_address": sale.deed.buyer.address,
        }
        for comp, sale in comps.items()
    ]
    return _table_of_named_cells("MI_SALES (Michigan equalization study)", rows)


# The records that cover both states


def _roll(case: Case) -> str:
    title = "ROLL (both assessors, as of the valuation date; Michigan assesses at half of value)"
    lots = sorted(case.lots, key=lambda lot: lot.parcel)
    return _table_of_named_cells(title, [_roll_row(lot, is_subject=lot is case.subject) for lot in lots])


def _roll_row(lot: Lot, is_subject: bool) -> Row:
    shows_taxable = lot.county.state == "MI" and not is_subject
    return {
        "parcel": lot.parcel,
        "county": lot.county.name,
        "state": lot.county.state,
        "situs": lot.address,
        "sqft": lot.house.sqft,
        "built": lot.house.built,
        "acres": lot.house.acres,
        "assessed": "withheld" if is_subject else lot.assessed,
        "taxable": lot.taxable if shows_taxable else "",
    }


def _deeds(case: Case) -> str:
    title = (
        "DEEDS (WD warranty, CD covenant, SD sheriff's, MLC memorandum of land contract; "
        "state_tax is Michigan's, at $3.75 for each $500 of the price or part of it)"
    )
    all_deeds = [sale.deed for sale in case.sales] + case.other_deeds
    # The comps of a package share one deed.
    by_number = {deed.number: deed for deed in all_deeds}
    columns = ("parcel", "dated", "document", "type", "grantor", "grantee", "state_tax", "legal")
    rows = []
    for deed in by_number.values():
        tax = _transfer_tax(deed)
        for lot in deed.lots:
            parcel = bare_parcel(lot.parcel)
            rows.append((parcel, deed.date, deed.number, deed.kind, deed.seller.name, deed.buyer.name, tax, deed.legal))
    return _table(title, columns, sorted(rows))


def _transfer_tax(deed: Deed) -> str:
    if deed.lots[0].county.state != "MI":
        return ""
    steps, remainder = divmod(deed.taxed, TAX_STEP)
    if remainder:
        steps += 1
    dollars, cents = divmod(steps * TAX_CENTS_PER_STEP, 100)
    return f"{dollars}.{cents:02d}"


def _permits(case: Case) -> str:
    columns = ("issued", "situs", "cost", "work", "status")
    rows = [(permit.issued, permit.lot.address, permit.cost, permit.work, permit.status) for permit in case.permits]
    return _table("PERMITS", columns, sorted(rows))


def _listings(case: Case) -> str:
    listed = [sale for sale in case.sales if sale.market_days]
    columns = ("situs", "closed", "days_listed", "remarks")
    rows = [(sale.lot.address, sale.deed.date, sale.market_days, " ".join(sale.remarks)) for sale in listed]
    return _table("LISTINGS (every sale that was listed on the open market)", columns, sorted(rows))


def _price_index(case: Case) -> str:
    rows = []
    for months_back, basis_points in enumerate(case.price_index):
        year, months_into_year = divmod(month_number(case.valuation_date) - months_back, 12)
        percent, hundredths = divmod(basis_points, 100)
        rows.append((f"{year}-{months_into_year + 1:02d}", f"{percent}.{hundredths // 10}"))
    return _table("INDEX (house prices in this market)", ("month", "index"), reversed(rows))
