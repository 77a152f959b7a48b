"""Transfers that are no sales on the open market. Each leaves a paper trail, and a price that is off."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from functools import partial

from prbench.county.faults.fault import (
    DOWN,
    EITHER_WAY,
    UP,
    Dose,
    Fault,
    Scene,
    deal_fault,
    has_no_story,
    look_alike,
    story,
)
from prbench.county.numbers import exp
from prbench.county.world import papers
from prbench.county.world.model import HOLDING_COMPANY, LESSOR, Conveyance, County, Distortion, Party, Sale, Tenancy
from prbench.county.years import FIRST_DAY

YEAR = 365


def _seller_is_a_person(sale: Sale) -> bool:
    return not sale.seller.is_company


def _held_for_years(sale: Sale) -> bool:
    return sale.closed - sale.seller_since > 3 * YEAR


def _is_the_last_sale_by_a_person(sale: Sale) -> bool:
    return sale.is_last and not sale.seller.is_company


def _buy_through_companies(scene: Scene, controller: Party) -> None:
    """The buyer becomes a company, which `controller` holds directly or through others."""
    county = scene.county
    scene.sale.has_story = True
    principal = controller
    for _ in range(scene.draws.choice((0, 1, 1, 2))):
        principal = county.incorporate(
            county.person(), principal, scene.sale.closed - 600, HOLDING_COMPANY, scene.about
        )
    county.incorporate(scene.sale.buyer, principal, scene.sale.closed, LESSOR, scene.about)


def _own_company(scene: Scene) -> Distortion:
    _buy_through_companies(scene, scene.sale.seller)
    return scene.take_off_market(exp(scene.direction * scene.size), listing_odds=0.5)


def _unrelated_company(scene: Scene) -> None:
    _buy_through_companies(scene, scene.county.person())


def _big_buyers(county: County) -> list[Party]:
    count = county.draws.between(2, 4)
    return [
        county.incorporate(county.person(), county.person(), FIRST_DAY - 2000, HOLDING_COMPANY) for _ in range(count)
    ]


def _assemblage(county: County, dose: Dose) -> None:
    buyers = _big_buyers(county)
    streets = list(dict.fromkeys(home.street for home in county.homes if home.township in dose.townships))
    wanted = {street: county.draws.choice(buyers) for street in county.draws.sample(streets, 26)}

    def tell(scene: Scene) -> Distortion:
        buyer = wanted[scene.sale.home.street]
        _buy_through_companies(scene, buyer)
        if scene.draws.happens(0.2):
            scene.file(papers.REZONING, scene.sale.closed + scene.draws.between(30, 300), (scene.sale.buyer, buyer))
        return scene.take_off_market(exp(scene.size), listing_odds=0.7)

    story("assemblage", tell, lambda sale: sale.home.street in wanted)(county, dose)


def _scattered_landlords(county: County, dose: Dose) -> None:
    buyers = _big_buyers(county)

    def tell(scene: Scene) -> None:
        sale = scene.sale
        _buy_through_companies(scene, scene.draws.choice(buyers))
        rent = county.rent_of(sale.home, sale.closed)
        county.tenancies.append(Tenancy(sale.closed + 60, sale.home, sale.buyer, county.person(), rent))

    look_alike("assemblage", tell, has_no_story)(county, dose)


def _price_fixed_earlier(paper: papers.Paper, scene: Scene) -> Distortion:
    sale = scene.sale
    market = scene.county.market
    agreed = scene.days_before(round(1.5 * YEAR), 5 * YEAR)
    distortion = scene.take_off_market(market.level(agreed) / market.level(sale.closed), listing_odds=0.15)
    scene.file(paper, agreed, (sale.seller, sale.buyer), round(sale.price, -3) if scene.draws.happens(0.4) else None)
    if paper is papers.OPTION:
        _move_in_as_tenant(scene, agreed)
    return distortion


def _move_in_as_tenant(scene: Scene, day: int) -> None:
    sale = scene.sale
    rent = scene.county.rent_of(sale.home, day)
    scene.county.tenancies.append(Tenancy(day, sale.home, sale.seller, sale.buyer, rent, scene.about))


def _forfeited_contract(scene: Scene) -> None:
    agreed = scene.days_before(2 * YEAR, 5 * YEAR)
    contract = scene.file(papers.LAND_CONTRACT, agreed, (scene.sale.seller, scene.county.person()))
    scene.county.release(contract, scene.draws.between(agreed + 100, scene.sale.closed - 100))


def _tenant_without_a_bargain(scene: Scene) -> None:
    """The tenant buys with a plain lease, or someone else's option ran out."""
    sale = scene.sale
    signed = scene.days_before(YEAR, 4 * YEAR)
    if not sale.has_story and scene.draws.happens(0.5):
        scene.file(papers.LEASE, signed, (sale.seller, sale.buyer))
        _move_in_as_tenant(scene, signed)
    else:
        scene.file(papers.OPTION, signed, (sale.seller, scene.county.person()))


