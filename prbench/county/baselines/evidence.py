"""What the papers say of one sale. No check here looks at whether the price is odd."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from prbench.county.baselines.reading import Deed, Filing, Mortgage, Records
from prbench.county.baselines.ties import Ties
from prbench.county.numbers import mean, present_value_share
from prbench.county.world import papers
from prbench.county.world.model import REMODELLER
from prbench.county.world.papers import Paper
from prbench.county.years import month_of

# Percentage points below what banks charged that month.
CHEAP_LOAN = 0.7
USUAL_SHARE_OF_CHEAP_LOANS = 0.03
# A landlord's purchases lie about one to a street, and an assembler's many.
PURCHASES_PER_STREET = 2.5
_TWO_LOTS = re.compile(r"LOTS \d+ & (\d+) ")
_SHARE_OF_THE_HOME = re.compile(r"UND \d+/\d+ INT(?! IN)")
_LIFE_ESTATE = re.compile(r"RES L/E|GRANTORS L/E|LIFE USE")


@dataclass(frozen=True)
class Finding:
    """A sale's story. `cash_price` is None for a transfer that was no market sale."""

    kind: str
    cash_price: float | None = None
    home_was_changed: bool = False


def _is_from_a_bank(loan: Mortgage) -> bool:
    return loan.lender.endswith(("BANK", "CREDIT UNION", "MTG CO"))


def _going_rates(loans: list[Mortgage]) -> dict[tuple[int, int], float]:
    """By month. Cheap loans would pull a plain median down, so it is taken again without them."""
    by_month = defaultdict(list)
    for loan in loans:
        by_month[month_of(loan.day)].append(loan.rate)
    going = {month: median(rates) for month, rates in by_month.items()}
    for _ in range(2):
        going = {month: mean([rate for rate in by_month[month] if rate > going[month] - CHEAP_LOAN]) for month in going}
    return going


def loan_for(deed: Deed) -> Mortgage | None:
    return next((loan for loan in deed.parcel.mortgages if loan.borrower == deed.grantee), None)


