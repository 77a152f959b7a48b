"""The true sales, month by month, and the listings and loans that go with them."""

from __future__ import annotations

from typing import Callable

from prbench.county.world.homes import SALE_DEVIATION
from prbench.county.world.model import County, Drift, Listing, Loan, Parcel, Sale
from prbench.county.years import MONTHS, YEARS, day_of

SHORTEST_HOLD_DAYS = 420
_BUSY_MONTHS = (0.75, 0.8, 0.95, 1.05, 1.2, 1.25, 1.2, 1.15, 1.0, 0.95, 0.85, 0.85)
_REMARKS = (
    "Move-in ready",
    "Quiet street, close to schools",
    "Fenced yard and full basement",
    "Lots of natural light",
    "Motivated seller",
    "Newer roof and furnace",
    "Must see",
    "Open floor plan",
    "Mature trees, large garage",
    "First time on market in years",
    "Well kept, one owner",
    "Priced to sell",
)


def sell_homes(county: County) -> None:
    draws = county.draws
    monthly = len(county.homes) * draws.uniform(0.095, 0.11) / 12
    titles = [county.names.institution("TITLE") for _ in range(5)]
    title_weights = [draws.between(10, 30) for _ in titles]
    paper_share = draws.uniform(0.3, 0.36)
    for year in YEARS:
        pace = monthly * draws.noise(0.04)
        for month in MONTHS:
            count = round(pace * _BUSY_MONTHS[month - 1] * draws.noise(0.06))
            for day in sorted(day_of(year, month, draws.between(1, 28)) for _ in range(count)):
                title = titles[draws.weighted(title_weights)]
                _sell(county, _home_that_sells(county, day), day, title, on_paper=draws.happens(paper_share))


def _home_that_sells(county: County, day: int) -> Parcel:
    """Each taste is a choice between two homes that the tastes before it would have picked."""
    draws = county.draws
    tastes: list[tuple[Drift | None, Callable[[Parcel], float]]] = [
        (county.taste_for_size, lambda home: home.sqft),
        (county.taste_for_quality, lambda home: home.quality),
        (county.taste_for_street, lambda home: home.trend.size),
    ]

    def pick(count: int) -> Parcel:
        if count == 0:
            home = draws.choice(county.homes)
            return home if day - _owned_since(home) >= SHORTEST_HOLD_DAYS else pick(0)
        taste, trait = tastes[count - 1]
        if taste is None or not draws.happens(abs(taste.size) * taste.ramp.at(day)):
            return pick(count - 1)
        better = max if taste.size > 0 else min
        return better(pick(count - 1), pick(count - 1), key=trait)

    return pick(len(tastes))


def _owned_since(home: Parcel) -> int:
    return home.sales[-1].closed if home.sales else home.first_owned


def _sell(county: County, home: Parcel, day: int, title: str, *, on_paper: bool) -> None:
    draws = county.draws
    # Now and then an honest sale is a bargain or a folly, so that an odd price alone proves nothing.
    deviation = SALE_DEVIATION * county.drifts["spread of prices"].factor(day)
    luck = draws.noise(deviation * (2.3 if draws.happens(0.06) else 1))
    price = home.value(day) * county.market.level(day) * luck
    buyer = county.person()
    buyer.lives_there = draws.happens(0.8)
    sale = Sale(
        home=home,
        closed=day,
        seller=home.owner_on(day),
        seller_since=_owned_since(home),
        buyer=buyer,
        cash_price=price,
        price=price,
        title_company=title,
        on_paper=on_paper,
        recorded=day if draws.happens(0.4) else day + draws.between(1, 12),
        stated_day=day,
        legal=home.legal,
    )
    home.sales.append(sale)
    county.sales.append(sale)


def close_sales(county: County) -> None:
    """Round each price as people do, then list and finance it. Agents and lenders go by the contract, true or not."""
    draws = county.draws
    listed_share = draws.uniform(0.5, 0.62)
    markup = draws.uniform(1.0, 1.04)
    loan_share = draws.uniform(0.76, 0.84)
    for sale in county.sales:
        step = draws.choice((100, 500, 500, 1000, 1000))
        sale.price = sale.copy_of.price if sale.copy_of else round(sale.price / step) * step
        if draws.happens(listed_share * sale.listing_odds):
            sale.listing = _listing(county, sale, markup)
        borrowing = 0.35 if sale.buyer.is_company else 0.7
        if sale.loan is None and draws.happens(borrowing * sale.loan_odds):
            sale.loan = _bank_loan(county, sale, loan_share)


def _listing(county: County, sale: Sale, markup: float) -> Listing:
    """When sellers ask more over the odds, homes also take longer to sell. That is what gives such a drift away."""
    draws = county.draws
    overreach = county.drifts["asking prices"].factor(sale.closed)
    days_on_market = round(45 * (1 + 11 * (overreach - 1)) * draws.noise(0.55))
    ended = sale.closed - draws.between(20, 55)
    asking = round(sale.price * markup * overreach * draws.noise(0.045), -3) - 100
    remarks = draws.sample(_REMARKS, draws.between(1, 2))
    if sale.remark and draws.happens(0.45):
        remarks[0] = sale.remark
    return Listing(ended - days_on_market, ended, round(asking), ". ".join(draws.shuffled(remarks)))


def _bank_loan(county: County, sale: Sale, loan_share: float) -> Loan:
    draws = county.draws
    share = loan_share * county.drifts["loan sizes"].factor(sale.closed) + draws.normal(0.055)
    if draws.happens(0.2):
        share *= draws.uniform(0.55, 1)
    rate = round(8 * (county.market.rate(sale.closed) + draws.normal(0.3))) / 8
    months = draws.choice((360, 360, 360, 240, 180))
    return Loan(draws.choice(county.banks), round(sale.price * share / 100) * 100, rate, months)
