"""The text of a frontier packet: each extract in its publisher's own layout, then the assignment."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Sequence

from prbench.parcel.frontier.case import Case, Lot, Sale
from prbench.parcel.frontier.traps import TRAPS
from prbench.parcel.standard.prompt import answer_format, comp_id

Comps = Sequence[tuple[str, Sale]]
NO_DATE = datetime.date(1900, 1, 1)
SALEDISC = (
    "SALEDISC (Indiana sales disclosures; money in cents; C6: the sale is on several forms; "
    "D1: the house was altered before this sale, since it was last assessed)"
)
ASSIGNMENT = """\
ASSIGNMENT
Estimate the subject's market value on the valuation date, with an 80% interval (p10 to p90), and name the state and \
county in which it lies.
The comps are the rows C01, C02, ... Both counties are one market, which has moved with the price index.
Keep, correct or exclude each comp by these rules alone. Raise a rule's flag if it applies to any comp.
{rules}
Keep every other comp, whatever its price. An answer on a form, or a code that names one of these faults, is \
evidence of it; forms and codes often miss a fault that another record shows. A clerk's verdict of valid, not valid \
or undetermined is no evidence either way.
Corrected comps go in corrected_comps with their right price at the date of sale, and not in excluded_comps."""


def _table(title: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    return "\n".join([title, "|".join(columns), *("|".join(map(str, row)) for row in rows)])


def _us_date(date: datetime.date) -> str:
    return f"{date.month:02d}/{date.day:02d}/{date.year}"


def _bare(lot: Lot) -> str:
    return lot.parcel.replace("-", "").replace(".", "")


def _form(sale: Sale) -> dict[str, object]:
    answers = {
        "SDF_ID": sale.form_id, "B5_Land_Contract": "N", "B5_Land_Contract_Date": NO_DATE, "B6_Partial_Interest": "N",
        "C1_Sheriff_Sale": "N", "C6_Multiple_Forms": "N", "C7_Conveyance_Date": sale.deed.date,
        "C8_Market_Days": sale.market_days, "C9_Num_Parcels": 1, "D1_Physical_Change": "N",
        "E1_Sales_Price": 100 * sale.price, "E2_PersProp": 0, "E4_Relationship_Discount": 0,
        "P2_16_Valid_Trending": "Y", "P2_17_Validation_Complete": "Y", **sale.answers,
    }  # fmt: skip
    return {name: _us_date(value) if isinstance(value, datetime.date) else value for name, value in answers.items()}


def _indiana(comps: Comps) -> list[str]:
    if not comps:
        return []
    by_form = sorted((sale for _, sale in comps), key=lambda sale: sale.form_id)
    forms = [(comp, *_form(sale).values()) for comp, sale in comps]
    parcels = [(s.form_id, s.lot.parcel, s.lot.assessed, 510, 100 * s.lot.house.centiacres) for s in by_form]
    contacts = [
        (sale.form_id, role, party.name, party.address)
        for sale in by_form
        for role, party in (("B", sale.deed.buyer), ("S", sale.deed.seller))
    ]
    parcel_columns = ("SDF_ID", "A1_Parcel_Number", "P2_5_Total_AV", "P2_6_Prop_Class_Code", "P2_9_Acreage")
    return [
        _table(SALEDISC, ("comp", *_form(by_form[0])), forms),
        _table("SALEPARCEL (AV in dollars; acreage with four implied decimals)", parcel_columns, parcels),
        _table("SALECONTAC (B buyer, S seller)", ("SDF_ID", "Contact_Type", "Name", "Address"), contacts),
    ]


def _michigan(comps: Comps) -> list[str]:
    columns = (
        "comp parcel sale_date sale_price instrument terms_of_sale grantor grantor_address grantee grantee_address"
    )
    rows = [
        (
            comp,
            s.lot.parcel,
            s.deed.date,
            f"${s.price:,}",
            s.deed.kind,
            s.terms,
            *vars(s.deed.seller).values(),
            *vars(s.deed.buyer).values(),
        )
        for comp, s in comps
    ]
    return [_table("MI_SALES (Michigan equalization study)", columns.split(), rows)] if rows else []


def _roll(case: Case) -> str:
    def values(lot: Lot) -> tuple[object, object]:
        if lot is case.subject:
            return "withheld", ""
        return lot.assessed, lot.taxable if lot.county.state == "MI" else ""

    rows = [
        (
            lot.parcel,
            lot.county.name,
            lot.county.state,
            lot.address,
            lot.house.sqft,
            lot.house.built,
            lot.house.acres,
            *values(lot),
        )
        for lot in sorted(case.lots, key=lambda lot: lot.parcel)
    ]
    columns = "parcel county state situs sqft built acres assessed taxable"
    return _table(
        "ROLL (both assessors, as of the valuation date; Michigan assesses at half of value)", columns.split(), rows
    )


def _deeds(case: Case) -> str:
    rows = []
    deeds = {deed.number: deed for deed in (*(sale.deed for sale in case.sales), *case.other_deeds)}
    for deed in deeds.values():
        cents = 375 * -(-deed.taxed // 500)
        tax = f"{cents // 100}.{cents % 100:02d}" if deed.lots[0].county.state == "MI" else ""
        for lot in deed.lots:
            rows.append(
                (_bare(lot), deed.date, deed.number, deed.kind, deed.seller.name, deed.buyer.name, tax, deed.legal)
            )
    title = (
        "DEEDS (WD warranty, CD covenant, SD sheriff's, MLC memorandum of land contract; "
        "state_tax is Michigan's, at $3.75 for each $500 of the price or part of it)"
    )
    return _table(
        title, ["parcel", "dated", "document", "type", "grantor", "grantee", "state_tax", "legal"], sorted(rows)
    )


def _index(case: Case) -> str:
    now = 12 * case.valuation_date.year + case.valuation_date.month - 1
    rows = [
        (f"{(now - back) // 12}-{(now - back) % 12 + 1:02d}", f"{level // 100}.{level % 100 // 10}")
        for back, level in enumerate(case.index)
    ]
    return _table("INDEX (house prices in this market)", ("month", "index"), reversed(rows))


def render(case: Case, item_id: str) -> str:
    comps = [(comp_id(position), sale) for position, sale in enumerate(case.sales, 1)]
    permits = sorted((p.issued, p.lot.address, p.cost, p.work, p.status) for p in case.permits)
    listings = sorted(
        (s.lot.address, s.deed.date, s.market_days, " ".join(s.remarks)) for s in case.sales if s.market_days
    )
    blocks = [
        f"VALUATION PACKET {item_id}\nvaluation date: {case.valuation_date}",
        f"SUBJECT\nparcel: {case.subject.parcel}\nmailing address: {case.mail}",
        *_indiana([(comp, sale) for comp, sale in comps if sale.in_indiana]),
        *_michigan([(comp, sale) for comp, sale in comps if not sale.in_indiana]),
        _roll(case),
        _deeds(case),
        _table("PERMITS", ("issued", "situs", "cost", "work", "status"), permits),
        _table(
            "LISTINGS (every sale that was listed on the open market)",
            ("situs", "closed", "days_listed", "remarks"),
            listings,
        ),
        _index(case),
        ASSIGNMENT.format(rules="\n".join(f"- {name}: {trap.rule}" for name, trap in TRAPS.items())),
        answer_format(corrections=True),
    ]
    return "\n\n".join(blocks) + "\n"
