"""The paper that any county piles up. Its amount varies widely, so that no count or file size tells of a fault."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from prbench.county.world import papers
from prbench.county.world.homes import vacant_lot_beside
from prbench.county.world.model import LESSOR, REPAIR_TRADES, County, Parcel, Party, Tenancy
from prbench.county.years import FIRST_DAY, LAST_DAY

# On a home that sells these would raise a doubt, so here they go only to homes that never do.
_BETWEEN_PEOPLE = (papers.LAND_CONTRACT, papers.OPTION, papers.LEASE, papers.BENEFICIARY, papers.BILL_OF_SALE)


def pile_up_paper(county: County) -> None:
    draws = county.draws
    unsold = [home for home in county.homes if not home.sales]
    for _ in range(draws.between(5000, 11000)):
        _file_routinely(county)
    for paper in _BETWEEN_PEOPLE:
        for home in draws.sample(unsold, draws.between(60, 350)):
            _file_between_people(county, paper, home)
    for home in draws.sample(unsold, draws.between(200, 700)):
        _claim_against(county, home)
    shared = {sale.buyer.address for sale in county.sales if not sale.is_market}
    for home in county.homes:
        _let(county, home, shared)
    with_a_lot = {lot.pin[:-3] + f"{int(lot.pin[-3:]) - 1:03d}" for lot in county.lots}
    for home in draws.sample(unsold, draws.between(250, 700)):
        if home.pin not in with_a_lot and home.legal.startswith("LOT "):
            vacant_lot_beside(county, home, home.seen_value * draws.uniform(0.1, 0.3), home.first_owner)
    for _ in range(draws.between(600, 2200)):
        county.incorporate(county.person(), county.person(), draws.between(FIRST_DAY, LAST_DAY), LESSOR)
        if draws.happens(0.3):
            county.businesses.append(replace(county.businesses[-1], principal=county.person()))


def _file_routinely(county: County) -> None:
    """Half of these are filed around a closing, as in life."""
    draws = county.draws
    if draws.happens(0.5):
        sale = draws.choice(county.sales)
        home = sale.home
        day = sale.closed + draws.between(-90, 30)
    else:
        home = draws.choice(county.homes)
        day = draws.between(FIRST_DAY, LAST_DAY)
    paper = draws.choice(papers.ROUTINE)
    is_lien = paper.doc_type == "LIEN"
    parties = (county.person(), home.owner_on(day))
    filing = county.file(paper, day, home, parties, 1500 * draws.noise(0.9) if is_lien else None)
    if is_lien:
        county.release(filing, day + draws.between(5, 200))


def _file_between_people(county: County, paper: papers.Paper, home: Parcel) -> None:
    draws = county.draws
    day = draws.between(max(home.first_owned, FIRST_DAY - 1500), LAST_DAY)
    value = home.value(day) * county.market.level(day)
    amounts = {papers.LAND_CONTRACT: value, papers.OPTION: value, papers.BILL_OF_SALE: value * draws.uniform(0.03, 0.2)}
    county.file(paper, day, home, (home.first_owner, county.person()), amounts.get(paper))


def _claim_against(county: County, home: Parcel) -> None:
    draws = county.draws
    day = draws.between(FIRST_DAY, LAST_DAY)
    claimants: dict[papers.Paper, list[Party]] = {
        papers.FORECLOSURE: county.banks,
        papers.DEFERRED_DEBT: county.banks,
        papers.BUILDERS_LIEN: county.contractors[draws.choice(REPAIR_TRADES)],
    }
    paper = draws.choice(list(claimants))
    amount = None if paper is papers.FORECLOSURE else home.seen_value * draws.uniform(0.03, 0.3)
    claim = county.file(paper, day, home, (draws.choice(claimants[paper]), home.first_owner), amount)
    county.release(claim, day + draws.between(40, 900))


def _let(county: County, home: Parcel, shared: Collection[str]) -> None:
    """Owners who live elsewhere register some of their tenants. Family, at the `shared` addresses, has no lease."""
    draws = county.draws
    day = draws.between(FIRST_DAY, LAST_DAY)
    owner = home.owner_on(day)
    if not owner.lives_there and home.address not in shared and draws.happens(0.8):
        county.tenancies.append(Tenancy(day, home, owner, county.person(), county.rent_of(home, day)))
