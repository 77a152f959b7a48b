"""From a stream of draws to one frontier item and its key."""

from __future__ import annotations

from benchcore.rng import Stream
from benchcore.schema import Item
from prbench.parcel.frontier.case import Case
from prbench.parcel.frontier.decoys import DECOYS
from prbench.parcel.frontier.prompt import render
from prbench.parcel.frontier.traps import TRAPS
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.standard.prompt import comp_id

VALID_COMPS = 7
# The faults of one packet lean one way, and are about as many as the valid sales. A median can't shrug that off.
LEANING_COMPS = 6
HIGH_PERCENT = 35


def build_case(rng: Stream) -> Case:
    case, high = Case(rng), rng.chance(HIGH_PERCENT)
    lean = "high" if high else "low"
    pool = [name for name, trap in TRAPS.items() if lean in trap.leans]
    traps = rng.sample(pool, rng.between(2, 3) if high else rng.between(3, 5))
    planted = 0
    while planted < len(traps) or len(case.sales) < LEANING_COMPS:
        name = traps[planted % len(traps)]
        for sale in TRAPS[name].plant(case, high):
            sale.trap = name
        planted += 1
    if rng.chance(50):
        traps.append(rng.choice([name for name in TRAPS if name not in pool]))
        for sale in TRAPS[traps[-1]].plant(case, not high):
            sale.trap = traps[-1]
    for name in rng.sample(list(DECOYS), len(traps)):
        for sale in DECOYS[name](case):
            sale.decoy = name
    while sum(not sale.trap for sale in case.sales) < VALID_COMPS:
        sale = case.add_sale()
        if rng.chance(35):
            case.earlier_deed(sale, (900, 4000), case.party(), sale.deed.seller, "WD")
    case.sales = sorted(rng.shuffled(case.sales), key=lambda sale: not sale.in_indiana)
    return case


def make_item(rng: Stream, item_id: str) -> tuple[Item, Key]:
    case = build_case(rng)
    comps = {comp_id(position): sale for position, sale in enumerate(case.sales, 1)}
    traps = {name: tuple(comp for comp, sale in comps.items() if sale.trap == name) for name in sorted(TRAPS)}
    decoys = {name: tuple(comp for comp, sale in comps.items() if sale.decoy == name) for name in sorted(DECOYS)}
    key = Key(
        id=item_id,
        truth_value=case.market.subject_value,
        jurisdiction=Jurisdiction(case.subject.county.state, case.subject.county.name),
        traps=tuple(name for name, rows in traps.items() if rows),
        excluded=tuple(comp for comp, sale in comps.items() if sale.trap and not sale.right_price),
        dup_pairs=(),
        trap_comps={name: rows for name, rows in traps.items() if rows},
        comps=len(comps),
        flag_names=tuple(TRAPS),
        corrections={comp: sale.right_price for comp, sale in comps.items() if sale.right_price},
        decoys={name: rows for name, rows in decoys.items() if rows},
    )
    return Item(item_id, render(case, item_id)), key
