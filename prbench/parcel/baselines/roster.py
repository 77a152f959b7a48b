"""The baselines of each tier, by name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from benchcore.schema import Item, JsonObject
from prbench.parcel.baselines import expert, floors, rules
from prbench.parcel.baselines.extracts import read_extracts
from prbench.parcel.baselines.reading import Reading, read_packet
from prbench.parcel.frontier.recipes import FRONTIER
from prbench.parcel.key import ORIGINAL_FLAGS, REAL_FLAGS

Baseline = Callable[[Item], JsonObject]


def _common_baselines(
    read: Callable[[str], Reading], setting: rules.Setting, flags: Sequence[str]
) -> dict[str, Baseline]:
    return {
        "rules": lambda item: rules.solve(read(item.task), setting),
        "paranoid": lambda item: floors.paranoid(read(item.task), flags),
        "naive": lambda item: floors.naive(read(item.task)),
        "blind": lambda item: floors.blind(read(item.task)),
    }


def _read_frontier_packet(prompt: str) -> Reading:
    return read_extracts(prompt).as_reading()


BY_TIER: dict[str, dict[str, Baseline]] = {
    "standard": _common_baselines(read_packet, rules.FIRST_TIERS, ORIGINAL_FLAGS),
    "hard": _common_baselines(read_packet, rules.FIRST_TIERS, ORIGINAL_FLAGS),
    "frontier": {
        "expert": lambda item: expert.expert(read_extracts(item.task)),
        "suspicious": lambda item: expert.suspicious(read_extracts(item.task)),
        **_common_baselines(_read_frontier_packet, rules.FRONTIER, FRONTIER.traps),
    },
    "real": _common_baselines(read_packet, rules.REAL_SALES, REAL_FLAGS),
}
