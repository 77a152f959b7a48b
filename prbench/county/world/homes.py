"""The place: its townships, streets and homes, and the building work that the permit office knows of."""

from __future__ import annotations

from dataclasses import dataclass

from prbench.county.numbers import exp, ln
from prbench.county.world import papers
from prbench.county.world.draws import Draws
from prbench.county.world.market import EARLIEST_YEAR, Market
from prbench.county.world.model import REMODELLER, REPAIR_TRADES, Change, County, Drift, Parcel, Party, Permit, Ramp
from prbench.county.world.names import Names
from prbench.county.years import FIRST_DAY, FIRST_YEAR, LAST_DAY, STUDY_YEAR, day_of

TOWNSHIPS = 8
HOMES_PER_STREET = 100
SIZE_ELASTICITY = 0.7
QUALITY_DEVIATION = 0.065
SALE_DEVIATION = 0.038
SHARE_WITH_AN_ADDITION = 0.04
_UPKEEP = ("ROOF", "HVAC", "ELEC", "PLUMB", "FENCE", "SEPTIC", "FOUNDATION REP")


@dataclass(frozen=True)
class _Street:
    name: str
    township: str
    value: float
    era: int
    trend: Drift


def found_county(draws: Draws, market: Market, drifts: dict[str, Drift]) -> County:
    names = Names(draws)

    def institutions(kind: str, count: int) -> list[Party]:
        return [Party(names.institution(kind), names.address(), False, True) for _ in range(count)]

    county = County(
        name=names.word().title(),
        draws=draws,
        names=names,
        market=market,
        townships=[names.institution("TWP") for _ in range(TOWNSHIPS)],
        banks=institutions("BANK", 7) + institutions("CREDIT UNION", 3) + institutions("MTG CO", 4),
        agents=institutions("AGENT SVCS", 6),
        drifts=drifts,
        street_deviation=draws.uniform(0.052, 0.062),
    )
    for trade in (REMODELLER, *REPAIR_TRADES):
        firms = [county.incorporate(county.person(), county.person(), FIRST_DAY - 400, trade) for _ in range(14)]
        county.contractors[trade] = firms
    _build_streets(county)
    _do_building_work(county)
    return county


def _build_streets(county: County) -> None:
    draws = county.draws
    typical_value = draws.uniform(140_000, 260_000)
    township_values = [typical_value * draws.noise(0.14) for _ in county.townships]
    parting = Ramp(day_of(FIRST_YEAR + 1), draws.between(day_of(STUDY_YEAR - 1, 3), day_of(STUDY_YEAR - 1, 9)))
    for number in range(draws.between(100, 108)):
        township = number % TOWNSHIPS
        street = _Street(
            name=county.names.street(),
            township=county.townships[township],
            value=township_values[township] * draws.noise(0.11),
            era=draws.between(1935, 2005),
            trend=Drift(draws.normal(county.street_deviation), parting),
        )
        for lot in range(1, HOMES_PER_STREET + 1):
            pin = f"{township + 1:02d}-{number + 101}-{2 * lot:03d}"
            county.homes.append(_home(county, pin, street))


def _home(county: County, pin: str, street: _Street) -> Parcel:
    draws = county.draws
    lot = int(pin[-3:])
    log_size = draws.normal(0.28)
    log_acres = draws.normal(0.4)
    built = street.era + draws.between(-12, 12)
    lots = f"LOTS {lot} & {lot + 1}" if draws.happens(0.1) else f"LOT {lot}"
    bought = draws.between(day_of(max(EARLIEST_YEAR, built)), FIRST_DAY - 1)
    home = Parcel(
        pin=pin,
        township=street.township,
        street=street.name,
        address=f"{100 + 3 * lot} {street.name}",
        legal=f"{lots} {street.name.split()[0]} ADD",
        sqft=round(1650 * exp(log_size)),
        built=built,
        acres=round(0.3 * exp(log_acres), 2),
        seen_value=street.value * exp(SIZE_ELASTICITY * log_size + 0.08 * log_acres + 0.002 * (built - 1970)),
        quality=draws.noise(QUALITY_DEVIATION),
        first_owner=county.person(),
        first_owned=bought,
        trend=street.trend,
    )
    home.first_owner.lives_there = draws.happens(0.75)
    if draws.happens(0.85):
        price = home.value(bought) * county.market.level(bought) * draws.noise(SALE_DEVIATION)
        home.first_price = round(price / 500) * 500
    return home


def vacant_lot_beside(county: County, home: Parcel, value: float, owner: Party) -> Parcel:
    number = int(home.pin[-3:]) + 1
    lot = Parcel(
        pin=f"{home.pin[:-3]}{number:03d}",
        township=home.township,
        street=home.street,
        address=f"{100 + 3 * number} {home.street}",
        legal=f"LOT {number} {home.street.split()[0]} ADD",
        sqft=0,
        built=0,
        acres=round(home.acres * county.draws.noise(0.2), 2),
        seen_value=value,
        quality=1,
        first_owner=owner,
        first_owned=home.first_owned,
        trend=home.trend,
    )
    county.lots.append(lot)
    return lot


def _do_building_work(county: County) -> None:
    """Additions add value, and the assessor learns of them. Upkeep adds none, though it can cost as much."""
    draws = county.draws
    for home in draws.sample(county.homes, round(SHARE_WITH_AN_ADDITION * len(county.homes))):
        issued = draws.between(day_of(FIRST_YEAR, 2), LAST_DAY - 200)
        growth = draws.uniform(1.08, 1.35)
        change = Change(issued + 120, exp(SIZE_ELASTICITY * ln(growth)), round(home.sqft * (growth - 1)))
        home.changes.append(change)
        cost = round(home.seen_value * (change.factor - 1) * draws.noise(0.3), -2)
        county.permits.append(Permit(issued, home, "ADDN", round(cost)))
        if draws.happens(0.3):
            builder = draws.choice(county.contractors[REMODELLER])
            lien = county.file(papers.BUILDERS_LIEN, change.day, home, (builder, home.first_owner), cost)
            county.release(lien, change.day + draws.between(20, 70))
    for _ in range(draws.between(2500, 4500)):
        cost = round(9000 * draws.noise(0.8), -2)
        permit = Permit(
            draws.between(FIRST_DAY, LAST_DAY), draws.choice(county.homes), draws.choice(_UPKEEP), round(cost)
        )
        county.permits.append(permit)
