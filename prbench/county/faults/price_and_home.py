"""True market sales whose price covers more or less than the home, or whose home is not the one on the roll."""
# BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387

from __future__ import annotations

from prbench.county.faults.fault import DOWN, UP, Dose, Fault, Scene, deal_fault, has_no_story, look_alike, story
from prbench.county.faults.not_market import serve_notice
from prbench.county.numbers import exp, present_value_share
from prbench.county.world import papers
from prbench.county.world.homes import vacant_lot_beside
from prbench.county.world.model import (
    REMODELLER,
    REPAIR_TRADES,
    Change,
    County,
    Distortion,
    Filing,
    Loan,
    Party,
    Permit,
    Sale,
)


def _lend_to_the_buyer(scene: Scene, lender: Party, rate: float, months: int) -> Distortion:
    """The price rises until the down payment and the note are together worth the cash price."""
    sale = scene.sale
    rate = round(8 * rate) / 8
    lent_share = scene.draws.uniform(0.7, 0.92)
    worth = present_value_share(rate, scene.county.market.rate(sale.closed), months)
    distortion = scene.reprice(1 / (1 - lent_share * (1 - worth))) if scene.about else Distortion()
    sale.loan = Loan(lender, round(sale.price * lent_share / 100) * 100, rate, months)
    sale.has_story = True
    if lender is sale.seller:
        sale.remark = "Flexible terms available"
    return distortion


def _seller_financing(scene: Scene) -> Distortion:
    rate = scene.county.market.rate(scene.sale.closed) - scene.draws.uniform(1.5, 3.5)
    return _lend_to_the_buyer(scene, scene.sale.seller, rate, scene.draws.choice((180, 240, 360)))


def _seller_lends_at_the_going_rate(scene: Scene) -> None:
    rate = scene.county.market.rate(scene.sale.closed) + scene.draws.normal(0.15)
    _lend_to_the_buyer(scene, scene.sale.seller, rate, scene.draws.choice((180, 240, 360)))


def _rate_buydown(scene: Scene) -> Distortion:
    """The seller pays a bank to cut the buyer's rate, and gets it back in the price."""
    rate = scene.county.market.rate(scene.sale.closed) - scene.draws.uniform(0.9, 2.0)
    return _lend_to_the_buyer(scene, scene.draws.choice(scene.county.banks), rate, 360)


def _subsidised_loans(county: County, dose: Dose) -> None:
    """As cheap, but the state pays for these, so the price is untouched."""
    agency = county.institution("HOUSING FINANCE AUTH")

    def tell(scene: Scene) -> None:
        _lend_to_the_buyer(scene, agency, county.market.rate(scene.sale.closed) - scene.draws.uniform(0.9, 2.0), 360)

    look_alike("rate_buydown", tell, has_no_story)(county, dose)


def _could_have_a_lot_beside(sale: Sale) -> bool:
    """Only a home's one sale, so that no lot is made twice, and it has one owner until then."""
    return len(sale.home.sales) == 1 and sale.legal == sale.home.legal and sale.legal.startswith("LOT ")


def _side_lot(scene: Scene) -> Distortion:
    sale = scene.sale
    lot = vacant_lot_beside(scene.county, sale.home, sale.home.seen_value * scene.size, sale.seller)
    lot.later_owners.append((sale.closed, sale.buyer))
    _, number, plat = sale.home.legal.split(" ", 2)
    sale.legal = f"LOTS {number} & {int(number) + 1} {plat}"
    sale.remark = "Room to spread out"
    return scene.reprice(1 + lot.seen_value / sale.home.value(sale.closed))


def _seller_keeps_the_lot(scene: Scene) -> None:
    sale = scene.sale
    vacant_lot_beside(scene.county, sale.home, sale.home.seen_value * scene.size, sale.seller)


def _near_the_closing(scene: Scene) -> int:
    return scene.sale.closed + scene.draws.between(0, 25)


def _personal_property(scene: Scene) -> Distortion:
    sale = scene.sale
    scene.file(papers.BILL_OF_SALE, _near_the_closing(scene), (sale.seller, sale.buyer), sale.price * scene.size)
    sale.remark = "Price includes furnishings and equipment"
    return scene.reprice(1 + scene.size)


def _goods_sold_to_someone_else(scene: Scene) -> None:
    sale = scene.sale
    day = sale.closed + scene.draws.between(-20, 20)
    scene.file(papers.BILL_OF_SALE, day, (sale.seller, scene.county.person()), sale.price * scene.size)


def _seller_credit(scene: Scene) -> Distortion:
    sale = scene.sale
    credit = 0.8 * scene.size
    scene.file(papers.SELLER_CREDIT, _near_the_closing(scene), (sale.seller, sale.buyer), sale.price * credit)
    sale.remark = "Ask about buyer incentives"
    return scene.reprice(1 + credit)


