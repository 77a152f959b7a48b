"""The frontier traps. Each is one function that adds faulty sales to a case, and one line in TRAPS.

A tier draws and lists only the traps that its recipe names, so a new line here changes no released tier. A trap that
a released recipe names never changes, and neither does its rule, which prompts quote. To put a new trap to use:

1. Write its function, which leaves the evidence in one of the records, and add it to TRAPS. A line in CLUES
   of `evidence.py` has the site mark that record.
2. Add a Recipe that names it to `recipes.py`, for example with `traps=(*FRONTIER.traps, "new_trap")`.
3. Enter the new tier in TIERS and `baseline_names` of `parcel/scoring/scorer.py`, in GENERATORS and SPLITS of
   `parcel/benchmark.py`, and in `parcel/baselines/roster.py`.
4. Raise the release number as docs/architecture.md says, since the site's page of terms lists every trap.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable, Literal

from prbench.parcel.frontier.case import Case
from prbench.parcel.frontier.phrases import (
    BY_EXHIBIT,
    CHATTELS,
    COMPANIES,
    IMPROVEMENTS,
    LOSSES,
    PERCENT_OF_SHARE,
    RELATIVES,
)
from prbench.parcel.frontier.records import TAX_STEP, Party, Sale
from prbench.parcel.market import BASIS_POINTS

# The way in which a faulty price differs from the value of the house.
Lean = Literal["low", "high"]

# How often the clerk's own form or code shows the fault. Otherwise it says that the sale is valid.
CODED_PERCENT = 25
DAYS_OF_LAND_CONTRACT = (1800, 4000)


@dataclass(frozen=True)
class Trap:
    """`plant` is told which of the trap's `leans` to take, and returns the faulty sales that it added."""

    plant: Callable[[Case, Lean], list[Sale]]
    leans: tuple[Lean, ...]
    rule: str


def _clerk_notices(case: Case) -> bool:
    return case.rng.chance(CODED_PERCENT)