def _family_sale(scene: Scene) -> Distortion:
    sale = scene.sale
    scene.file(papers.BENEFICIARY, scene.days_before(200, 5 * YEAR), (sale.seller, sale.buyer))
    if scene.draws.happens(0.25):
        sale.buyer.name = scene.county.names.person(sale.seller.name.partition(",")[0])
    return scene.take_off_market(exp(-scene.size), listing_odds=0.3)


def _namesake(scene: Scene) -> None:
    """The seller has relatives too, and the buyer may share a common surname."""
    sale = scene.sale
    scene.file(papers.BENEFICIARY, scene.days_before(200, 5 * YEAR), (sale.seller, scene.county.person()))
    if not sale.has_story and scene.draws.happens(0.25):
        sale.buyer.name = scene.county.names.person(sale.seller.name.partition(",")[0])


def serve_notice(scene: Scene, paper: papers.Paper, sender: Party) -> None:
    """In a fault it still stands at the closing. In a decoy it was lifted well before."""
    draws = scene.draws
    closed = scene.sale.closed
    served = scene.days_before(200, 400)
    notice = scene.file(paper, served, (sender, scene.sale.seller))
    lifted = closed + draws.between(3, 150) if scene.about else draws.between(served + 20, closed - 90)
    scene.county.release(notice, lifted)


def _foreclosure_notice(scene: Scene) -> None:
    serve_notice(scene, papers.FORECLOSURE, scene.draws.choice(scene.county.banks))


def _distress_sale(scene: Scene) -> Distortion:
    _foreclosure_notice(scene)
    scene.sale.remark = "Subject to third-party approval"
    return scene.take_off_market(exp(-scene.size), listing_odds=1.2)


def _public_taking(county: County, dose: Dose) -> None:
    authority = county.institution("REDEVELOPMENT AUTH")

    def tell(scene: Scene) -> Distortion:
        serve_notice(scene, papers.TAKING, authority)
        _buy_through_companies(scene, authority)
        return scene.take_off_market(exp(scene.size), listing_odds=0.5)

    story("public_taking", tell)(county, dose)


def _abandoned_taking(county: County, dose: Dose) -> None:
    authority = county.institution("DRAINAGE AUTH")
    look_alike("public_taking", lambda scene: serve_notice(scene, papers.TAKING, authority))(county, dose)


def _partial_interest(scene: Scene) -> Distortion:
    sale = scene.sale
    parts = scene.draws.choice((4, 5, 6, 8, 10))
    sale.legal = f"{sale.legal} UND {parts - 1}/{parts} INT"
    both = Party(f"{sale.buyer.name} ET AL", sale.buyer.address)
    sale.home.later_owners.append((sale.closed, both))
    return scene.take_off_market((parts - 1) / parts, listing_odds=0.5)


def _share_in_a_drive(scene: Scene) -> None:
    common = scene.draws.choice(("PVT DRIVE", "OUTLOT A", "COMMON WELL"))
    scene.sale.legal += f" & UND 1/{scene.draws.choice((2, 4, 6, 8))} INT IN {common}"