def _grant_to_the_buyer(scene: Scene) -> None:
    sale = scene.sale
    giver = scene.draws.choice(scene.county.banks)
    scene.file(papers.PUBLIC_GRANT, _near_the_closing(scene), (giver, sale.buyer), sale.price * 0.8 * scene.size)


def _deferred_debt(scene: Scene) -> Filing:
    sale = scene.sale
    parties = (scene.draws.choice(scene.county.banks), sale.seller)
    return scene.file(papers.DEFERRED_DEBT, scene.days_before(200, 2000), parties, sale.price * 0.9 * scene.size)


def _assumed_debt(scene: Scene) -> Distortion:
    sale = scene.sale
    debt = _deferred_debt(scene)
    scene.file(papers.ASSUMPTION, _near_the_closing(scene), (debt.first, sale.buyer)).refers_to = debt
    return scene.reprice(1 - 0.9 * scene.size)


def _debt_paid_at_closing(scene: Scene) -> None:
    scene.county.release(_deferred_debt(scene), _near_the_closing(scene))


def _unpaid_contractor(scene: Scene, trade: int) -> int:
    """Gives the day on which the work was done."""
    sale = scene.sale
    done = scene.days_before(60, 300)
    contractor = scene.draws.choice(scene.county.contractors[trade])
    cost = sale.price * scene.size * scene.draws.noise(0.15)
    lien = scene.file(papers.BUILDERS_LIEN, done, (contractor, sale.seller), cost)
    scene.county.release(lien, _near_the_closing(scene))
    return done


def _change_the_home(sale: Sale, day: int, factor: float) -> Distortion:
    """The price is a true one, but of another home than the roll describes."""
    sale.home.changes.append(Change(day, factor))
    sale.cash_price *= factor
    sale.price *= factor
    return Distortion(comparable=factor)


def _hidden_remodel(scene: Scene) -> Distortion:
    scene.sale.remark = "New kitchen and baths"
    return _change_the_home(scene.sale, _unpaid_contractor(scene, REMODELLER), 1 + scene.size)


def _costly_repair(scene: Scene) -> None:
    _unpaid_contractor(scene, scene.draws.choice(REPAIR_TRADES))


def _order_to_repair(scene: Scene) -> None:
    sale = scene.sale
    inspector = scene.county.agents[0]
    serve_notice(scene, papers.UNSAFE_BUILDING, inspector)
    repaired = sale.closed + 2 if scene.about else sale.closed - 150
    cost = round(sale.price * scene.size * scene.draws.noise(0.3) / 100) * 100
    scene.county.permits.append(Permit(repaired + scene.draws.between(0, 30), sale.home, "STRUCT REP", cost))


def _unrepaired_damage(scene: Scene) -> Distortion:
    sale = scene.sale
    _order_to_repair(scene)
    sale.remark = "Sold as is, bring your tools"
    factor = exp(-scene.size)
    sale.home.changes.append(Change(sale.closed + 100, 1 / factor))
    return _change_the_home(sale, sale.closed - 200, factor)


FAULTS = (
    deal_fault(
        "seller_financing",
        "The seller lends at a low rate, and the price is higher for it.",
        UP,
        _seller_financing,
        _seller_lends_at_the_going_rate,
        decoy_suits=has_no_story,
    ),
    Fault(
        "rate_buydown",
        "The seller paid the buyer's bank for a rate well below the market's, and the price is higher for it.",
        story("rate_buydown", _rate_buydown),
        _subsidised_loans,
        UP,
        is_remote=True,
    ),
    deal_fault(
        "side_lot",
        "The price also buys the vacant lot next door, which only the deed's legal description shows.",
        UP,
        _side_lot,
        _seller_keeps_the_lot,
        suits=_could_have_a_lot_beside,
        decoy_suits=_could_have_a_lot_beside,
    ),
    deal_fault(
        "personal_property",
        "The price includes furniture or equipment, which has a bill of sale.",
        UP,
        _personal_property,
        _goods_sold_to_someone_else,
    ),
    deal_fault(
        "seller_credit",
        "The seller hands a part of the price back at the closing.",
        UP,
        _seller_credit,
        _grant_to_the_buyer,
    ),
    deal_fault(
        "assumed_debt",
        "The buyer takes over a debt on the home, and the price shows only the rest.",
        DOWN,
        _assumed_debt,
        _debt_paid_at_closing,
    ),
    deal_fault(
        "hidden_remodel",
        "The home was remodelled without a permit, which only a builder's lien shows.",
        UP,
        _hidden_remodel,
        _costly_repair,
        suits=lambda sale: sale.is_last,
        spoils=("values",),
    ),
    deal_fault(
        "unrepaired_damage",
        "The home was sold damaged, under an order to repair it.",
        DOWN,
        _unrepaired_damage,
        _order_to_repair,
        spoils=("values",),
    ),
)
