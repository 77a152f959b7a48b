"""A packet's comps: which of the assessor's labels are fair to score, and the traps that can be planted among them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore import stats
from benchcore.rng import Stream
from benchcore.scoring.spelling import words
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.real.cells import tidy
from prbench.parcel.real.sales import Sale

MECHANICAL_TRAPS = ("price_scale", "outlier", "duplicate_record")
# A planted outlier has one zero too many.
OUTLIER_FACTOR = 10
# A price is wild if, for the size, it is more than this many times above or below the usual one.
WILD_FACTOR = 2
# Words in a deed type, a party or a remark that tell an appraiser that a sale may not be usable.
_TELLTALES = re.compile(
    r"\b(?<!real )(?:famil|relat|estate|probate|will\b|execut|fiduc|conserv|trust|foreclos|bank|reo\b|sheriff|auction"
    r"|short sale|quit|qc\b|gift|love|divorce|court|part(?:ial)? int|1 2 int|parcels|multi|includ|new con|renov|rehab"
    r"|remodel|reno\b|flip|addition|demo|fire\b|damage|charit|church|govern|private"
    r"|not (?:on|listed)|off market|inter ?corp)"
)


@dataclass(frozen=True)
class Comp:
    """One row of a packet.

    Both copies of a duplicate have the same `sale_number`. `fault` is a trap's name, or None for a valid sale. A comp
    that is not `scored` may be kept or excluded. `had_wild_price` speaks of the county's record, never of a trap.
    """

    sale: Sale
    sale_number: int
    fault: str | None
    scored: bool
    had_wild_price: bool


def labelled(sales: Sequence[Sale], extra_telltales: Sequence[str]) -> list[Comp]:
    """A label is scored only where the record points the same way."""
    usual_rate = stats.median([_price_for_size(sale) for sale in sales if sale.valid])
    comps = []
    for number, sale in enumerate(sales, start=1):
        is_wild = _is_wild(_price_for_size(sale), usual_rate)
        looks_valid = not (is_wild or _parties_share_a_name(sale) or _has_telltale(sale, extra_telltales))
        comp = Comp(
            sale=sale,
            sale_number=number,
            fault=None if sale.valid else INVALID_SALE,
            scored=sale.valid == looks_valid,
            had_wild_price=is_wild,
        )
        comps.append(comp)
    return comps


def looks_ordinary(sale: Sale, nearby: Sequence[Sale], extra_telltales: Sequence[str]) -> bool:
    """Of a sale that counts as valid: nothing in its record, or in its price beside the others', speaks against it."""
    return labelled([sale, *nearby], extra_telltales)[0].scored


def with_only_traps_scored(comps: Sequence[Comp]) -> list[Comp]:
    """Without the assessor's labels, nothing is known of a sale but what was planted on it."""
    planted = {comp.sale_number for comp in comps if comp.fault}
    return [replace(comp, scored=comp.sale_number in planted) for comp in comps]


def _price_for_size(sale: Sale) -> int:
    return stats.share(sale.price, sale.size)


def _is_wild(rate: int, usual_rate: int) -> bool:
    return WILD_FACTOR * rate < usual_rate or rate > WILD_FACTOR * usual_rate


def _parties_share_a_name(sale: Sale) -> bool:
    if not sale.grantor or not sale.grantee:
        return False
    return sale.grantor.split()[-1] == sale.grantee.split()[-1]


def _has_telltale(sale: Sale, extra_telltales: Sequence[str]) -> bool:
    text = f"{sale.deed} {sale.grantor} {sale.grantee} {sale.remarks}"
    if _TELLTALES.search(_spaced_words(text)):
        return True
    return any(_mentions(text, tidy(telltale)) for telltale in extra_telltales)


def _mentions(text: str, telltale: str) -> bool:
    """A telltale without a word, such as `*`, is looked for as it is written."""
    if words(telltale):
        return _spaced_words(telltale) in _spaced_words(text)
    return telltale != "" and telltale in text


def _spaced_words(text: str) -> str:
    """With a space at each end too, so that one such text is found in another by whole words only."""
    return f" {' '.join(words(text))} "


def with_planted_traps(rng: Stream, comps: Sequence[Comp]) -> list[Comp]:
    """Up to three mechanical traps, each on a valid sale of its own. One valid sale always stays untouched."""
    clean = [comp for comp in comps if comp.scored and comp.fault is None]
    wanted = rng.between(1, len(MECHANICAL_TRAPS))
    room = max(0, len(clean) - 1)
    traps = rng.sample(MECHANICAL_TRAPS, min(wanted, room))
    planted = list(comps)
    for trap, comp in zip(traps, rng.shuffled(clean)):
        sale = comp.sale
        if trap == "outlier":
            sale = replace(sale, price=OUTLIER_FACTOR * sale.price)
        if trap != "duplicate_record":
            planted.remove(comp)
        planted.append(replace(comp, sale=sale, fault=trap))
    return planted
