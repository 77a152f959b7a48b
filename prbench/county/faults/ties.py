"""Buyers and sellers who are no strangers. No paper says so: the tie shows in records that are about other things."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from dataclasses import replace

from prbench.county.faults.fault import DOWN, EITHER_WAY, UP, Dose, Fault, Scene, look_alike, story
from prbench.county.numbers import exp
from prbench.county.world import papers
from prbench.county.world.model import LESSOR, County, Distortion, Parcel, Party, Sale
from prbench.county.years import FIRST_DAY

# Such deals look like any other from outside: they are listed and financed as often, and are only a little off.
SIZES = (0.105, 0.13)
THROUGH_A_COMPANY = 0.8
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


def _company_of(scene: Scene, person: Party, company: Party | None = None) -> Party:
    formed_before = min(FIRST_DAY, scene.sale.closed - 400) if company else scene.sale.closed - 1900
    return scene.county.incorporate(company or scene.county.person(), person, formed_before, LESSOR, scene.about)


def _go_into_business(scene: Scene, people: list[Party]) -> None:
    """The registry has a row for each member. Most hold their share through a company of their own."""
    county = scene.county
    members = [_company_of(scene, each) if scene.draws.happens(THROUGH_A_COMPANY) else each for each in people]
    first, *others = scene.draws.shuffled(members)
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


def _settled_homes(county: County) -> dict[str, Parcel]:
    """By parcel number, the homes that never change hands, and whose owner has no part in a story yet."""
    return {
        home.pin: home
        for home in county.homes
        if not home.sales and not home.later_owners and not home.first_owner.is_company
    }


def _give_second_house(scene: Scene, person: Party, house: Parcel) -> None:
    """It is titled to a company of theirs, as second houses often are."""
    _company_of(scene, person, company=house.first_owner)


def _house_nearby(settled: dict[str, Parcel], sale: Sale, doors_away: int) -> Parcel | None:
    """Homes have even lot numbers."""
    street, _, lot = sale.home.pin.rpartition("-")
    pins = (f"{street}-{int(lot) + side * 2 * doors_away:03d}" for side in (1, -1))
    return next((settled[pin] for pin in pins if pin in settled), None)


def _adjoining_owner(county: County, dose: Dose) -> None:
    settled = _settled_homes(county)

    def tell(scene: Scene) -> Distortion:
        next_door = _house_nearby(settled, scene.sale, doors_away=1)
        assert next_door
        _give_second_house(scene, scene.sale.buyer, settled.pop(next_door.pin))
        return scene.take_off_market(exp(scene.size), listing_odds=1)

    story("adjoining_owner", tell, lambda sale: _house_nearby(settled, sale, doors_away=1) is not None)(county, dose)


def _owner_down_the_street(county: County, dose: Dose) -> None:
    settled = _settled_homes(county)

    def tell(scene: Scene) -> None:
        if house := _house_nearby(settled, scene.sale, doors_away=scene.draws.between(4, 40)):
            _give_second_house(scene, scene.sale.buyer, settled.pop(house.pin))

    look_alike("adjoining_owner", tell, _is_between_people)(county, dose)


def _household(county: County, dose: Dose) -> None:
    houses = county.draws.shuffled(list(_settled_homes(county).values()))

    def tell(scene: Scene) -> Distortion:
        house = houses.pop()
        _give_second_house(scene, scene.sale.seller, house)
        scene.sale.buyer.address = house.address
        return scene.take_off_market(exp(scene.direction * scene.size), listing_odds=1)

    story("household", tell, _is_between_people)(county, dose)


def _second_houses_and_local_buyers(county: County, dose: Dose) -> None:
    """Many sellers own another house, and many buyers live in the county, though not in that house."""
    houses = county.draws.shuffled(list(_settled_homes(county).values()))

    def tell(scene: Scene) -> None:
        _give_second_house(scene, scene.sale.seller, houses.pop())

    look_alike("household", tell, _is_between_people)(county, dose)
    for sale in county.sales:
        if "household" not in sale.faults and not sale.buyer.is_company and county.draws.happens(0.5):
            sale.buyer.address = county.draws.choice(county.homes).address


def _is_a_first_sale(sale: Sale) -> bool:
    return sale.seller is sale.home.first_owner


def _name_the_buyer_early(scene: Scene, day: int) -> None:
    paper = scene.draws.choice(papers.TO_THE_OCCUPANT)
    scene.file(paper, day, (scene.county.person(), scene.sale.buyer))


def _unrecorded_contract(scene: Scene) -> Distortion:
    market = scene.county.market
    closed = scene.sale.closed
    agreed = closed - scene.draws.between(500, 1000)
    _name_the_buyer_early(scene, agreed + scene.draws.between(10, 120))
    return scene.take_off_market(market.level(agreed) / market.level(closed), listing_odds=0.8)


def _papers_while_under_contract(scene: Scene) -> None:
    _name_the_buyer_early(scene, scene.sale.closed - scene.draws.between(0, 60))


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
            sale.buyer.address = old_home.home.address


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
        "Buyer and seller own a company together, mostly through companies of their own.",
        story("business_partners", _business_partners, _is_between_people),
        look_alike("business_partners", _partners_of_other_people, _is_between_people),
        EITHER_WAY,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "adjoining_owner",
        "The buyer's company owns the home next door, so the buyer pays more than anyone else would.",
        _adjoining_owner,
        _owner_down_the_street,
        UP,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "household",
        "The buyer lives, with no lease, in another house that the seller's company owns.",
        _household,
        _second_houses_and_local_buyers,
        EITHER_WAY,
        sizes=SIZES,
        is_remote=True,
    ),
    Fault(
        "unrecorded_contract",
        "The buyer had the house for years under a contract that was never recorded, and pays the price of that day.",
        story("unrecorded_contract", _unrecorded_contract, lambda sale: sale.closed - sale.seller_since > 1100),
        look_alike("unrecorded_contract", _papers_while_under_contract),
        DOWN,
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
