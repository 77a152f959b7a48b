"""What each tier draws and lists. A released recipe never changes: a harder one is a new recipe, for a new tier."""

from __future__ import annotations

from dataclasses import dataclass

from prbench.parcel.key import ORIGINAL_FLAGS


@dataclass(frozen=True)
class Recipe:
    """`traps` are names in `traps.TRAPS`, in the order in which they are drawn from and listed.

    `trap_count_weights` says how often a packet has 0, 1, 2... traps. A `hard` packet has the subtler form of each
    trap, and names the flags without explaining them.
    """

    traps: tuple[str, ...]
    trap_count_weights: tuple[int, ...]
    hard: bool


# A packet has a mean of 2.1 traps in the standard tier, and of 3.1 in the hard one.
STANDARD = Recipe(traps=ORIGINAL_FLAGS, trap_count_weights=(12, 20, 28, 26, 14), hard=False)
HARD = Recipe(traps=ORIGINAL_FLAGS, trap_count_weights=(0, 12, 20, 28, 26, 14), hard=True)
