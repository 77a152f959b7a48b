"""Read a frontier packet's extracts, and join them into one file for each comp."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from benchcore.scoring.spelling import read_number
from prbench.parcel.baselines.reading import Building, Comp, Reading, bare_parcel, building, read_date, subject_block
from prbench.parcel.key import Jurisdiction

Row = dict[str, str]


@dataclass(frozen=True)
class Dossier:
    """`sale` is the comp's own row, from either state. `to_today` moves its price to the valuation date."""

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

    def says(self, field: str, terms: str) -> bool:
        """True where Indiana's form or Michigan's code does."""
        return self.sale.get(field, "N") not in ("N", "0") or self.sale.get("terms_of_sale", "").startswith(terms)


@dataclass(frozen=True)
class Extracts:
    subject: Building
    place: Jurisdiction
    mail: str
    dossiers: list[Dossier]

    def as_reading(self) -> Reading:
        """As a packet of the first tiers would show it, with prices in dollars at the valuation date."""
        comps = []
        for each in self.dossiers:
            fields = {
                "sale_id": each.deed["document"],
                "deed": each.deed["type"],
                "grantor": each.deed["grantor"],
                "grantee": each.deed["grantee"],
            }
            comps.append(
                Comp(each.id, building(each.roll), each.price * each.to_today, each.deed["parcel"], each.date, fields)
            )
        subject = {"situs county": f"{self.place.county}, {self.place.state}", "mailing address": self.mail}
        return Reading(self.subject, subject, comps)


def _tables(prompt: str) -> dict[str, list[Row]]:
    tables = {}
    for block in prompt.split("\n\n"):
        title, *lines = block.split("\n")
        if lines and "|" in lines[0]:
            columns = lines[0].split("|")
            tables[title.split()[0]] = [dict(zip(columns, line.split("|"))) for line in lines[1:]]
    return tables


def read_extracts(prompt: str) -> Extracts:
    tables, subject = _tables(prompt), subject_block(prompt)
    roll = {row["parcel"]: row for row in tables["ROLL"]}
    parcel_of_form = {row["SDF_ID"]: row["A1_Parcel_Number"] for row in tables.get("SALEPARCEL", [])}
    dossiers = []
    for form in tables.get("SALEDISC", []):
        addresses = [row["Address"] for row in tables["SALECONTAC"] if row["SDF_ID"] == form["SDF_ID"]]
        lot, price = roll[parcel_of_form[form["SDF_ID"]]], int(form["E1_Sales_Price"]) / 100
        dossiers.append(_join(tables, form, lot, form["C7_Conveyance_Date"], price, addresses))
    for row in tables.get("MI_SALES", []):
        addresses, price = [row["grantor_address"], row["grantee_address"]], read_number(row["sale_price"]) or 0
        dossiers.append(_join(tables, row, roll[row["parcel"]], row["sale_date"], price, addresses))
    own = roll[subject["parcel"]]
    return Extracts(building(own), Jurisdiction(own["state"], own["county"]), subject["mailing address"], dossiers)


def _join(
    tables: dict[str, list[Row]], sale: Row, lot: Row, written_date: str, price: float, addresses: list[str]
) -> Dossier:
    date = read_date(written_date) or datetime.date.min
    day, parcel = str(date), bare_parcel(lot["parcel"])
    deeds = [row for row in tables["DEEDS"] if row["parcel"] == parcel]
    deed = next(row for row in deeds if row["dated"] == day)
    index = {row["month"]: float(row["index"]) for row in tables["INDEX"]}
    listings = [row for row in tables["LISTINGS"] if (row["situs"], row["closed"]) == (lot["situs"], day)]
    return Dossier(
        id=sale["comp"],
        sale=sale,
        date=date,
        price=price,
        to_today=index[max(index)] / index[day[:7]],
        roll=lot,
        addresses=addresses,
        deed=deed,
        parcels_on_deed=sum(row["document"] == deed["document"] for row in tables["DEEDS"]),
        earlier_deeds=[row for row in deeds if row["dated"] < day],
        permits=[row for row in tables["PERMITS"] if row["situs"] == lot["situs"]],
        remarks=listings[0]["remarks"] if listings else None,
    )
