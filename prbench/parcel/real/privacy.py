"""Replace owners' names, and keep what an appraiser reads from them: a shared name, a bank, an estate."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from benchcore.rng import Stream
from prbench.parcel.people import Person, Registry
from prbench.parcel.real.sales import Sale

# Two or more letters of any alphabet.
_WORD = re.compile(r"[^\W\d_]{2,}")
_KINDS_OF_PARTY = {"bank", "estate", "trust", "trustee", "llc", "inc", "corp", "sheriff", "mortgage", "church"}
_COMMON_WORDS = {"the", "and", "of", "for", "to", "in", "on", "et", "al", "jr", "sr", "co", "family", "sale"}


class Pseudonyms:
    """It knows the names of all parties in a file, since a remark on one sale may name a party to another."""

    def __init__(self, sales: Sequence[Sale]) -> None:
        self._real_names: set[str] = set()
        for sale in sales:
            self._real_names |= _names(sale.grantor) | _names(sale.grantee)

    def applied(self, sale: Sale, rng: Stream) -> Sale:
        registry = Registry(rng)
        seller = registry.person()
        shared_names = _names(sale.grantor) & _names(sale.grantee)
        buyer = registry.person(seller.surname if shared_names else None)
        return replace(
            sale,
            grantor=_pseudonym(sale.grantor, seller),
            grantee=_pseudonym(sale.grantee, buyer),
            remarks=_WORD.sub(self._masked, sale.remarks),
        )

    def _masked(self, match: re.Match[str]) -> str:
        word = match.group()
        return "[name]" if word.casefold() in self._real_names else word


def _words(text: str) -> set[str]:
    return {word.casefold() for word in _WORD.findall(text)}


def _names(party: str) -> set[str]:
    return _words(party) - _KINDS_OF_PARTY - _COMMON_WORDS


def _pseudonym(party: str, person: Person) -> str:
    """`First Bank of Niles` as, say, `(bank) Ann Novak`."""
    if not party:
        return ""
    kinds = [f"({kind})" for kind in sorted(_words(party) & _KINDS_OF_PARTY)]
    return " ".join([*kinds, str(person)])