def _changed_since_sale(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    cost = case.major_cost(sale)
    if lean == "high":
        work = case.rng.choice(LOSSES)
        percent = (130, 160)
    else:
        work = case.rng.choice(IMPROVEMENTS)
        percent = (55, 76)
    case.add_permit(sale, days_after=(5, 35), cost=cost, work=work)
    case.scale_price(sale, percent)
    return [sale]


def _land_contract_payoff(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    sale.market_days = 0
    signed = sale.deed.date - case.days(DAYS_OF_LAND_CONTRACT)
    case.scale_price(sale, percent=(55, 76))
    if _clerk_notices(case):
        sale.terms = "16-LC PAYOFF"
        sale.form.land_contract_date = signed
    else:
        seller = sale.deed.seller
        case.add_earlier_deed(sale, "MLC", days_before=DAYS_OF_LAND_CONTRACT, seller=seller, buyer=sale.deed.buyer)
        if case.rng.chance(50):
            case.add_earlier_deed(sale, "WD", days_before=(4100, 7000), seller=case.person(), buyer=seller)
    return [sale]


def _partial_interest(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    share, percent = case.rng.choice(list(PERCENT_OF_SHARE.items()))
    case.scale_price(sale, percent=(percent, percent))
    if _clerk_notices(case):
        sale.terms = "26-PARTIAL INTEREST"
        sale.form.partial_interest = True
    elif case.rng.chance(60):
        sale.deed.legal = f"An undivided {share} interest in {sale.deed.legal}"
    else:
        case.add_remark(
            sale,
            f"Only the seller's {share} share is offered.",
            f"A {share} stake; the co-owner keeps the rest.",
        )
    return [sale]


def _hidden_package(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    case.scale_price(sale, percent=(165, 205))
    sale.deed.legal = BY_EXHIBIT
    if _clerk_notices(case):
        sale.terms = "20-MULTI PARCEL SALE REF"
        sale.form.multiple_forms = True
    if case.rng.chance(35):
        # The other house is no comp, and shows only in the deeds and the roll.
        sale.deed.lots.append(case.add_lot(sale.lot.county))
        return [sale]

    other = case.add_companion_sale(sale)
    other.deed = sale.deed
    other.price = sale.price
    other.terms = sale.terms
    other.form = replace(sale.form)
    sale.deed.lots.append(other.lot)
    return [sale, other]


def _personal_property(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    sale.right_price = sale.price
    case.scale_price(sale, percent=(112, 132))
    value = sale.price - sale.right_price
    things = case.rng.choice(CHATTELS)
    if sale.in_indiana and case.rng.chance(50):
        sale.form.personal_property = value
    else:
        case.add_remark(
            sale,
            f"The price took in {things}, valued at ${value:,}.",
            f"Buyer got {things} in the deal; the contract puts ${value:,} of the price on that.",
        )
    return [sale]


def _related_parties(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale()
    fair_price = sale.price
    case.scale_price(sale, percent=(58, 80))
    if _clerk_notices(case):
        sale.terms = "09-FAMILY"
        sale.form.relationship_discount = fair_price - sale.price
        sale.market_days = 0
    elif case.rng.chance(55):
        buyer = case.company(COMPANIES) if case.rng.chance(50) else sale.deed.buyer
        sale.deed.buyer = Party(buyer.name, address=sale.deed.seller.address)
        sale.market_days = 0
    else:
        relative = case.rng.choice(RELATIVES)
        case.add_remark(
            sale,
            f"In the end it went to the owner's {relative}.",
            f"The seller's {relative} made the offer that closed.",
        )
    return [sale]


def _foreclosure_chain(case: Case, lean: Lean) -> list[Sale]:
    resale = case.add_lender_resale()
    resale.market_days = 0
    case.scale_price(resale, percent=(58, 78))
    if _clerk_notices(case):
        resale.terms = "12-FROM LENDING INSTITUTION NOT EXPOSED"
        resale.form.valid_for_trending = False
    sheriffs_deed = case.add_sheriffs_deed(resale, days_before=(45, 125))
    if case.rng.chance(40):
        return [resale]

    # The sheriff's auction is a comp as well.
    case.other_deeds.remove(sheriffs_deed)
    winning_bid = resale.price * case.rng.between(8000, 9800) // BASIS_POINTS
    auction = Sale(resale.lot, sheriffs_deed, winning_bid, form_serial=sheriffs_deed.serial)
    if _clerk_notices(case):
        auction.terms = "10-FORECLOSURE"
        auction.form.sheriff_sale = True
    case.sales.append(auction)
    return [auction, resale]


def _assessed_as_price(case: Case, lean: Lean) -> list[Sale]:
    sale = case.add_sale("MI")
    # A whole number of tax steps is the highest price that its tax allows, so the tax gives it exactly.
    case.set_price(sale, sale.price, step=TAX_STEP)
    sale.right_price = sale.price
    sale.price = case.rng.choice((sale.lot.assessed, sale.lot.taxable))
    return [sale]


TRAPS = {
    "changed_since_sale": Trap(
        _changed_since_sale,
        ("low", "high"),
        "Exclude a sale if building or demolition work costing $20,000 or more was carried out after it, since the "
        "roll describes the house as it is today.",
    ),
    "land_contract_payoff": Trap(
        _land_contract_payoff,
        ("low",),
        "Exclude a deed that completes a land contract which its two parties made years before.",
    ),
    "partial_interest": Trap(
        _partial_interest, ("low",), "Exclude a sale that conveys less than the whole of the house."
    ),
    "hidden_package": Trap(
        _hidden_package, ("high",), "Exclude every row of a sale in which one price bought several parcels."
    ),
    "personal_property": Trap(
        _personal_property,
        ("high",),
        "Where the price includes personal property of a stated value, correct it: subtract that value.",
    ),
    "related_parties": Trap(
        _related_parties,
        ("low",),
        "Exclude a sale between relatives or affiliates, as shown by a shared mailing address, a relationship "
        "discount, a code or a remark. A shared surname alone shows nothing.",
    ),
    "foreclosure_chain": Trap(
        _foreclosure_chain,
        ("low",),
        "Exclude a sheriff's sale, and a lender's resale unless it was listed on the open market.",
    ),
    "assessed_as_price": Trap(
        _assessed_as_price,
        ("low",),
        "Where the price repeats the assessed or taxable value and the transfer tax implies another price, correct "
        "it to the highest price that the tax allows.",
    ),
}