def _life_estate(scene: Scene) -> Distortion:
    sale = scene.sale
    sale.legal += scene.draws.choice((" RES L/E TO GRANTOR", " SUBJ TO GRANTORS L/E", " GRANTOR RES LIFE USE"))
    sale.home.later_owners.append((sale.closed, Party(f"{sale.seller.name} L/E", sale.home.address)))
    return scene.take_off_market(exp(-scene.size), listing_odds=0.5)


def _harmless_reservation(scene: Scene) -> None:
    scene.sale.legal += scene.draws.choice((" PRIOR L/E TERMINATED", " SUBJ TO ESMTS OF REC", " RES UTIL ESMT N 10 FT"))


def _follows_an_old_plain_sale(sale: Sale) -> bool:
    sales = sale.home.sales
    return sale.is_last and len(sales) > 1 and not sales[-2].has_story and sale.closed - sale.seller_since > 1.5 * YEAR


def _rerecorded_deed(scene: Scene) -> Distortion:
    sale = scene.sale
    original = sale.home.sales[-2]
    original.has_story = True
    sale.copy_of = original
    sale.seller = original.seller
    sale.buyer = original.buyer
    sale.loan_odds = 0
    return scene.take_off_market(original.price / sale.price, listing_odds=0)


def _corrective_deed(scene: Scene) -> None:
    """Recorded again too, but nobody took it for a sale."""
    sale = scene.sale
    day = sale.closed + scene.draws.between(30, 400)
    scene.county.conveyances.append(Conveyance(day, sale.home, "WD", sale.seller, sale.buyer, sale.legal))


FAULTS = (
    deal_fault(
        "own_company",
        "The buyer is the seller's own company, often through other companies.",
        EITHER_WAY,
        _own_company,
        _unrelated_company,
        suits=_seller_is_a_person,
        decoy_suits=has_no_story,
    ),
    Fault(
        "assemblage",
        "One buyer, behind many companies, pays a premium to put whole streets together.",
        _assemblage,
        _scattered_landlords,
        UP,
    ),
    deal_fault(
        "contract_payoff",
        "The deed completes a land contract, at the price that was agreed years before.",
        DOWN,
        partial(_price_fixed_earlier, papers.LAND_CONTRACT),
        _forfeited_contract,
        suits=_held_for_years,
        decoy_suits=_held_for_years,
    ),
    deal_fault(
        "tenant_option",
        "A tenant buys under an option, at the price that it fixed years before.",
        DOWN,
        partial(_price_fixed_earlier, papers.OPTION),
        _tenant_without_a_bargain,
        suits=_held_for_years,
    ),
    deal_fault(
        "family_sale",
        "The buyer is the seller's relative, mostly under another surname.",
        DOWN,
        _family_sale,
        _namesake,
        suits=_seller_is_a_person,
        decoy_suits=_seller_is_a_person,
    ),
    deal_fault(
        "distress_sale", "The seller sold with a foreclosure pending.", DOWN, _distress_sale, _foreclosure_notice
    ),
    Fault(
        "public_taking",
        "A public authority buys through a nominee, under threat of condemnation, and pays over the odds.",
        _public_taking,
        _abandoned_taking,
        UP,
    ),
    deal_fault(
        "partial_interest",
        "The price buys only a share of the home.",
        DOWN,
        _partial_interest,
        _share_in_a_drive,
        suits=_is_the_last_sale_by_a_person,
        decoy_suits=lambda sale: sale.legal == sale.home.legal,
    ),
    deal_fault(
        "life_estate",
        "The seller keeps the right to live in the home for life.",
        DOWN,
        _life_estate,
        _harmless_reservation,
        suits=_is_the_last_sale_by_a_person,
        decoy_suits=lambda sale: sale.legal == sale.home.legal,
    ),
    deal_fault(
        "rerecorded_deed",
        "An old deed was recorded again, and entered as a new sale at its old price.",
        DOWN,
        _rerecorded_deed,
        _corrective_deed,
        suits=_follows_an_old_plain_sale,
    ),
)
