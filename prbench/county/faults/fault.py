"""What a kind of fault is, how strongly one county has it, and how it is spread over the sales."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Callable, Literal

from prbench.county.numbers import ln
from prbench.county.world.draws import Draws
from prbench.county.world.model import County, Distortion, Filing, Party, Ramp, Sale
from prbench.county.world.papers import Paper

# When a fault strikes: before homes are chosen for sale, in the deals, in the offices' handling, or in the rolls.
Stage = Literal["demand", "deals", "offices", "rolls"]
# What a figure rests on: the prices that were paid, the values that prices imply, or the assessor's appraisals.
Basis = Literal["prices", "values", "appraisals"]
UP = (1,)
DOWN = (-1,)
EITHER_WAY = (1, -1)
# A story moves a price by about this much, so its effect on the figure is about this times its share of the sales.
TYPICAL_SIZE = 0.2


@dataclass(frozen=True)
class Dose:
    """How one county has one fault.

    `effect` is how far it moves the figure once it has faded in, and `size` how far it moves a typical record. For a
    decoy they only set its share of the sales.
    """

    effect: float
    size: float
    direction: int
    ramp: Ramp
    townships: Collection[str]

    @property
    def share(self) -> float:
        return self.effect / self.size


Plant = Callable[[County, Dose], None]


@dataclass(frozen=True)
class Fault:
    """`directions` are the ways in which it can move apparent values. `decoy` is planted in every county.

    A fault `is_remote` where no kind of paper or column marks it, so that it shows only when records are compared.
    """

    name: str
    meaning: str
    plant: Plant
    decoy: Plant
    directions: tuple[int, ...]
    stage: Stage = "deals"
    spoils: tuple[Basis, ...] = ("prices", "values")
    sizes: tuple[float, float] = (0.2, 0.27)
    marks_records: bool = True
    needs_boom: bool = False
    is_remote: bool = False


@dataclass(frozen=True)
class Scene:
    """One sale, while a story is told about it. `size` is this record's own, and `about` is None in a decoy."""

    county: County
    sale: Sale
    size: float
    direction: int
    about: Sale | None

    @property
    def draws(self) -> Draws:
        return self.county.draws

    def days_before(self, least: int, most: int) -> int:
        """A day on which the seller already owned the home."""
        return max(self.sale.seller_since + 10, self.sale.closed - self.draws.between(least, most))

    def file(self, paper: Paper, day: int, parties: tuple[Party, Party], amount: float | None = None) -> Filing:
        return self.county.file(paper, day, self.sale.home, parties, amount, about=self.about)

    def reprice(self, factor: float) -> Distortion:
        self.sale.price *= factor
        return Distortion(price=factor, comparable=factor)

    def take_off_market(self, factor: float, *, listing_odds: float) -> Distortion:
        self.sale.is_market = False
        self.sale.listing_odds = listing_odds
        return self.reprice(factor)


Suits = Callable[[Sale], bool]


def any_sale(sale: Sale) -> bool:
    return True


def has_no_story(sale: Sale) -> bool:
    return sale.is_free


def _scene(county: County, sale: Sale, dose: Dose, about: Sale | None) -> Scene:
    # Sizes vary widely, so that faulty prices make no second hump in a histogram.
    return Scene(county, sale, dose.size * county.draws.uniform(0.45, 1.55), dose.direction, about)


def story(name: str, tell: Callable[[Scene], Distortion], suits: Suits = any_sale, weight: float = 0) -> Plant:
    """Tell it about as many sales as make up the dose's effect. A sale has one such story at most.

    A sale counts for as much as its price was moved, unless the story gives a `weight`.
    """

    def plant(county: County, dose: Dose) -> None:
        due = 0.0
        for sale in county.sales:
            due = min(1.0, due + dose.effect * dose.ramp.at(sale.closed))
            is_open = due > 0 and sale.is_free and sale.home.township in dose.townships
            if is_open and suits(sale) and county.draws.happens(0.3 + due):
                distortion = tell(_scene(county, sale, dose, about=sale))
                sale.has_story = True
                sale.faults[name] = distortion
                due -= weight or abs(ln(distortion.comparable))

    return plant


def look_alike(name: str, tell: Callable[[Scene], None], suits: Suits = any_sale) -> Plant:
    """An honest sale with the same kind of paper. It may have some other fault, like any sale."""

    def plant(county: County, dose: Dose) -> None:
        for sale in county.sales:
            is_drawn = county.draws.happens(dose.share) and county.draws.happens(dose.ramp.at(sale.closed))
            if is_drawn and name not in sale.faults and not sale.copy_of and suits(sale):
                tell(_scene(county, sale, dose, about=None))

    return plant


def deal_fault(
    name: str,
    meaning: str,
    directions: tuple[int, ...],
    tell: Callable[[Scene], Distortion],
    decoy: Callable[[Scene], None],
    *,
    suits: Suits = any_sale,
    decoy_suits: Suits = any_sale,
    spoils: tuple[Basis, ...] = ("prices", "values"),
) -> Fault:
    """The commonest sort: a story about single sales, and its look-alike."""
    return Fault(
        name, meaning, story(name, tell, suits), look_alike(name, decoy, decoy_suits), directions, spoils=spoils
    )
