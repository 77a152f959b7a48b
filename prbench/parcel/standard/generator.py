"""From a recipe and a stream of draws to one standard or hard item and its key."""

from __future__ import annotations

from benchcore.rng import Stream
from benchcore.schema import Item
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.standard.packet import Packet, clean_packet
from prbench.parcel.standard.prompt import comp_id, render
from prbench.parcel.standard.recipes import Recipe
from prbench.parcel.standard.traps import TRAPS


def make_item(recipe: Recipe, rng: Stream, item_id: str) -> tuple[Item, Key]:
    packet, traps = build_packet(recipe, rng)
    item = Item(item_id, render(recipe, packet, item_id))
    return item, _key(recipe, packet, traps, item_id)


def build_packet(recipe: Recipe, rng: Stream) -> tuple[Packet, list[str]]:
    """A packet, and the names of the traps that were planted in it."""
    packet = clean_packet(rng, recipe.hard)
    possible = [name for name in recipe.traps if packet.county.state in TRAPS[name].states]
    count = rng.weighted(recipe.trap_count_weights)
    traps = sorted(rng.sample(possible, count))
    for name in traps:
        TRAPS[name].plant(packet)
    packet.sales = rng.shuffled(packet.sales)
    return packet, traps


def _key(recipe: Recipe, packet: Packet, traps: list[str], item_id: str) -> Key:
    comp_ids = {sale: comp_id(position) for position, sale in enumerate(packet.sales, 1)}
    excluded = []
    dup_pairs = []
    for sale, comp in comp_ids.items():
        if sale.trap and not TRAPS[sale.trap].keeps_sale:
            excluded.append(comp)
        if sale.copy_of:
            dup_pairs.append((comp_ids[sale.copy_of], comp))

    trap_comps = {}
    for name in traps:
        comps = tuple(comp for sale, comp in comp_ids.items() if sale.trap == name)
        # A trap in the subject's own record has no comps.
        if comps:
            trap_comps[name] = comps

    return Key(
        id=item_id,
        truth_value=packet.market.subject_value,
        jurisdiction=Jurisdiction(packet.county.state, packet.county.name),
        traps=tuple(traps),
        excluded=tuple(excluded),
        dup_pairs=tuple(dup_pairs),
        trap_comps=trap_comps,
        comps=len(packet.sales),
        flag_names=recipe.traps,
    )
