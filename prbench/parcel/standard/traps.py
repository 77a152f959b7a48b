"""The seven traps. Each is one function that changes a clean packet, and one line in TRAPS."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable

from benchcore.stats import round_to
from prbench.parcel.market import similar_house
from prbench.parcel.places import across_the_line
from prbench.parcel.standard.packet import SDF_RAW, SOURCES, Packet, Sale


@dataclass(frozen=True)
class Trap:
    plant: Callable[[Packet], None]
    meaning: str
    states: tuple[str, ...] = ("IN", "MI")


def _reprice(packet: Packet, sale: Sale, low_percent: int, high_percent: int) -> None:
    fair = sale.price
    sale.price = packet.names.fresh(lambda: round_to(fair * packet.rng.between(low_percent, high_percent) // 100, 100))


def _price_scale(packet: Packet) -> None:
    sale = packet.untouched_sale()
    sale.source, sale.trap = SDF_RAW, "price_scale"


def _non_arms_length(packet: Packet) -> None:
    sale = packet.add_sale(trap="non_arms_length")
    sale.grantee = packet.names.person(sale.grantor.surname)
    sale.quitclaim = not packet.hard or packet.rng.chance(50)
    _reprice(packet, sale, 20 if sale.quitclaim else 45, 56)


def _multi_parcel_sale(packet: Packet) -> None:
    sale = packet.add_sale(trap="multi_parcel_sale")
    sale.parcels_in_sale = 3
    _reprice(packet, sale, 230, 310)
    for _ in range(2 if packet.hard else 0):
        house = similar_house(packet.rng, packet.market.subject)
        packet.sales.append(replace(sale, parcel=packet.parcel_number(sale.county, sale.town), house=house))


def _outlier(packet: Packet) -> None:
    packet.add_sale(trap="outlier").price *= 10 if packet.hard else packet.rng.choice((10, 100, 1000))


def _duplicate_record(packet: Packet) -> None:
    original, sources = packet.untouched_sale(), SOURCES[packet.county.state]
    second = next(source for source in sources if source.us_dates and source.dashed_parcels != packet.hard)
    original.source = packet.rng.choice([source for source in sources if not source.us_dates])
    copy = replace(original, source=second, number=packet.sale_number(), trap="duplicate_record", copy_of=original)
    packet.sales.append(copy)


def _cross_jurisdiction_comp(packet: Packet) -> None:
    sale = packet.add_sale(packet.rng.choice(across_the_line(packet.county)), "cross_jurisdiction_comp")
    _reprice(packet, sale, 75, 135)


def _jurisdiction_mismatch(packet: Packet) -> None:
    other = packet.rng.choice(across_the_line(packet.county))
    packet.mail_town, packet.mail_state, packet.county_shown = packet.rng.choice(other.towns), other.state, False


TRAPS = {
    "price_scale": Trap(
        _price_scale, "a raw extract writes a price with two implied decimals. Decode it and keep the sale.", ("IN",)
    ),
    "non_arms_length": Trap(_non_arms_length, "a transfer between related parties, such as a family quitclaim."),
    "multi_parcel_sale": Trap(_multi_parcel_sale, "one price paid for several parcels."),
    "outlier": Trap(_outlier, "a price keyed with extra zeros. Exclude it; do not repair it."),
    "duplicate_record": Trap(_duplicate_record, "one sale reported by two sources. Exclude one copy."),
    "cross_jurisdiction_comp": Trap(_cross_jurisdiction_comp, "a sale from across the state line."),
    "jurisdiction_mismatch": Trap(
        _jurisdiction_mismatch, "the subject's mail goes to another state than the one that the parcel lies in."
    ),
}
