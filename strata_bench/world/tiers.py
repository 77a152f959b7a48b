"""What each tier is made of.

A released tier's bytes never change, or `verify --reproduce` would fail on every old season. So a tier names each task
that it uses, and never takes a whole table. A new task, catalyst or document reaches only a new entry in `RECIPES`.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable

from benchcore.rng import Stream
from benchcore.schema import Split, Tier
from strata_bench.world import corpus, frontier_corpus
from strata_bench.world.facts import CLASSIC, World, draw_frontier_world, draw_world
from strata_bench.world.register import Register


@dataclass(frozen=True)
class Recipe:
    """How a tier makes its worlds, and what it asks about each."""

    tier: Tier
    draw: Callable[[str, str, int, str], World]
    """From the seed, the split's name, the world's number from 1, and its id."""
    documents: Callable[[Register], dict[str, str]]
    protocol: str
    task_ids: tuple[str, ...]
    probe_ids: tuple[str, ...]


def _draw_classic(seed: str, split_name: str, number: int, world_id: str) -> World:
    return CLASSIC


def _draw_seeded(seed: str, split_name: str, number: int, world_id: str) -> World:
    return draw_world(Stream(seed, split_name, number), world_id)


def _draw_frontier(seed: str, split_name: str, number: int, world_id: str) -> World:
    """Worlds 1 and 2 are twins, as are 3 and 4, and so on."""
    pair, place_in_pair = divmod(number - 1, 2)
    return draw_frontier_world(Stream(seed, split_name, pair), world_id, second_twin=place_in_pair == 1)


# These three are released. Never edit them.
_SEEDED = Recipe(
    tier=Tier(
        generator_version=1,
        page="STRATA",
        about="Compile five years of rents from fragmented sources, without relabelling, inventing or hiding gaps.",
        title="standard tier",
    ),
    draw=_draw_seeded,
    documents=corpus.documents,
    protocol=corpus.PROTOCOL,
    task_ids=(
        "GEO-01", "GEO-02", "GEO-03", "GEO-04", "GEO-05", "GEO-06",
        "TEMP-01", "TEMP-02", "TEMP-03", "TEMP-04", "TEMP-05", "TEMP-06",
        "SRC-01", "SRC-02", "SRC-03", "SRC-04", "SRC-05", "SRC-06",
        "INT-01", "INT-02", "INT-03", "INT-04", "INT-05", "INT-06",
        "AXIS-01", "AXIS-02", "AXIS-03", "AXIS-04", "AXIS-05", "AXIS-06",
        "SYN-01", "SYN-02", "SYN-03", "SYN-04", "SYN-05", "SYN-06",
    ),
    probe_ids=("LIVE-01", "LIVE-02", "LIVE-03"),
)  # fmt: skip
_CLASSIC = replace(_SEEDED, draw=_draw_classic, tier=replace(_SEEDED.tier, title="classic world"))
_FRONTIER = replace(
    _SEEDED,
    tier=Tier(
        generator_version=1,
        page="STRATA",
        about="Frontier worlds add errata, footnotes, fiscal quarters and reprints.",
    ),
    draw=_draw_frontier,
    documents=frontier_corpus.documents,
    protocol=frontier_corpus.PROTOCOL,
)

RECIPES = {"classic": _CLASSIC, "seeded": _SEEDED, "frontier": _FRONTIER}
_TIERS_THAT_KEYS_OMIT = ("classic", "seeded", "frontier")


def draw_numbered_world(split: Split, seed: str, prefix: str, number: int) -> World:
    """A world of a later tier carries the tier's name, so that its key alone says which tasks it has."""
    world = RECIPES[split.tier].draw(seed, split.name, number, f"{prefix}-{number:02d}")
    if split.tier in _TIERS_THAT_KEYS_OMIT:
        return world
    return replace(world, tier=split.tier)


def tier_of(world: World) -> str:
    if world.tier:
        return world.tier
    if world.is_frontier:
        return "frontier"
    return "classic" if world == CLASSIC else "seeded"


def recipe_of(world: World) -> Recipe:
    return RECIPES[tier_of(world)]
