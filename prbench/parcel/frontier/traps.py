"""The frontier traps. Each adds faulty sales to a case, with their evidence in one of several records."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from typing import Callable

from prbench.parcel.frontier.case import BY_EXHIBIT, Case, Party, Sale

LENDERS = ("Savings Bank", "Federal Credit Union", "Mortgage Corp")
COMPANIES = ("Holdings LLC", "Properties LLC", "Homes Inc")
IMPROVEMENTS = ("second-storey addition", "gut remodel to the studs", "rebuild after fire", "rear addition, two rooms")
LOSSES = ("demolish fire-damaged wing", "remove collapsed second storey", "tear down rear half of house")
CHATTELS = (
    "the furniture",
    "the pontoon boat and trailer",
    "the tractor and shop tools",
    "the furnishings and two boats",
)
# How often the clerk's own form or code shows the fault. Otherwise it says that the sale is valid.
CODED_PERCENT = 25


@dataclass(frozen=True)
class Trap:
    """`plant` is told whether the packet's faults lean high. `leans` is the way that this one can."""

    plant: Callable[[Case, bool], list[Sale]]
    leans: tuple[str, ...]
    rule: str


def _coded(case: Case, sale: Sale, terms: str, **answers: object) -> bool:
    if not case.rng.chance(CODED_PERCENT):
        return False
    sale.terms = terms
    sale.answers.update(answers)
    return True


def major_cost(case: Case, sale: Sale) -> int:
    return max(21_000, sale.price * case.rng.between(15, 35) // 100)


def _changed_since_sale(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale()
    case.add_permit(sale, (5, 35), major_cost(case, sale), case.rng.choice(LOSSES if high else IMPROVEMENTS))
    case.scale_price(sale, *((130, 160) if high else (55, 76)))
    return [sale]


def _land_contract_payoff(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale()
    sale.market_days, signed = 0, sale.deed.date - datetime.timedelta(case.rng.between(1800, 4000))
    case.scale_price(sale, 55, 76)
    if not _coded(case, sale, "16-LC PAYOFF", B5_Land_Contract="Y", B5_Land_Contract_Date=signed):
        case.earlier_deed(sale, (1800, 4000), sale.deed.seller, sale.deed.buyer, "MLC")
        if case.rng.chance(50):
            case.earlier_deed(sale, (4100, 7000), case.party(), sale.deed.seller, "WD")
    return [sale]


def _partial_interest(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale()
    share, percent = case.rng.choice((("1/2", 50), ("one-half", 50), ("2/3", 67), ("three-fifths", 60)))
    case.scale_price(sale, percent, percent)
    if not _coded(case, sale, "26-PARTIAL INTEREST", B6_Partial_Interest="Y"):
        if case.rng.chance(60):
            sale.deed.legal = f"An undivided {share} interest in {sale.deed.legal}"
        else:
            case.remark(
                sale, f"Only the seller's {share} share is offered.", f"A {share} stake; the co-owner keeps the rest."
            )
    return [sale]


def _hidden_package(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale()
    case.scale_price(sale, 165, 205)
    _coded(case, sale, "20-MULTI PARCEL SALE REF", C6_Multiple_Forms="Y")
    sale.deed.legal = BY_EXHIBIT
    if case.rng.chance(35):  # The other house is no comp, and shows only in the deeds and the roll.
        sale.deed.lots.append(case.add_lot(sale.lot.county))
        return [sale]
    other = case.add_sale(sale.lot.county.state)
    case.permits = [permit for permit in case.permits if permit.lot is not other.lot]
    other.deed, other.price, other.terms, other.answers = sale.deed, sale.price, sale.terms, dict(sale.answers)
    other.form_id = f"{sale.form_id[:9]}{other.form_id[9:]}"
    sale.deed.lots.append(other.lot)
    return [sale, other]


def _personal_property(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale()
    sale.right_price = sale.price
    case.scale_price(sale, 112, 132)
    value, things = sale.price - sale.right_price, case.rng.choice(CHATTELS)
    if sale.in_indiana and case.rng.chance(50):
        sale.answers["E2_PersProp"] = 100 * value
    else:
        case.remark(
            sale,
            f"The price took in {things}, valued at ${value:,}.",
            f"Buyer got {things} in the deal; the contract puts ${value:,} of the price on that.",
        )
    return [sale]


def _related_parties(case: Case, high: bool) -> list[Sale]:
    sale, fair = case.add_sale(), case.sales[-1].price
    case.scale_price(sale, 58, 80)
    if _coded(case, sale, "09-FAMILY", E4_Relationship_Discount=100 * (fair - sale.price)):
        sale.market_days = 0
    elif case.rng.chance(55):
        name = case.company(*COMPANIES).name if case.rng.chance(50) else sale.deed.buyer.name
        sale.deed.buyer, sale.market_days = Party(name, sale.deed.seller.address), 0
    else:
        relative = case.rng.choice(("niece", "son-in-law", "stepdaughter", "grandson"))
        case.remark(
            sale,
            f"In the end it went to the owner's {relative}.",
            f"The seller's {relative} made the offer that closed.",
        )
    return [sale]


def _foreclosure_chain(case: Case, high: bool) -> list[Sale]:
    resale, lender = case.add_sale(days_back=(100, 400)), case.company(*LENDERS)
    resale.deed.seller, resale.deed.kind, resale.market_days = lender, "CD", 0
    case.scale_price(resale, 58, 78)
    _coded(case, resale, "12-FROM LENDING INSTITUTION NOT EXPOSED", P2_16_Valid_Trending="N")
    deed = case.earlier_deed(resale, (45, 125), case.party(f"Sheriff of {resale.lot.county.name} County"), lender, "SD")
    if case.rng.chance(40):
        return [resale]
    case.other_deeds.remove(deed)
    form_id = f"{resale.form_id[:4]}{deed.date.year}-{int(deed.number[5:]):07d}"
    auction = Sale(resale.lot, deed, resale.price * case.rng.between(8000, 9800) // 10_000, form_id, 0, [])
    _coded(case, auction, "10-FORECLOSURE", C1_Sheriff_Sale="Y")
    case.sales.append(auction)
    return [auction, resale]


def _assessed_as_price(case: Case, high: bool) -> list[Sale]:
    sale = case.add_sale("MI")
    case.set_price(sale, sale.price, 500)
    sale.right_price, sale.price = sale.price, case.rng.choice((sale.lot.assessed, sale.lot.taxable))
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
