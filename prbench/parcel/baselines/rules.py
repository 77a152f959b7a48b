"""`rules`: decode, de-duplicate, screen, adjust. It shows that every label follows from the prompt."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from statistics import median

from benchcore.schema import JsonObject
from benchcore.scoring.spelling import squash
from prbench.parcel.baselines.appraisal import adjusted, answer, reconcile
from prbench.parcel.baselines.reading import Comp, Reading
from prbench.parcel.key import Jurisdiction
from prbench.parcel.places import county_of_parcel

KEYING_ERROR_RATIO = 4


@dataclass(frozen=True)
class Setting:
    """What a tier's assignment implies. `one_price` is for a truth that is a single sale, with noise of its own."""

    usual_spread: float
    one_state: bool = False
    one_price: bool = False


FIRST_TIERS = Setting(0.035, one_state=True)
FRONTIER = Setting(0.10)
REAL_SALES = Setting(0.15, one_price=True)


def solve(packet: Reading, setting: Setting = FIRST_TIERS) -> JsonObject:
    comps = [replace(comp, price=comp.price / 100) if is_raw(comp) else comp for comp in packet.comps]
    place = situs(packet)
    faults = screen(comps, place.state if setting.one_state else None)
    kept = [comp for comp in comps if comp.id not in faults] or comps
    values = {comp.id: adjusted(comp.price, comp.building, packet.subject) for comp in kept}
    middle = median(values.values())
    faults.update({comp: "outlier" for comp, value in values.items() if value > KEYING_ERROR_RATIO * middle})
    flags = list(faults.values())
    if any(map(is_raw, comps)):
        flags.append("price_scale")
    if packet.subject_fields.get("mailing address", place.state)[-2:] != place.state:
        flags.append("jurisdiction_mismatch")
    credible = [value for value in values.values() if value <= KEYING_ERROR_RATIO * middle]
    return answer(reconcile(credible, setting.usual_spread, one_price=setting.one_price), place, faults, flags)


def is_raw(comp: Comp) -> bool:
    return comp.text("source").startswith("SDF_RAW")


def situs(packet: Reading) -> Jurisdiction:
    name, _, state = packet.subject_fields["situs county"].rpartition(", ")
    county = None if name else county_of_parcel(packet.subject_fields["parcel"])
    return Jurisdiction(county.state, county.name) if county else Jurisdiction(state, name)


def screen(comps: list[Comp], state: str | None) -> dict[str, str]:
    """The comps that their own fields, or another row's, rule out; each with its flag."""
    rows_of_sale = Counter(comp.text("sale_id") for comp in comps)
    faults, seen = {}, set()
    for comp in comps:
        county = county_of_parcel(comp.parcel)
        surnames = [comp.text(party).rpartition(" ")[2] for party in ("grantor", "grantee")]
        if state and county and county.state != state:
            faults[comp.id] = "cross_jurisdiction_comp"
        elif comp.text("parcels_in_sale") not in ("", "1") or rows_of_sale[comp.text("sale_id")] > 1:
            faults[comp.id] = "multi_parcel_sale"
        elif squash(comp.text("deed")).startswith(("qc", "quitclaim")) or surnames[0] == surnames[1] != "":
            faults[comp.id] = "non_arms_length"
        elif (comp.parcel, comp.date, comp.price) in seen:
            faults[comp.id] = "duplicate_record"
        seen.add((comp.parcel, comp.date, comp.price))
    return faults
