"""Valid sales that look guilty. Each resembles a trap, and the records say why it is none.

A decoy is one function, which returns the sales that it added, and one line in DECOYS. Like a trap, it reaches only
the tiers whose recipes name it, and never changes once one of them is released. `traps.py` says how to add a tier.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from prbench.parcel.frontier.case import Case
from prbench.parcel.frontier.phrases import CHATTELS, COMPANIES, IMPROVEMENTS, MINOR_IMPROVEMENTS
from prbench.parcel.frontier.records import Sale

# This stays just under the $20,000 from which the assignment counts building work.
MINOR_COST = (14_000, 19_400)


def _work_that_changed_nothing(case: Case) -> list[Sale]:
    """The work was too small to count, or came before the sale, or was never begun."""
    sale = case.add_sale()
    major_work = case.rng.choice(IMPROVEMENTS)
    if case.rng.chance(33):
        cost = case.rng.between(*MINOR_COST)
        minor_work = case.rng.choice(MINOR_IMPROVEMENTS)
        case.add_permit(sale, days_after=(5, 35), cost=cost, work=minor_work)
    elif case.rng.chance(50):
        case.add_permit(sale, days_after=(-260, -90), cost=case.major_cost(sale), work=major_work)
        sale.form.physical_change = True
    else:
        case.add_permit(sale, days_after=(5, 35), cost=case.major_cost(sale), work=major_work, withdrawn=True)
    return [sale]


def _sellers_old_contract(case: Case) -> list[Sale]:
    sale = case.add_sale()
    owner = sale.deed.seller
    third_party = case.person()
    if case.rng.chance(50):
        # The owner's contract to sell to someone else fell through.
        case.add_earlier_deed(sale, "MLC", days_before=(1800, 4000), seller=owner, buyer=third_party)
    else:
        # The owner bought the house on a contract, and paid it off before this sale.
        case.add_earlier_deed(sale, "MLC", days_before=(2600, 4000), seller=third_party, buyer=owner)
        case.add_earlier_deed(sale, "WD", days_before=(500, 1500), seller=third_party, buyer=owner)
    return [sale]


def _shares_that_make_a_whole(case: Case) -> list[Sale]:
    sale = case.add_sale()
    deed = sale.deed
    if case.rng.chance(50):
        co_owner = case.names.person()
        deed.seller = replace(deed.seller, name=f"{deed.seller.name} and {co_owner}")
        deed.legal = f"The undivided 1/2 interest of each of the two grantors in {deed.legal}"
    else:
        houses_on_the_lane = case.rng.between(8, 30)
        deed.legal += f", with an undivided 1/{houses_on_the_lane} interest in the private lane"
    return [sale]


def _twin_houses(case: Case) -> list[Sale]:
    """A builder sells two like houses on one day at one price, but by separate deeds."""
    first = case.add_sale()
    second = case.add_companion_sale(first)
    builder = case.company(COMPANIES)
    first.deed.seller = builder
    second.lot.house = first.lot.house
    second.lot.town = first.lot.town
    second.price = first.price
    second.deed = case.draw_deed(second.lot, first.deed.date, builder, second.deed.buyer, "WD")
    second.deed.taxed = first.price
    return [first, second]


def _furniture_sold_apart(case: Case) -> list[Sale]:
    sale = case.add_sale()
    things = case.rng.choice(CHATTELS)
    value = case.amount(case.percent_of(sale.price, (12, 32)))
    case.add_remark(
        sale,
        f"Buyer paid ${value:,} for {things} on a separate bill of sale, over and above the price.",
        f"Seller offered {things} at ${value:,}, which the buyer turned down.",
    )
    return [sale]


def _same_surname(case: Case) -> list[Sale]:
    sale = case.add_sale()
    surname = sale.deed.seller.name.split()[-1]
    sale.deed.buyer = case.person(surname)
    case.ensure_listed(sale)
    return [sale]


def _listed_lender_resale(case: Case) -> list[Sale]:
    sale = case.add_lender_resale()
    case.add_sheriffs_deed(sale, days_before=(150, 300))
    case.add_remark(sale, "Bank owned, and shown daily.", "Foreclosure, ready to move in.", "Vacant.", "Sold as is.")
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
    sale.terms = "08-ESTATE"
    sale.form.valid_for_trending = False
    case.add_remark(sale, "The heirs were in no hurry.", "Estate sale; the owner's niece showed it to all comers.")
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
