"""The traps of the standard and hard tiers. Each is one function that changes a clean packet, and one line in TRAPS.

A tier draws and lists only the traps that its recipe names, so a new line here changes no released tier. A trap that
a released recipe names never changes, and neither does its meaning, which prompts quote. To put a new trap to use:

1. Write its function, and add it to TRAPS.
2. Add a Recipe that names it to `recipes.py`, for example with `traps=(*HARD.traps, "new_trap")`.
3. Enter the new tier in TIERS of `parcel/scoring/scorer.py`, in GENERATORS and SPLITS of `parcel/benchmark.py`, and in
   `parcel/baselines/roster.py`.
4. Teach the careful baseline, `parcel/baselines/rules.py`, to catch it, without changing a reply on a released tier.
5. Raise the release number as docs/architecture.md says, since the site's page of terms lists every trap.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable

from prbench.parcel.market import similar_house
from prbench.parcel.places import State, across_the_line
from prbench.parcel.standard.packet import Packet
from prbench.parcel.standard.sources import SDF_RAW, SOURCES

PARCELS_IN_A_PACKAGE = 3


@dataclass(frozen=True)
class Trap:
    """`plant` puts the trap's name on each sale that it spoils. Those must be excluded, unless it `keeps_sale`.

    The trap is drawn only for a subject in one of its `states`.
    """

    plant: Callable[[Packet], None]
    meaning: str
    states: tuple[State, ...] = ("IN", "MI")
    keeps_sale: bool = False


def _price_scale(packet: Packet) -> None:
    sale = packet.untouched_sale()
    sale.source = SDF_RAW
    sale.trap = "price_scale"


def _non_arms_length(packet: Packet) -> None:
    sale = packet.add_sale(trap="non_arms_length")
    sale.grantee = packet.names.person(sale.grantor.surname)
    if packet.hard and not packet.rng.chance(50):
        # A warranty deed leaves only the surname and the price as evidence.
        packet.scale_price(sale, percent=(45, 56))
    else:
        sale.quitclaim = True
        packet.scale_price(sale, percent=(20, 56))


def _multi_parcel_sale(packet: Packet) -> None:
    sale = packet.add_sale(trap="multi_parcel_sale")
    sale.parcels_in_sale = PARCELS_IN_A_PACKAGE
    packet.scale_price(sale, percent=(230, 310))
    if packet.hard:
        # A hard packet doesn't show the count. Each parcel has a row with the whole price instead.
        for _ in range(PARCELS_IN_A_PACKAGE - 1):
            house = similar_house(packet.rng, packet.market.subject)
            parcel = packet.names.parcel_number(sale.county, sale.town)
            packet.sales.append(replace(sale, parcel=parcel, house=house))


def _outlier(packet: Packet) -> None:
    sale = packet.add_sale(trap="outlier")
    if packet.hard:
        sale.price *= 10
    else:
        sale.price *= packet.rng.choice((10, 100, 1000))


def _duplicate_record(packet: Packet) -> None:
    """The two rows write the date differently, and in a hard packet the parcel number too."""
    sources = SOURCES[packet.county.state]
    with_iso_dates = [source for source in sources if not source.us_dates]
    with_us_dates = [source for source in sources if source.us_dates]
    copy_has_dashes = not packet.hard
    second_source = next(source for source in with_us_dates if source.dashed_parcels == copy_has_dashes)

    original = packet.untouched_sale()
    original.source = packet.rng.choice(with_iso_dates)
    number = packet.names.serial_number()
    copy = replace(original, source=second_source, number=number, trap="duplicate_record", copy_of=original)
    packet.sales.append(copy)


def _cross_jurisdiction_comp(packet: Packet) -> None:
    other_county = packet.rng.choice(across_the_line(packet.county))
    sale = packet.add_sale(other_county, trap="cross_jurisdiction_comp")
    packet.scale_price(sale, percent=(75, 135))


def _jurisdiction_mismatch(packet: Packet) -> None:
    other_county = packet.rng.choice(across_the_line(packet.county))
    packet.mail_town = packet.rng.choice(other_county.towns)
    packet.mail_state = other_county.state
    packet.county_shown = False


TRAPS = {
    "price_scale": Trap(
        _price_scale,
        "a raw extract writes a price with two implied decimals. Decode it and keep the sale.",
        states=("IN",),
        keeps_sale=True,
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
