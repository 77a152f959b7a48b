"""Replace owners' names, and keep what an appraiser reads from them: a shared name, a bank, an estate."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from benchcore.rng import Stream
from prbench.parcel.people import Registry
from prbench.parcel.real.sales import Sale

_WORD = re.compile(r"[^\W\d_]{2,}")
_KINDS = frozenset(("bank", "estate", "trust", "trustee", "llc", "inc", "corp", "sheriff", "mortgage", "church"))
_NO_NAMES = _KINDS | {"the", "and", "of", "for", "to", "in", "on", "et", "al", "jr", "sr", "co", "family", "sale"}


def _words(text: str) -> set[str]:
    return {word.casefold() for word in _WORD.findall(text)}


class Pseudonyms:
    def __init__(self, sales: Sequence[Sale]) -> None:
        self._names = {word for sale in sales for word in _words(f"{sale.grantor} {sale.grantee}")} - _NO_NAMES

    def applied(self, sale: Sale, rng: Stream) -> Sale:
        names = Registry(rng)
        seller = names.person()
        is_shared = (_words(sale.grantor) & _words(sale.grantee)) - _NO_NAMES
        buyer = names.person(seller.surname if is_shared else None)
        grantor, grantee = (
            " ".join([*(f"({kind})" for kind in sorted(_words(real) & _KINDS)), str(person)]) if real else ""
            for real, person in ((sale.grantor, seller), (sale.grantee, buyer))
        )
        remarks = _WORD.sub(lambda word: "[name]" if word[0].casefold() in self._names else word[0], sale.remarks)
        return replace(sale, grantor=grantor, grantee=grantee, remarks=remarks)
