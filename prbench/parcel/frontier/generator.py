"""From a recipe and a stream of draws to one frontier item and its key."""

from __future__ import annotations

import itertools

from benchcore.rng import Stream
from benchcore.schema import Item
from prbench.parcel.frontier.case import Case, Range
from prbench.parcel.frontier.decoys import DECOYS
from prbench.parcel.frontier.prompt import render
from prbench.parcel.frontier.recipes import Recipe
from prbench.parcel.frontier.traps import TRAPS, Lean
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.standard.prompt import comp_id

VALID_COMPS = 7
# The faults of one packet lean one way, and are about as many as the valid sales. A median can't shrug that off.
LEANING_COMPS = 6
LEANS_HIGH_PERCENT = 35
KINDS_OF_LEANING_TRAP: dict[Lean, Range] = {"high": (2, 3), "low": (3, 5)}
CONTRARY_TRAP_PERCENT = 50
# Plain sales have a history too, so that an earlier deed alone gives no trap away.
EARLIER_DEED_PERCENT = 35
OPPOSITE: dict[Lean, Lean] = {"high": "low", "low": "high"}


def make_item(recipe: Recipe, rng: Stream, item_id: str) -> tuple[Item, Key]:
    case = build_case(recipe, rng)
    item = Item(item_id, render(recipe, case, item_id))
    return item, _key(recipe, case, item_id)


def build_case(recipe: Recipe, rng: Stream) -> Case:
    case = Case(rng)
    lean: Lean = "high" if rng.chance(LEANS_HIGH_PERCENT) else "low"
    traps = _plant_leaning_traps(recipe, case, lean)
    if rng.chance(CONTRARY_TRAP_PERCENT):
        traps.append(_plant_contrary_trap(recipe, case, lean))
    _plant_decoys(recipe, case, count=len(traps))
    _add_plain_sales(case)

    # Indiana's extract comes first, and the comps are numbered down the page.
    shuffled = rng.shuffled(case.sales)
    in_indiana = [sale for sale in shuffled if sale.in_indiana]
    in_michigan = [sale for sale in shuffled if not sale.in_indiana]
    case.sales = in_indiana + in_michigan
    return case


def _plant_trap(case: Case, name: str, lean: Lean) -> None:
    for sale in TRAPS[name].plant(case, lean):
        sale.trap = name


def _plant_leaning_traps(recipe: Recipe, case: Case, lean: Lean) -> list[str]:
    """Plant each of a few traps once, then again in turn until there are enough faulty sales."""
    possible = [name for name in recipe.traps if lean in TRAPS[name].leans]
    count = case.rng.between(*KINDS_OF_LEANING_TRAP[lean])
    names = case.rng.sample(possible, count)
    for name in names:
        _plant_trap(case, name, lean)
    repeats = itertools.cycle(names)
    while len(case.sales) < LEANING_COMPS:
        _plant_trap(case, next(repeats), lean)
    return names


def _plant_contrary_trap(recipe: Recipe, case: Case, lean: Lean) -> str:
    possible = [name for name in recipe.traps if lean not in TRAPS[name].leans]
    name = case.rng.choice(possible)
    _plant_trap(case, name, OPPOSITE[lean])
    return name


def _plant_decoys(recipe: Recipe, case: Case, count: int) -> None:
    for name in case.rng.sample(recipe.decoys, count):
        for sale in DECOYS[name](case):
            sale.decoy = name


def _add_plain_sales(case: Case) -> None:
    valid_sales = [sale for sale in case.sales if not sale.trap]
    for _ in range(VALID_COMPS - len(valid_sales)):
        sale = case.add_sale()
        if case.rng.chance(EARLIER_DEED_PERCENT):
            case.add_earlier_deed(sale, "WD", days_before=(900, 4000), seller=case.person(), buyer=sale.deed.seller)


def _key(recipe: Recipe, case: Case, item_id: str) -> Key:
    excluded = []
    corrections = {}
    trap_comps: dict[str, list[str]] = {}
    decoy_comps: dict[str, list[str]] = {}
    for position, sale in enumerate(case.sales, 1):
        comp = comp_id(position)
        if sale.right_price:
            corrections[comp] = sale.right_price
        elif sale.trap:
            excluded.append(comp)
        if sale.trap:
            trap_comps.setdefault(sale.trap, []).append(comp)
        if sale.decoy:
            decoy_comps.setdefault(sale.decoy, []).append(comp)

    county = case.subject.county
    return Key(
        id=item_id,
        truth_value=case.market.subject_value,
        jurisdiction=Jurisdiction(county.state, county.name),
        traps=tuple(sorted(trap_comps)),
        excluded=tuple(excluded),
        dup_pairs=(),
        trap_comps=_in_order_of_name(trap_comps),
        comps=len(case.sales),
        flag_names=recipe.traps,
        corrections=corrections,
        decoys=_in_order_of_name(decoy_comps),
    )


def _in_order_of_name(comps_by_name: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
    return {name: tuple(comps_by_name[name]) for name in sorted(comps_by_name)}
