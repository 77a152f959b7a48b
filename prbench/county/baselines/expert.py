"""`expert`: the ceiling. It knows what kinds of fault exist, and must find which are present, where, and how large."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import sqrt
from statistics import median

from benchcore.schema import Item, JsonObject
from prbench.county.baselines import offices
from prbench.county.baselines.estimating import Observation, Picture
from prbench.county.baselines.evidence import Evidence, Finding
from prbench.county.baselines.reading import Deed, Parcel, Records, SaleRow, read_records
from prbench.county.baselines.streets import street_gains
from prbench.county.questions import question_in
from prbench.county.tier import MOST_DISTRUSTED
from prbench.county.years import STUDY_YEAR, day_of, month_of, year_of

EXAMPLES_PER_KIND = 4
# The standard error of a median price, when nothing was repaired, and what each repaired sale adds to its square.
PLAIN_DOUBT = 0.0005
DOUBT_PER_REPAIR = 1.2e-8


@dataclass(eq=False)
class _Transfer:
    """A deed that was, or was entered as, a sale. `price` is None until a withheld one is estimated."""

    id: str
    deed: Deed
    closed: int
    price: float | None
    kinds: list[str] = field(default_factory=list)
    story: Finding | None = None

    @property
    def home(self) -> Parcel:
        return self.deed.parcel

    @property
    def is_market(self) -> bool:
        return self.story is None or self.story.cash_price is not None


@dataclass(frozen=True)
class Review:
    """A county as the expert believes it, and examples of each kind of fault that it found."""

    picture: Picture
    examples: dict[str, list[str]]


def solve(item: Item) -> JsonObject:
    question = question_in(item.task)
    found = review(read_records(item.files))
    per_kind = min(EXAMPLES_PER_KIND, MOST_DISTRUSTED // max(1, len(found.examples)))
    distrusted = [record for records in found.examples.values() for record in records[:per_kind]]
    kinds = [*found.examples, *(["selection"] if found.picture.quality else [])]
    return found.picture.estimate(question).answer(question, distrusted, f"Repaired: {', '.join(kinds) or 'nothing'}.")


@lru_cache(maxsize=1)
def review(records: Records, overlooked: Collection[str] = ()) -> Review:
    """The fairness tests name a kind as `overlooked`, to see what leaving it unrepaired would cost."""
    transfers = _transfers(records, overlooked)
    recent = [each for each in transfers if year_of(each.closed) == STUDY_YEAR]
    sold = dict.fromkeys(each.home for each in recent)
    deduction = 0 if "net_assessment" in overlooked else offices.homestead_deduction(records)
    chased = offices.chased_homes(records, sold, deduction)
    for transfer in recent:
        if transfer.home in chased:
            transfer.kinds.append("sales_chasing")

    examples = defaultdict(list)
    for transfer in sorted(recent, key=lambda each: len(each.kinds)):
        for kind in transfer.kinds:
            examples[kind].append(transfer.id)
    if deduction:
        unsold = [home for home in records.homes if home.study_roll.homestead and not home.deeds]
        examples["net_assessment"] = [home.study_roll.id for home in unsold]

    quality = {} if "selection" in overlooked else offices.unseen_quality(records, sold)
    repairs = sum(bool(each.kinds) for each in recent if each.is_market)
    observations = _observations(transfers, known_quality=quality)
    picture = Picture(
        homes=records.homes,
        sales=observations,
        quality=quality,
        street_gains={} if "uneven_turnover" in overlooked else street_gains(records.homes, observations, quality),
        remodelled=_remodelled(transfers),
        deduction=deduction,
        doubt=sqrt(PLAIN_DOUBT * PLAIN_DOUBT + DOUBT_PER_REPAIR * repairs),
    )
    return Review(picture, {kind: ids for kind, ids in examples.items() if len(ids) >= offices.FEWEST_CASES})


def _transfers(records: Records, overlooked: Collection[str]) -> list[_Transfer]:
    calendar = offices.Calendar(records)
    misreported = offices.misreported_prices(records)
    evidence = Evidence(records)
    rows = {sale.deed: sale for sale in records.sales}
    transfers = []
    for deed in records.deeds:
        sale = rows.get(deed)
        closed = calendar.closing(deed, sale)
        if sale:
            transfer = _as_reported(sale, closed, misreported, overlooked)
            story = evidence.story_of(deed, closed, transfer.price or 0)
            if story and story.kind not in overlooked:
                transfer = replace(transfer, price=story.cash_price, story=story, kinds=[story.kind, *transfer.kinds])
            transfers.append(transfer)
        elif _looks_like_a_sale(deed, rows) and "withheld_sales" not in overlooked:
            transfers.append(_Transfer(deed.id, deed, closed, None, ["withheld_sales"]))
    return transfers


def _as_reported(sale: SaleRow, closed: int, misreported: dict[str, float], overlooked: Collection[str]) -> _Transfer:
    """With the faults of the offices undone."""
    transfer = _Transfer(sale.id, sale.deed, sale.day, sale.price)
    factor = misreported.get(sale.title_company, 1)
    kind = "gross_prices" if factor > 1 else "net_prices"
    if factor != 1 and kind not in overlooked:
        transfer.price = sale.price / factor
        transfer.kinds.append(kind)
    if closed < sale.day - offices.LONG_DELAY_DAYS and "recording_dates" not in overlooked:
        transfer.closed = closed
        transfer.kinds.append("recording_dates")
    return transfer


def _looks_like_a_sale(deed: Deed, rows: dict[Deed, SaleRow]) -> bool:
    """A deed to a stranger that corrects no other."""
    peers = [other for other in deed.parcel.deeds if other.grantee == deed.grantee]
    is_the_first = peers[0] is deed and not any(other in rows for other in peers)
    return is_the_first and not deed.grantee.startswith(deed.grantor)


def _monthly_levels(transfers: list[_Transfer]) -> dict[tuple[int, int], float]:
    ratios = defaultdict(list)
    for each in transfers:
        if each.price and not each.story:
            ratios[month_of(each.closed)].append(each.price / each.home.first_appraisal)
    return {month: median(values) for month, values in ratios.items()}


def _observations(transfers: list[_Transfer], known_quality: Collection[Parcel]) -> list[Observation]:
    levels = _monthly_levels(transfers)
    observations = []
    for each in transfers:
        if not each.is_market or month_of(each.closed) not in levels:
            continue
        has_grown = any(issued < each.closed for issued in each.home.additions)
        is_as_described = not has_grown and not (each.story and each.story.home_was_changed)
        is_comparable = not known_quality or each.home in known_quality
        price = each.price or each.home.first_appraisal * levels[month_of(each.closed)]
        shows_level = each.price is not None and is_as_described and is_comparable
        observations.append(Observation(each.home, each.closed, price, shows_level))
    return observations


def _remodelled(transfers: list[_Transfer]) -> dict[Parcel, float]:
    """The work is done some months before the sale, and its worth is the price's excess."""
    levels = _monthly_levels(transfers)
    latest = day_of(STUDY_YEAR, 7)
    return {
        each.home: each.price / each.home.first_appraisal / levels[month_of(each.closed)]
        for each in transfers
        if each.price and "hidden_remodel" in each.kinds and each.closed < latest
    }
