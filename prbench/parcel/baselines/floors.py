"""`naive` and `blind`: what a score is worth without screening, and without comps."""

from __future__ import annotations

from statistics import median

from benchcore.schema import JsonObject
from prbench.parcel.baselines.appraisal import Opinion, adjusted, answer
from prbench.parcel.baselines.reading import Reading
from prbench.parcel.baselines.rules import situs
from prbench.parcel.key import Jurisdiction
from prbench.parcel.places import county_of_town

NAIVE_MARGIN = 0.05
# Price levels are spread evenly in ratio, so every guess from $110 to $330 earns the same, within a point.
BLIND_DOLLARS_PER_SQFT, BLIND_MARGIN = 160, 0.25


def naive(packet: Reading) -> JsonObject:
    """Every record, and the mailing address, at face value."""
    value = median(adjusted(comp.price, comp.building, packet.subject) for comp in packet.comps)
    mail = packet.subject_fields.get("mailing address", "").split(", ")
    county = county_of_town(mail[1]) if len(mail) == 3 else None
    return answer(
        Opinion(value, NAIVE_MARGIN), Jurisdiction(county.state, county.name) if county else situs(packet), [], []
    )


def blind(packet: Reading) -> JsonObject:
    """The best guess from the subject block alone."""
    fields, place = packet.subject_fields, situs(packet)
    value = packet.subject.size * (1 if packet.subject.is_assessed else BLIND_DOLLARS_PER_SQFT)
    flags = ["jurisdiction_mismatch"] if fields.get("mailing address", place.state)[-2:] != place.state else []
    return answer(Opinion(value, BLIND_MARGIN), place, [], flags)
