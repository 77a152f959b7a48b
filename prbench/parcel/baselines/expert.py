"""`expert` applies the assignment's rules to the joined records. `suspicious` excludes whatever looks odd."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Callable

from benchcore.schema import JsonObject
from prbench.parcel.baselines.appraisal import Z_80, Opinion, adjusted, answer
from prbench.parcel.baselines.extracts import Dossier, Extracts
from prbench.parcel.baselines.reading import building

# The spread of honest sale prices about value. Eight comps measure it worse than experience does.
USUAL_SPREAD = 0.105
_INCLUDED = re.compile(r"price took in .*? \$([\d,]+)|puts \$([\d,]+) of the price")
_SOLD_TO_KIN = re.compile(r"went to the owner's|seller's [\w-]+ made the offer")
_ODD_WORDS = re.compile(r"undivided|exempt|estate|bank|foreclos|\$|owner's|seller's|share|stake", re.IGNORECASE)


def _was_changed(comp: Dossier) -> bool:
    return any(
        int(p["cost"]) >= 20_000 and p["issued"] > str(comp.date) and "finished" in p["status"] for p in comp.permits
    )


def _is_payoff(comp: Dossier) -> bool:
    parties = ("MLC", comp.deed["grantor"], comp.deed["grantee"])
    return comp.says("B5_Land_Contract", "16") or any(
        (d["type"], d["grantor"], d["grantee"]) == parties for d in comp.earlier_deeds
    )


def _is_partial(comp: Dossier) -> bool:
    told = re.search(r"share is offered|co-owner keeps", comp.remarks or "")
    return comp.says("B6_Partial_Interest", "26") or comp.deed["legal"].startswith("An undivided") or bool(told)


def _is_related(comp: Dossier) -> bool:
    told = _SOLD_TO_KIN.search(comp.remarks or "")
    return comp.says("E4_Relationship_Discount", "09") or len(set(comp.addresses)) == 1 or bool(told)


def _is_forced(comp: Dossier) -> bool:
    from_lender = any(deed["type"] == "SD" and deed["grantee"] == comp.deed["grantor"] for deed in comp.earlier_deeds)
    return comp.deed["type"] == "SD" or (from_lender and comp.remarks is None)


EXCLUSIONS: dict[str, Callable[[Dossier], bool]] = {
    "changed_since_sale": _was_changed,
    "land_contract_payoff": _is_payoff,
    "partial_interest": _is_partial,
    "hidden_package": lambda comp: comp.parcels_on_deed > 1,
    "related_parties": _is_related,
    "foreclosure_chain": _is_forced,
}


def _correction(comp: Dossier) -> tuple[str, float] | None:
    told = _INCLUDED.search(comp.remarks or "")
    included = float((told[1] or told[2]).replace(",", "")) if told else int(comp.sale.get("E2_PersProp", 0)) / 100
    if included:
        return "personal_property", comp.price - included
    taxed = float(comp.deed["state_tax"] or 0) / 3.75 * 500
    if f"{comp.price:.0f}" in (comp.roll["assessed"], comp.roll["taxable"]) and taxed >= comp.price + 500:
        return "assessed_as_price", taxed
    return None


def appraise(packet: Extracts, prices: Mapping[str, float]) -> Opinion:
    """From the comps in `prices`, at those prices."""
    comps = [comp for comp in packet.dossiers if comp.id in prices]
    values = [adjusted(prices[comp.id] * comp.to_today, building(comp.roll), packet.subject) for comp in comps]
    return Opinion(math.fsum(values) / len(values), Z_80 * USUAL_SPREAD / math.sqrt(len(values)))


def expert(packet: Extracts) -> JsonObject:
    faults = {comp.id: name for comp in packet.dossiers for name, applies in EXCLUSIONS.items() if applies(comp)}
    corrections = {comp.id: found for comp in packet.dossiers if (found := _correction(comp))}
    corrected = {comp: round(price) for comp, (_, price) in corrections.items()}
    opinion = appraise(
        packet, {**{comp.id: comp.price for comp in packet.dossiers if comp.id not in faults}, **corrected}
    )
    flags = [*faults.values(), *(flag for flag, _ in corrections.values())]
    return {**answer(opinion, packet.place, faults, flags), "corrected_comps": corrected}


def suspicious(packet: Extracts) -> JsonObject:
    prices = Counter(comp.price for comp in packet.dossiers)

    def looks_odd(comp: Dossier) -> bool:
        surnames = {comp.deed[party].rpartition(" ")[2] for party in ("grantor", "grantee")}
        return bool(
            any(applies(comp) for applies in EXCLUSIONS.values())
            or _correction(comp)
            or _ODD_WORDS.search(f"{comp.deed['legal']} {comp.deed['grantor']} {comp.remarks}")
            or any(int(permit["cost"]) >= 10_000 for permit in comp.permits)
            or f"{comp.price:.0f}" == comp.roll["assessed"]
            or any(deed["type"] != "WD" for deed in comp.earlier_deeds)
            or len(surnames) == 1
            or prices[comp.price] > 1
        )

    odd = [comp.id for comp in packet.dossiers if looks_odd(comp)]
    kept = [comp for comp in packet.dossiers if comp.id not in odd] or packet.dossiers
    return answer(appraise(packet, {comp.id: comp.price for comp in kept}), packet.place, odd, EXCLUSIONS)
