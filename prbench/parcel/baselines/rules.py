"""`rules`: decode, de-duplicate, screen, adjust. It shows that every label follows from the prompt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from benchcore.schema import JsonObject
from benchcore.scoring.spelling import squash
from prbench.parcel.baselines.appraisal import adjusted, answer, reconcile
from prbench.parcel.baselines.reading import Comp, Reading, surname
from prbench.parcel.places import county_of_parcel
from prbench.parcel.real import INVALID_SALE

# A comp that indicates more than this multiple of the median is taken for a slip of the keyboard.
KEYING_ERROR_RATIO = 4
# An assessor doubts a real sale at more than this multiple of the median, or at less than its inverse.
BEYOND_BELIEF_RATIO = 2


@dataclass(frozen=True)
class Setting:
    """What a tier's assignment implies.

    `one_state` rules out the comps of another state. `one_price` is for a truth that is a single sale, with noise of
    its own. `as_an_assessor` rejects any price beyond belief, and calls a fault that the packet has no flag for an
    invalid sale.
    """

    usual_spread: float
    one_state: bool = False
    one_price: bool = False
    as_an_assessor: bool = False


FIRST_TIERS = Setting(usual_spread=0.035, one_state=True)
FRONTIER = Setting(usual_spread=0.10)
REAL_SALES = Setting(usual_spread=0.15, one_price=True, as_an_assessor=True)


def solve(packet: Reading, setting: Setting = FIRST_TIERS) -> JsonObject:
    comps = [_in_dollars(comp) for comp in packet.comps]
    place = packet.situs()
    faults = _screen(comps, only_state=place.state if setting.one_state else None)
    kept = [comp for comp in comps if comp.id not in faults] or comps

    indications = {comp.id: adjusted(comp.price, comp.building, packet.subject) for comp in kept}
    usual = median(indications.values())
    credible = []
    for comp_id, value in indications.items():
        if value > KEYING_ERROR_RATIO * usual:
            faults[comp_id] = "outlier"
        elif setting.as_an_assessor and _is_beyond_belief(value, usual):
            faults[comp_id] = INVALID_SALE
        else:
            credible.append(value)

    flags = list(faults.values())
    if setting.as_an_assessor:
        flags = [flag if flag in packet.flag_names else INVALID_SALE for flag in flags]
    if any(_is_in_cents(comp) for comp in packet.comps):
        flags.append("price_scale")
    if packet.mail_leaves_the_state():
        flags.append("jurisdiction_mismatch")
    opinion = reconcile(credible, setting.usual_spread, one_price=setting.one_price)
    return answer(opinion, place, excluded=faults.keys(), flags=flags)


def _is_beyond_belief(value: float, usual: float) -> bool:
    return BEYOND_BELIEF_RATIO * value < usual or value > BEYOND_BELIEF_RATIO * usual


def _is_in_cents(comp: Comp) -> bool:
    return comp.text("source").startswith("SDF_RAW")


def _in_dollars(comp: Comp) -> Comp:
    return replace(comp, price=comp.price / 100) if _is_in_cents(comp) else comp


def _screen(comps: Sequence[Comp], only_state: str | None) -> dict[str, str]:
    """The comps that their own fields, or another row's, rule out; each with its flag."""
    rows_per_sale = Counter(comp.text("sale_id") for comp in comps)
    faults = {}
    seen = set()
    for comp in comps:
        identity = (comp.parcel, comp.date, comp.price)
        if only_state and _lies_outside(comp, only_state):
            faults[comp.id] = "cross_jurisdiction_comp"
        elif _says_several_parcels(comp) or rows_per_sale[comp.text("sale_id")] > 1:
            faults[comp.id] = "multi_parcel_sale"
        elif _is_quitclaim(comp) or _is_within_a_family(comp):
            faults[comp.id] = "non_arms_length"
        elif identity in seen:
            faults[comp.id] = "duplicate_record"
        seen.add(identity)
    return faults


def _lies_outside(comp: Comp, state: str) -> bool:
    county = county_of_parcel(comp.parcel)
    return county is not None and county.state != state


def _says_several_parcels(comp: Comp) -> bool:
    return comp.text("parcels_in_sale") not in ("", "1")


def _is_quitclaim(comp: Comp) -> bool:
    return squash(comp.text("deed")).startswith(("qc", "quitclaim"))


def _is_within_a_family(comp: Comp) -> bool:
    seller = surname(comp.text("grantor"))
    buyer = surname(comp.text("grantee"))
    return seller != "" and seller == buyer
