"""Buyers and sellers who are no strangers. Nothing on the parcel shows it: the tie is in records of other things."""

from __future__ import annotations

from dataclasses import replace

from prbench.county.faults.fault import DOWN, EITHER_WAY, UP, Dose, Fault, Scene, look_alike, story
from prbench.county.numbers import exp
from prbench.county.world import papers
from prbench.county.world.model import LESSOR, County, Distortion, Parcel, Party, Sale
from prbench.county.years import FIRST_DAY

# Such deals look like any other from outside: they are listed and financed as often, and are only a little off.
SIZES = (0.11, 0.14)
LONGEST_GAP_IN_A_TRADE_DAYS = 6


def _is_between_people(sale: Sale) -> bool:
    return not sale.seller.is_company and not sale.buyer.is_company


def _settle_an_estate(scene: Scene, heirs: list[Party]) -> None:
    """Each heir files an affidavit, on the parcel that the dead person owned."""
    county = scene.county
    draws = scene.draws
    day = scene.sale.closed - draws.between(100, 2200)
    parcel = draws.choice(county.homes)
    estate = Party(f"EST OF {county.names.person()}", parcel.address)
    for heir in [*heirs, *(county.person() for _ in range(draws.between(0, 2)))]:
        county.file(papers.HEIRSHIP, day + draws.between(0, 20), parcel, (estate, heir), about=scene.about)


def _go_into_business(scene: Scene, members: list[Party]) -> None:
    """The registry has a row for each member."""
    county = scene.county
    first, *others = scene.draws.shuffled([*members, *(county.person() for _ in range(scene.draws.between(0, 1)))])
    county.incorporate(county.person(), first, max(FIRST_DAY, scene.sale.closed - 400), LESSOR, scene.about)
    county.businesses += [replace(county.businesses[-1], principal=member) for member in others]


def _co_heirs(scene: Scene) -> Distortion:
    _settle_an_estate(scene, [scene.sale.seller, scene.sale.buyer])
    return scene.take_off_market(exp(-scene.size), listing_odds=1)


def _heirs_of_other_estates(scene: Scene) -> None:
    for party in (scene.sale.seller, scene.sale.buyer):
        if scene.draws.happens(0.7):
            _settle_an_estate(scene, [party, scene.county.person()])


def _business_partners(scene: Scene) -> Distortion:
    _go_into_business(scene, [scene.sale.seller, scene.sale.buyer])
    return scene.take_off_market(exp(scene.direction * scene.size), listing_odds=1)


def _partners_of_other_people(scene: Scene) -> None:
    for party in (scene.sale.seller, scene.sale.buyer):
        if scene.draws.happens(0.7):
            _go_into_business(scene, [party, scene.county.person()])


def _settled_owners(county: County) -> dict[str, Parcel]:
    """By parcel number, the homes that never change hands, so that the roll shows their owner in every year."""
    return {home.pin: home for home in county.homes if not home.sales and not home.later_owners}


def _owner_nearby(settled: dict[str, Parcel], sale: Sale, doors_away: int) -> Party | None:
    """Homes have even lot numbers."""
    street, _, lot = sale.home.pin.rpartition("-")
    pins = (f"{street}-{int(lot) + side * 2 * doors_away:03d}" for side in (1, -1))
    return next((settled[pin].first_owner for pin in pins if pin in settled), None)


def _adjoining_owner(county: County, dose: Dose) -> None:
    settled = _settled_owners(county)

    def tell(scene: Scene) -> Distortion:
        neighbour = _owner_nearby(settled, scene.sale, doors_away=1)
        assert neighbour
        scene.sale.buyer.name = neighbour.name
        return scene.take_off_market(exp(scene.size), listing_odds=1)

    story("adjoining_owner", tell, lambda sale: _owner_nearby(settled, sale, doors_away=1) is not None)(county, dose)


def _owner_down_the_street(county: County, dose: Dose) -> None:
    settled = _settled_owners(county)

    def tell(scene: Scene) -> None:
        if owner := _owner_nearby(settled, scene.sale, doors_away=scene.draws.between(4, 40)):
            scene.sale.buyer.name = owner.name

    look_alike("adjoining_owner", tell, lambda sale: not sale.has_story and not sale.buyer.is_company)(county, dose)


def _is_a_first_sale(sale: Sale) -> bool:
    return sale.seller is sale.home.first_owner


def _trade(county: County, dose: Dose) -> None:
    positions = {sale: position for position, sale in enumerate(county.sales)}

    def other_half(sale: Sale) -> Sale | None:
        following = county.sales[positions[sale] + 1 : positions[sale] + 30]
        soon = [each for each in following if each.closed - sale.closed <= LONGEST_GAP_IN_A_TRADE_DAYS]
        return next((each for each in soon if each.is_free and _is_a_first_sale(each)), None)

    def tell(scene: Scene) -> Distortion:
        other = other_half(scene.sale)
        assert other
        scene.sale.buyer.name = other.seller.name
        other.buyer.name = scene.sale.seller.name
        factor = exp(scene.direction * scene.size)
        other.has_story = True
        other.faults["trade"] = replace(scene, sale=other).take_off_market(factor, listing_odds=1)
        return scene.take_off_market(factor, listing_odds=1)

    plant = story("trade", tell, lambda sale: _is_a_first_sale(sale) and other_half(sale) is not None)
    plant(county, replace(dose, effect=dose.effect / 2))


def _movers(county: County, dose: Dose) -> None:
    """Many buyers sell their old home at about the same time, to someone else."""
    draws = county.draws
    share = draws.uniform(0.2, 0.4)
    for position, sale in enumerate(county.sales[:-60]):
        old_home = county.sales[position + draws.between(1, 59)]
        is_plain = not sale.has_story and not sale.buyer.is_company
        if is_plain and _is_a_first_sale(old_home) and draws.happens(share):
            sale.buyer.name = old_home.seller.name


FAULTS = (
    Fault(
        "co_heirs",
        "Buyer and seller are close kin: both are heirs of one estate, whose papers are filed on another parcel.",
        story("co_heirs", _co_heirs, _is_between_people),
        look_alike("co_heirs", _heirs_of_other_estates, _is_between_people),
        DOWN,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "business_partners",
        "Buyer and seller own a company together, which only the business registry shows.",
        story("business_partners", _business_partners, _is_between_people),
        look_alike("business_partners", _partners_of_other_people, _is_between_people),
        EITHER_WAY,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "adjoining_owner",
        "The buyer owns the home next door, and pays more than anyone else would.",
        _adjoining_owner,
        _owner_down_the_street,
        UP,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "trade",
        "Two owners swap homes, so both prices are whatever they chose to write down.",
        _trade,
        _movers,
        EITHER_WAY,
        sizes=SIZES,
        is_remote=True,
    ),
)
