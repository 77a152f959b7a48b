"""From a stream of draws to one standard or hard item and its key."""

from __future__ import annotations

from benchcore.rng import Stream
from benchcore.schema import Item
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.standard.packet import Packet, clean_packet
from prbench.parcel.standard.prompt import comp_id, render
from prbench.parcel.standard.traps import TRAPS

# How often a packet has 0, 1, 2... traps: a mean of 2.1 in the standard tier and 3.1 in the hard one.
TRAP_COUNTS = {False: (12, 20, 28, 26, 14), True: (0, 12, 20, 28, 26, 14)}


def build_packet(rng: Stream, hard: bool) -> tuple[Packet, list[str]]:
    packet = clean_packet(rng, hard)
    possible = [name for name, trap in TRAPS.items() if packet.county.state in trap.states]
    traps = sorted(rng.sample(possible, rng.weighted(TRAP_COUNTS[hard])))
    for name in traps:
        TRAPS[name].plant(packet)
    packet.sales = rng.shuffled(packet.sales)
    return packet, traps


def make_item(rng: Stream, item_id: str, hard: bool) -> tuple[Item, Key]:
    packet, traps = build_packet(rng, hard)
    ids = {sale: comp_id(position) for position, sale in enumerate(packet.sales, 1) if sale.trap}
    rows = {name: tuple([comp for sale, comp in ids.items() if sale.trap == name]) for name in traps}
    key = Key(
        id=item_id,
        truth_value=packet.market.subject_value,
        jurisdiction=Jurisdiction(packet.county.state, packet.county.name),
        traps=tuple(traps),
        excluded=tuple([comp for sale, comp in ids.items() if sale.trap != "price_scale"]),
        dup_pairs=tuple((comp_id(packet.sales.index(s.copy_of) + 1), comp) for s, comp in ids.items() if s.copy_of),
        trap_comps={name: comps for name, comps in rows.items() if comps},
        comps=len(packet.sales),
    )
    return Item(item_id, render(packet, item_id)), key
