"""Valid sales that look guilty. Each resembles a trap, and the records say why it is none."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from prbench.parcel.frontier.case import Case, Sale
from prbench.parcel.frontier.traps import CHATTELS, COMPANIES, IMPROVEMENTS, LENDERS, major_cost


def _work_that_changed_nothing(case: Case) -> list[Sale]:
    sale, work = case.add_sale(), case.rng.choice(IMPROVEMENTS)
    if case.rng.chance(33):
        case.add_permit(
            sale, (5, 35), case.rng.between(14_000, 19_400), case.rng.choice(("remodel kitchen", "add deck"))
        )
    elif case.rng.chance(50):
        case.add_permit(sale, (-260, -90), major_cost(case, sale), work)
        sale.answers["D1_Physical_Change"] = "Y"
    else:
        case.add_permit(sale, (5, 35), major_cost(case, sale), work, "withdrawn; no work begun")
    return [sale]


def _sellers_old_contract(case: Case) -> list[Sale]:
    sale, third_party = case.add_sale(), case.party()
    if case.rng.chance(50):  # The seller's contract with someone else fell through.
        case.earlier_deed(sale, (1800, 4000), sale.deed.seller, third_party, "MLC")
    else:
        case.earlier_deed(sale, (2600, 4000), third_party, sale.deed.seller, "MLC")
        case.earlier_deed(sale, (500, 1500), third_party, sale.deed.seller, "WD")
    return [sale]


def _shares_that_make_a_whole(case: Case) -> list[Sale]:
    sale = case.add_sale()
    if case.rng.chance(50):
        sale.deed.seller = replace(sale.deed.seller, name=f"{sale.deed.seller.name} and {case.names.person()}")
        sale.deed.legal = f"The undivided 1/2 interest of each of the two grantors in {sale.deed.legal}"
    else:
        sale.deed.legal += f", with an undivided 1/{case.rng.between(8, 30)} interest in the private lane"
    return [sale]


def _twin_houses(case: Case) -> list[Sale]:
    first = case.add_sale()
    second = case.add_sale(first.lot.county.state)
    case.permits = [permit for permit in case.permits if permit.lot is not second.lot]
    first.deed.seller = case.company(*COMPANIES)
    second.lot.house, second.lot.town, second.price = first.lot.house, first.lot.town, first.price
    second.deed = replace(
        case.deed(second.lot, first.deed.date, first.deed.seller, second.deed.buyer), taxed=first.price
    )
    second.form_id = f"{first.form_id[:9]}{second.form_id[9:]}"
    return [first, second]


def _furniture_sold_apart(case: Case) -> list[Sale]:
    sale = case.add_sale()
    things, value = case.rng.choice(CHATTELS), case.amount(sale.price * case.rng.between(12, 32) // 100)
    case.remark(
        sale,
        f"Buyer paid ${value:,} for {things} on a separate bill of sale, over and above the price.",
        f"Seller offered {things} at ${value:,}, which the buyer turned down.",
    )
    return [sale]


def _same_surname(case: Case) -> list[Sale]:
    sale = case.add_sale()
    sale.deed.buyer = case.party(surname=sale.deed.seller.name.rpartition(" ")[2])
    sale.market_days = sale.market_days or case.rng.between(6, 120)
    return [sale]


def _listed_lender_resale(case: Case) -> list[Sale]:
    sale, lender = case.add_sale(days_back=(100, 400)), case.company(*LENDERS)
    sale.deed.seller, sale.deed.kind = lender, "CD"
    case.earlier_deed(sale, (150, 300), case.party(f"Sheriff of {sale.lot.county.name} County"), lender, "SD")
    case.remark(sale, "Bank owned, and shown daily.", "Foreclosure, ready to move in.", "Vacant.", "Sold as is.")
    sale.terms = case.rng.choice((sale.terms, "11-FROM LENDING INSTITUTION EXPOSED"))
    return [sale]


def _exempt_from_stamps(case: Case) -> list[Sale]:
    sale = case.add_sale("MI")
    sale.deed.taxed = 0
    sale.deed.legal += "; exempt from state transfer tax under MCL 207.526"
    return [sale]


def _assessed_at_its_price(case: Case) -> list[Sale]:
    sale = case.add_sale("IN")
    sale.lot.assessed = sale.price
    return [sale]


def _listed_estate_sale(case: Case) -> list[Sale]:
    sale = case.add_sale()
    sale.deed.seller = replace(sale.deed.seller, name=f"Estate of {sale.deed.seller.name}")
    sale.terms, sale.answers["P2_16_Valid_Trending"] = "08-ESTATE", "N"
    case.remark(sale, "The heirs were in no hurry.", "Estate sale; the owner's niece showed it to all comers.")
    return [sale]


DECOYS: dict[str, Callable[[Case], list[Sale]]] = {
    "work_that_changed_nothing": _work_that_changed_nothing,
    "sellers_old_contract": _sellers_old_contract,
    "shares_that_make_a_whole": _shares_that_make_a_whole,
    "twin_houses": _twin_houses,
    "furniture_sold_apart": _furniture_sold_apart,
    "same_surname": _same_surname,
    "listed_lender_resale": _listed_lender_resale,
    "exempt_from_stamps": _exempt_from_stamps,
    "assessed_at_its_price": _assessed_at_its_price,
    "listed_estate_sale": _listed_estate_sale,
}
