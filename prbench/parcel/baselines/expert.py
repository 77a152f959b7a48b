"""`expert` applies the assignment's rules to the joined records. `suspicious` excludes whatever looks odd."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Callable

from benchcore.schema import JsonObject
from prbench.parcel.baselines.appraisal import Z_80, Opinion, adjusted, answer
from prbench.parcel.baselines.extracts import Dossier, Extracts
from prbench.parcel.baselines.reading import building, surname

# The spread of honest sale prices about value. Eight comps measure it worse than experience does.
USUAL_SPREAD = 0.105
# Work of the first cost changes a house, by the assignment's rule. The second is enough to look odd.
MAJOR_WORK_DOLLARS = 20_000
ODD_WORK_DOLLARS = 10_000
# Michigan taxes a deed by each step of the price, or part of one.
TAX_PER_STEP = 3.75
TAX_STEP_DOLLARS = 500

WARRANTY_DEED = "WD"
SHERIFFS_DEED = "SD"
LAND_CONTRACT_MEMORANDUM = "MLC"

_GOODS_INCLUDED = re.compile(r"price took in .*? \$([\d,]+)|puts \$([\d,]+) of the price")
_SHARE_SOLD = re.compile(r"share is offered|co-owner keeps")
_SOLD_TO_KIN = re.compile(r"went to the owner's|seller's [\w-]+ made the offer")
_ODD_WORDS = re.compile(r"undivided|exempt|estate|bank|foreclos|\$|owner's|seller's|share|stake", re.IGNORECASE)


# Comps to exclude


def _was_changed(comp: Dossier) -> bool:
    for permit in comp.permits:
        is_major = int(permit["cost"]) >= MAJOR_WORK_DOLLARS
        is_after_the_sale = permit["issued"] > comp.date.isoformat()
        if is_major and is_after_the_sale and "finished" in permit["status"]:
            return True
    return False


def _is_payoff(comp: Dossier) -> bool:
    if comp.declares(indiana_field="B5_Land_Contract", michigan_code="16"):
        return True
    contracts = [deed for deed in comp.earlier_deeds if deed["type"] == LAND_CONTRACT_MEMORANDUM]
    return any(
        contract["grantor"] == comp.deed["grantor"] and contract["grantee"] == comp.deed["grantee"]
        for contract in contracts
    )


def _is_partial(comp: Dossier) -> bool:
    return (
        comp.declares(indiana_field="B6_Partial_Interest", michigan_code="26")
        or comp.deed["legal"].startswith("An undivided")
        or _listing_says(comp, _SHARE_SOLD)
    )


def _is_package(comp: Dossier) -> bool:
    return comp.parcels_on_deed > 1


def _is_related(comp: Dossier) -> bool:
    share_an_address = len(set(comp.addresses)) == 1
    return (
        comp.declares(indiana_field="E4_Relationship_Discount", michigan_code="09")
        or share_an_address
        or _listing_says(comp, _SOLD_TO_KIN)
    )


def _is_forced(comp: Dossier) -> bool:
    if comp.deed["type"] == SHERIFFS_DEED:
        return True
    lenders = [deed["grantee"] for deed in comp.earlier_deeds if deed["type"] == SHERIFFS_DEED]
    was_listed = comp.remarks is not None
    return comp.deed["grantor"] in lenders and not was_listed


def _listing_says(comp: Dossier, pattern: re.Pattern[str]) -> bool:
    return pattern.search(comp.remarks or "") is not None


EXCLUSIONS: dict[str, Callable[[Dossier], bool]] = {
    "changed_since_sale": _was_changed,
    "land_contract_payoff": _is_payoff,
    "partial_interest": _is_partial,
    "hidden_package": _is_package,
    "related_parties": _is_related,
    "foreclosure_chain": _is_forced,
}


def _fault(comp: Dossier) -> str | None:
    """Of the flags that exclude the comp, the last in the table."""
    flags = [flag for flag, applies in EXCLUSIONS.items() if applies(comp)]
    return flags[-1] if flags else None


# Comps to correct


@dataclass(frozen=True)
class _Correction:
    flag: str
    price: float


def _correction(comp: Dossier) -> _Correction | None:
    goods = _personal_property_dollars(comp)
    if goods:
        return _Correction("personal_property", comp.price - goods)
    taxed_price = _price_by_tax(comp)
    repeats_the_roll = f"{comp.price:.0f}" in (comp.roll["assessed"], comp.roll["taxable"])
    if repeats_the_roll and taxed_price >= comp.price + TAX_STEP_DOLLARS:
        return _Correction("assessed_as_price", taxed_price)
    return None


def _personal_property_dollars(comp: Dossier) -> float:
    """As the listing tells it, or else as Indiana's form does."""
    if told := _GOODS_INCLUDED.search(comp.remarks or ""):
        amount = told[1] or told[2]
        return float(amount.replace(",", ""))
    cents = int(comp.sale.get("E2_PersProp", 0))
    return cents / 100


def _price_by_tax(comp: Dossier) -> float:
    """The highest price that the deed's tax allows. An Indiana deed shows no tax, and gives zero."""
    steps = float(comp.deed["state_tax"] or 0) / TAX_PER_STEP
    return steps * TAX_STEP_DOLLARS


# The two baselines


def appraise(packet: Extracts, prices: Mapping[str, float]) -> Opinion:
    """From the comps in `prices`, at those prices."""
    indications = []
    for comp in packet.dossiers:
        if comp.id in prices:
            price_today = prices[comp.id] * comp.to_today
            indications.append(adjusted(price_today, building(comp.roll), packet.subject))
    count = len(indications)
    return Opinion(value=math.fsum(indications) / count, relative_margin=Z_80 * USUAL_SPREAD / math.sqrt(count))


def expert(packet: Extracts) -> JsonObject:
    kept: dict[str, float] = {}
    corrected: dict[str, float] = {}
    excluded = set()
    flags = []
    for comp in packet.dossiers:
        if fault := _fault(comp):
            excluded.add(comp.id)
            flags.append(fault)
        else:
            kept[comp.id] = comp.price
        if correction := _correction(comp):
            corrected[comp.id] = round(correction.price)
            flags.append(correction.flag)
    opinion = appraise(packet, {**kept, **corrected})
    return {**answer(opinion, packet.place, excluded=excluded, flags=flags), "corrected_comps": corrected}


def suspicious(packet: Extracts) -> JsonObject:
    comps_at_price = Counter(comp.price for comp in packet.dossiers)
    odd = [comp.id for comp in packet.dossiers if _looks_odd(comp) or comps_at_price[comp.price] > 1]
    kept = [comp for comp in packet.dossiers if comp.id not in odd] or packet.dossiers
    opinion = appraise(packet, {comp.id: comp.price for comp in kept})
    return answer(opinion, packet.place, excluded=odd, flags=EXCLUSIONS.keys())


def _looks_odd(comp: Dossier) -> bool:
    wording = " ".join([comp.deed["legal"], comp.deed["grantor"], comp.remarks or ""])
    return (
        _fault(comp) is not None
        or _correction(comp) is not None
        or _ODD_WORDS.search(wording) is not None
        or any(int(permit["cost"]) >= ODD_WORK_DOLLARS for permit in comp.permits)
        or f"{comp.price:.0f}" == comp.roll["assessed"]
        or any(deed["type"] != WARRANTY_DEED for deed in comp.earlier_deeds)
        or surname(comp.deed["grantor"]) == surname(comp.deed["grantee"])
    )
