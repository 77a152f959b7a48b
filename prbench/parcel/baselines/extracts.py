"""Read a frontier packet's extracts, and join them into one dossier for each comp."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from benchcore.scoring.spelling import read_number
from prbench.parcel.baselines.reading import Building, Comp, Reading, bare_parcel, building, read_date, subject_block
from prbench.parcel.key import Jurisdiction

Row = dict[str, str]
Tables = dict[str, list[Row]]


@dataclass(frozen=True)
class Dossier:
    """All that the extracts hold on one comp.

    `sale` is the comp's own row, from either state. `to_today` moves its price to the valuation date. `addresses` are
    the parties'. `remarks` is None if the house was never listed.
    """

    id: str
    sale: Row
    date: datetime.date
    price: float
    to_today: float
    roll: Row
    addresses: list[str]
    deed: Row
    parcels_on_deed: int
    earlier_deeds: list[Row]
    permits: list[Row]
    remarks: str | None

    def declares(self, *, indiana_field: str, michigan_code: str) -> bool:
        on_the_form = self.sale.get(indiana_field, "N") not in ("N", "0")
        in_the_terms = self.sale.get("terms_of_sale", "").startswith(michigan_code)
        return on_the_form or in_the_terms

    def as_comp(self) -> Comp:
        return Comp(
            id=self.id,
            building=building(self.roll),
            price=self.price * self.to_today,
            parcel=self.deed["parcel"],
            date=self.date,
            fields={
                "sale_id": self.deed["document"],
                "deed": self.deed["type"],
                "grantor": self.deed["grantor"],
                "grantee": self.deed["grantee"],
            },
        )


@dataclass(frozen=True)
class Extracts:
    subject: Building
    place: Jurisdiction
    mail: str
    dossiers: list[Dossier]
    tables: Tables

    def as_reading(self) -> Reading:
        """As a packet of the first tiers would show it, with prices in dollars at the valuation date."""
        fields = {"situs county": f"{self.place.county}, {self.place.state}", "mailing address": self.mail}
        return Reading(self.subject, fields, [dossier.as_comp() for dossier in self.dossiers])


@dataclass(frozen=True)
class _ReportedSale:
    """What both states report of a sale, each in its own layout."""

    row: Row
    parcel: str
    written_date: str
    price: float
    addresses: list[str]


def read_extracts(prompt: str) -> Extracts:
    tables = _read_tables(prompt)
    roll = {row["parcel"]: row for row in tables["ROLL"]}
    sales = _indiana_sales(tables) + _michigan_sales(tables)
    subject = subject_block(prompt)
    subject_lot = roll[subject["parcel"]]
    return Extracts(
        subject=building(subject_lot),
        place=Jurisdiction(subject_lot["state"], subject_lot["county"]),
        mail=subject["mailing address"],
        dossiers=[_join(tables, sale, roll[sale.parcel]) for sale in sales],
        tables=tables,
    )


def _read_tables(prompt: str) -> Tables:
    """By the first word of each title."""
    tables = {}
    for block in prompt.split("\n\n"):
        title, *lines = block.split("\n")
        if not lines or "|" not in lines[0]:
            continue
        columns, *rows = [line.split("|") for line in lines]
        name = title.split()[0]
        tables[name] = [dict(zip(columns, cells)) for cells in rows]
    return tables


def _indiana_sales(tables: Tables) -> list[_ReportedSale]:
    parcel_of_form = {row["SDF_ID"]: row["A1_Parcel_Number"] for row in tables.get("SALEPARCEL", [])}
    sales = []
    for form in tables.get("SALEDISC", []):
        contacts = [row for row in tables["SALECONTAC"] if row["SDF_ID"] == form["SDF_ID"]]
        cents = int(form["E1_Sales_Price"])
        sale = _ReportedSale(
            row=form,
            parcel=parcel_of_form[form["SDF_ID"]],
            written_date=form["C7_Conveyance_Date"],
            price=cents / 100,
            addresses=[contact["Address"] for contact in contacts],
        )
        sales.append(sale)
    return sales


def _michigan_sales(tables: Tables) -> list[_ReportedSale]:
    return [
        _ReportedSale(
            row=row,
            parcel=row["parcel"],
            written_date=row["sale_date"],
            price=read_number(row["sale_price"]) or 0,
            addresses=[row["grantor_address"], row["grantee_address"]],
        )
        for row in tables.get("MI_SALES", [])
    ]


def _join(tables: Tables, sale: _ReportedSale, lot: Row) -> Dossier:
    """Deeds are filed by parcel number, and permits and listings by street address."""
    date = read_date(sale.written_date) or datetime.date.min
    day = date.isoformat()
    parcel = bare_parcel(lot["parcel"])
    deeds = [row for row in tables["DEEDS"] if row["parcel"] == parcel]
    deed = next(row for row in deeds if row["dated"] == day)
    rows_of_deed = [row for row in tables["DEEDS"] if row["document"] == deed["document"]]
    listings = [row for row in tables["LISTINGS"] if row["situs"] == lot["situs"] and row["closed"] == day]
    return Dossier(
        id=sale.row["comp"],
        sale=sale.row,
        date=date,
        price=sale.price,
        to_today=_growth_since(date, tables["INDEX"]),
        roll=lot,
        addresses=sale.addresses,
        deed=deed,
        parcels_on_deed=len(rows_of_deed),
        earlier_deeds=[row for row in deeds if row["dated"] < day],
        permits=[row for row in tables["PERMITS"] if row["situs"] == lot["situs"]],
        remarks=listings[0]["remarks"] if listings else None,
    )


def _growth_since(date: datetime.date, index: list[Row]) -> float:
    level_by_month = {row["month"]: float(row["index"]) for row in index}
    latest_month = max(level_by_month)
    return level_by_month[latest_month] / level_by_month[f"{date:%Y-%m}"]
