"""The dollar amounts and percentages in a text, each with the precision at which it is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Kind = Literal["dollars", "percent", "rise", "fall", "foreign", "any"]
"""`rise` and `fall` are percentages after a verb such as `rose`, and `foreign` is money in another currency.

A number that stands alone in a field may be of `any` kind.
"""

# Sizes are whole numbers of these parts of a dollar, or of a percent.
PARTS = 10_000

_DIGITS = r"(?:\d{1,3}(?:[,\u00a0\u202f]\d{3}){1,4}(?!\d)|(?<=\$)\d \d{3}(?!\d| sq)|\d{1,15})(?:\.\d{1,15})?"
_AMOUNT = re.compile(
    r"(?:(?P<foreign>US ?\$|USD ?\$?|EUR ?|GBP ?|[€£])|(?P<currency>\$ ?|CAD ?))?"
    rf"(?<![\d.])(?P<digits>{_DIGITS})(?P<thousands>k\b)?"
    r"(?:(?P<points>[ -](?:percentage[ -]points?|pp)\b)|(?P<percent> ?%|[ -](?:per ?cent|pct)\b)"
    r"|(?P<foreign_after> (?:USD|EUR|GBP|US dollars|euros)\b)"
    r"|(?P<currency_after> ?\$(?!\d)| (?:CAD|dollars|bucks)\b| ?(?:/|a |per )mo(?:nth)?\b))?",
    re.ASCII | re.IGNORECASE,
)
# A word that says that the next amount, or both ends of the next range, is rounded or is only a bound.
_HEDGE = re.compile(
    r"(?:[~≈±<>≤≥]|\b(?:about|around|roughly|approx\w*|near\w*|almost|some|circa|close to|order of|over|under|above"
    r"|below|than|within|between|up to|at (?:most|least)|past|cross\w*|pass\w*|exceed\w*|topp\w*|low|mid|high))"
    r"[^a-z]{0,16}(?:(?:and|to|or|cad|c|ca)[^a-z]{0,4}){0,2}$",
    re.ASCII | re.IGNORECASE,
)
_MOVEMENT = re.compile(
    r"\b(?:(?P<rise>rose|risen|climbed|jumped|grew|gained|surged|soared|increased|(?<!go )up)"
    r"|fell|fallen|dropped|declined|decreased|slid|plunged|down)"
    r"(?: (?:by|about|roughly|nearly|almost|some|another|a further))* $",
    re.ASCII | re.IGNORECASE,
)
# How sure an author is, and within what margin, is no claim about the corpus.
_CONFIDENCE = re.compile(r" (?:confiden|sure|certain|interval|credible|ci\b)", re.ASCII | re.IGNORECASE)
_SEPARATORS = str.maketrans("", "", ", \u00a0\u202f")
_CHARACTERS_BEFORE = 40
_YEARS = range(1990, 2036)
_BARE_RENTS = range(1_000, 10_000)
_ROUND_STEPS = (500, 100, 50, 10, 5)
# However round a number is, it stands for nothing that is further off than this part of it.
_WIDEST_SLACK = Fraction(1, 10)
_FINEST_PLACE = Fraction(1, 100)


@dataclass(frozen=True)
class Amount:
    """It stands for any true size within `slack` of `size`."""

    text: str
    kind: Kind
    size: int
    slack: int


def amounts_in(text: str) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text):
        before = text[max(0, match.start() - _CHARACTERS_BEFORE) : match.start()]
        kind = _kind_of(match, before)
        is_a_margin = before.rstrip().endswith(("±", "+/-")) or _CONFIDENCE.match(text, match.end())
        if kind and not is_a_margin:
            scale = 1000 if match["thousands"] else 1
            yield _amount(match[0].strip(), kind, match["digits"], scale, is_hedged=bool(_HEDGE.search(before)))


def lone_amount(number: float, kind: Kind) -> Amount:
    """A number that is the whole of a field."""
    digits = f"{abs(number):.4f}".rstrip("0").rstrip(".")
    return _amount(f"{number:g}", kind, digits, scale=1, is_hedged=False)


def _kind_of(match: re.Match[str], before: str) -> Kind | None:
    if match["points"]:
        return "percent"
    if match["percent"]:
        movement = _MOVEMENT.search(before)
        if movement is None:
            return "percent"
        return "rise" if movement["rise"] else "fall"
    if match["foreign"] or match["foreign_after"]:
        return "foreign"
    if match["currency"] or match["currency_after"] or _looks_like_a_rent(match["digits"]):
        return "dollars"
    return None


def _looks_like_a_rent(digits: str) -> bool:
    """Leaving out the dollar sign hides no rent. Only one that is written like a year is let through."""
    whole = int(digits.partition(".")[0].translate(_SEPARATORS))
    return whole in _BARE_RENTS and ("," in digits or whole not in _YEARS)


def _amount(text: str, kind: Kind, digits: str, scale: int, *, is_hedged: bool) -> Amount:
    size = Fraction(digits.translate(_SEPARATORS)) * scale
    last_place = Fraction(scale, 10 ** len(digits.partition(".")[2]))
    # Rows are read to the cent, and so is a price that is written with more decimals.
    slack = max(last_place, _FINEST_PLACE) / 2
    if is_hedged:
        step = next((step for step in _ROUND_STEPS if size % step == 0), 0)
        slack = max(last_place, min(Fraction(step, 2), size * _WIDEST_SLACK))
    # One part more allows for the rounding of the true size.
    return Amount(text, kind, round(size * PARTS), round(slack * PARTS) + 1)
