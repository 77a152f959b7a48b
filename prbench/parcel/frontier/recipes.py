"""What each tier draws and lists. A released recipe never changes: a harder one is a new recipe, for a new tier."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """Names in `traps.TRAPS` and `decoys.DECOYS`, in the order in which they are drawn from and listed.

    A packet draws up to five traps that lean low or three that lean high, one that can only lean the other way, and
    a decoy for each of them. A recipe must name enough of each.
    """

    traps: tuple[str, ...]
    decoys: tuple[str, ...]


FRONTIER = Recipe(
    traps=(
        "changed_since_sale",
        "land_contract_payoff",
        "partial_interest",
        "hidden_package",
        "personal_property",
        "related_parties",
        "foreclosure_chain",
        "assessed_as_price",
    ),
    decoys=(
        "work_that_changed_nothing",
        "sellers_old_contract",
        "shares_that_make_a_whole",
        "twin_houses",
        "furniture_sold_apart",
        "same_surname",
        "listed_lender_resale",
        "exempt_from_stamps",
        "assessed_at_its_price",
        "listed_estate_sale",
    ),
)
