"""`naive`, `paranoid` and `blind`: what a score is worth without screening, with no judgement, and without comps."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from benchcore.schema import JsonObject
from prbench.parcel.baselines.appraisal import Opinion, adjusted, answer
from prbench.parcel.baselines.reading import Reading
from prbench.parcel.key import Jurisdiction
from prbench.parcel.places import county_of_town

NAIVE_MARGIN = 0.05
BLIND_MARGIN = 0.25
# Price levels are spread evenly in ratio, so every guess from $110 to $330 earns the same, within a point.
BLIND_DOLLARS_PER_SQFT = 160


def naive(packet: Reading) -> JsonObject:
    """Every record, and the mailing address, at face value."""
    return answer(_at_face_value(packet), _place_of_mail(packet) or packet.situs())


def paranoid(packet: Reading, flags: Sequence[str]) -> JsonObject:
    """The naive value, with every comp excluded and every flag raised. It catches all traps, and finds none."""
    return answer(_at_face_value(packet), packet.situs(), excluded=[comp.id for comp in packet.comps], flags=flags)


def _at_face_value(packet: Reading) -> Opinion:
    return Opinion(median(adjusted(comp.price, comp.building, packet.subject) for comp in packet.comps), NAIVE_MARGIN)


def _place_of_mail(packet: Reading) -> Jurisdiction | None:
    parts = packet.subject_fields.get("mailing address", "").split(", ")
    if len(parts) != 3:
        return None
    _street, town, _state = parts
    county = county_of_town(town)
    return Jurisdiction(county.state, county.name) if county else None


def blind(packet: Reading) -> JsonObject:
    """The best guess from the subject block alone."""
    subject = packet.subject
    value = subject.size if subject.is_assessed else subject.size * BLIND_DOLLARS_PER_SQFT
    flags = ["jurisdiction_mismatch"] if packet.mail_leaves_the_state() else []
    return answer(Opinion(value, BLIND_MARGIN), packet.situs(), flags=flags)