class Evidence:
    def __init__(self, records: Records) -> None:
        self._records = records
        loans = [loan for parcel in records.parcels.values() for loan in parcel.mortgages if _is_from_a_bank(loan)]
        self._bank_rates = _going_rates(loans)
        self._rates_are_bought_down = sum(map(self._is_cheap, loans)) > USUAL_SHARE_OF_CHEAP_LOANS * len(loans)
        self._ties = Ties(records)
        streets = defaultdict(list)
        for deed in records.deeds:
            if deed.grantee in records.companies:
                streets[self._owners_of(deed.grantee)[-1]].append(deed.parcel.street)
        self._assemblers = {name for name, each in streets.items() if len(each) > PURCHASES_PER_STREET * len(set(each))}

    def _owners_of(self, name: str) -> list[str]:
        """The party itself, and then each principal above it."""
        chain = [name]
        while chain[-1] in self._records.companies:
            chain.append(self._records.companies[chain[-1]].principals[0])
        return chain

    def story_of(self, deed: Deed, closed: int, price: float) -> Finding | None:
        kind = next(self._reasons_to_drop(deed, closed), None)
        if kind:
            return Finding(kind)
        return next(self._repairs(deed, closed, price), None)

    def _reasons_to_drop(self, deed: Deed, closed: int) -> Iterator[str]:
        if any(_is_repeated_by(earlier, deed) for earlier in deed.parcel.deeds):
            yield "rerecorded_deed"
        owners = self._owners_of(deed.grantee)
        if deed.grantor in owners:
            yield "own_company"
        if _stands_at(deed, papers.TAKING, closed):
            yield "public_taking"
        if owners[-1] in self._assemblers:
            yield "assemblage"
        if _stands_at(deed, papers.FORECLOSURE, closed):
            yield "distress_sale"
        if _between_the_parties(deed, papers.LAND_CONTRACT):
            yield "contract_payoff"
        if _between_the_parties(deed, papers.OPTION):
            yield "tenant_option"
        if _between_the_parties(deed, papers.BENEFICIARY):
            yield "family_sale"
        if _SHARE_OF_THE_HOME.search(deed.legal):
            yield "partial_interest"
        if _LIFE_ESTATE.search(deed.legal):
            yield "life_estate"
        yield from self._ties.between_the_parties(deed, closed)

    def _repairs(self, deed: Deed, closed: int, price: float) -> Iterator[Finding]:
        loan = loan_for(deed)
        if loan and self._is_cheap(loan) and loan.lender == deed.grantor:
            yield Finding("seller_financing", self._cash_equivalent(price, loan))
        home = deed.parcel
        if (lots := _TWO_LOTS.match(deed.legal)) and not _TWO_LOTS.match(home.legal):
            lot = self._records.parcels[f"{home.pin[:-3]}{int(lots[1]):03d}"]
            yield Finding("side_lot", price * home.first_appraisal / (home.first_appraisal + lot.first_appraisal))
        if bill := _between_the_parties(deed, papers.BILL_OF_SALE):
            yield Finding("personal_property", price - bill.amount)
        if credit := _between_the_parties(deed, papers.SELLER_CREDIT):
            yield Finding("seller_credit", price - credit.amount)
        for assumption in _filed(deed, papers.ASSUMPTION):
            if assumption.second == deed.grantee:
                debt = next(filing for filing in home.filings if filing.id == assumption.refers_to)
                yield Finding("assumed_debt", price + debt.amount)
        if self._was_remodelled(deed):
            yield Finding("hidden_remodel", price, home_was_changed=True)
        if _stands_at(deed, papers.UNSAFE_BUILDING, closed):
            yield Finding("unrepaired_damage", price, home_was_changed=True)
        if loan and self._is_cheap(loan) and self._rates_are_bought_down and _is_from_a_bank(loan):
            yield Finding("rate_buydown", self._cash_equivalent(price, loan))

    def _is_cheap(self, loan: Mortgage) -> bool:
        return loan.rate < self._bank_rates[month_of(loan.day)] - CHEAP_LOAN

    def _cash_equivalent(self, price: float, loan: Mortgage) -> float:
        worth = present_value_share(loan.rate, self._bank_rates[month_of(loan.day)], loan.months)
        return price - loan.amount * (1 - worth)

    def _was_remodelled(self, deed: Deed) -> bool:
        """A remodeller's lien against the seller, for work that no permit explains."""
        for lien in _filed(deed, papers.BUILDERS_LIEN):
            is_permitted = any(0 <= lien.day - issued < 365 for issued in deed.parcel.additions)
            if (
                lien.second == deed.grantor
                and self._records.companies[lien.first].trade == REMODELLER
                and not is_permitted
            ):
                return True
        return False


def _is_repeated_by(earlier: Deed, deed: Deed) -> bool:
    """A corrective deed may be recorded before a delayed original, so only a long gap counts."""
    same_parties = (earlier.grantor, earlier.grantee) == (deed.grantor, deed.grantee)
    return same_parties and deed.recorded - earlier.recorded > 220


def _filed(deed: Deed, paper: Paper) -> list[Filing]:
    return [filing for filing in deed.parcel.filings if filing.description in paper.descriptions]


def _between_the_parties(deed: Deed, paper: Paper) -> Filing | None:
    parties = (deed.grantor, deed.grantee)
    return next((filing for filing in _filed(deed, paper) if (filing.first, filing.second) == parties), None)


def _stands_at(deed: Deed, paper: Paper, closed: int) -> bool:
    """A notice to the seller that had not been lifted. The margin allows for a closing date that is only estimated."""
    lifted = {filing.refers_to for filing in deed.parcel.filings if filing.day < closed - 45}
    return any(notice.second == deed.grantor and notice.id not in lifted for notice in _filed(deed, paper))
