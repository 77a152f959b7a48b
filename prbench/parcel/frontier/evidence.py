"""Which rows of a frontier packet's other extracts give away each faulty comp, for the site to mark.

A comp whose own form or code declares its fault may have none.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Callable

from prbench.parcel.baselines.extracts import Dossier, Row, Tables, read_extracts
from prbench.parcel.frontier.case import LEAST_MAJOR_COST
from prbench.parcel.frontier.phrases import RELATIVES


def _listing_that_says(comp: Dossier, tables: Tables, *words: str) -> list[Row]:
    listings = [row for row in tables["LISTINGS"] if row["situs"] == comp.roll["situs"]]
    return [row for row in listings if any(word in row["remarks"] for word in words)]


def _major_permits(comp: Dossier, tables: Tables) -> list[Row]:
    return [row for row in comp.permits if int(row["cost"]) >= LEAST_MAJOR_COST]


def _land_contract(comp: Dossier, tables: Tables) -> list[Row]:
    return [row for row in comp.earlier_deeds if row["type"] == "MLC"]


def _share(comp: Dossier, tables: Tables) -> list[Row]:
    deeds = [comp.deed] if "undivided" in comp.deed["legal"] else []
    return deeds + _listing_that_says(comp, tables, " share is offered", " stake;")


def _shared_deed(comp: Dossier, tables: Tables) -> list[Row]:
    return [row for row in tables["DEEDS"] if row["document"] == comp.deed["document"]]


def _chattels(comp: Dossier, tables: Tables) -> list[Row]:
    return _listing_that_says(comp, tables, "$")


def _kinship(comp: Dossier, tables: Tables) -> list[Row]:
    contacts = [row for row in tables.get("SALECONTAC", []) if row["SDF_ID"] == comp.sale.get("SDF_ID")]
    share_an_address = len(set(comp.addresses)) == 1
    return (contacts if share_an_address else []) + _listing_that_says(comp, tables, *RELATIVES)


def _sheriffs_deed(comp: Dossier, tables: Tables) -> list[Row]:
    return [row for row in (*comp.earlier_deeds, comp.deed) if row["type"] == "SD"]


def _roll_and_tax(comp: Dossier, tables: Tables) -> list[Row]:
    return [comp.roll, comp.deed]


CLUES: dict[str, Callable[[Dossier, Tables], list[Row]]] = {
    "changed_since_sale": _major_permits,
    "land_contract_payoff": _land_contract,
    "partial_interest": _share,
    "hidden_package": _shared_deed,
    "personal_property": _chattels,
    "related_parties": _kinship,
    "foreclosure_chain": _sheriffs_deed,
    "assessed_as_price": _roll_and_tax,
}


def evidence(prompt: str, trap_by_comp: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each line of evidence, with the comp that it is about."""
    if CLUES.keys().isdisjoint(trap_by_comp.values()):
        return
    extracts = read_extracts(prompt)
    for comp in extracts.dossiers:
        if clue := CLUES.get(trap_by_comp.get(comp.id, "")):
            for row in clue(comp, extracts.tables):
                yield "|".join(row.values()), comp.id
