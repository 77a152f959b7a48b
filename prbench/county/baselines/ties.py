"""Who is tied to whom, from records that are not about the parcel that was sold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from prbench.county.baselines.reading import Deed, Records
from prbench.county.world import papers
from prbench.county.years import FIRST_YEAR


class Ties:
    def __init__(self, records: Records) -> None:
        self._parcels = records.parcels
        self._estates = defaultdict(set)
        for parcel in records.parcels.values():
            for filing in parcel.filings:
                if filing.description in papers.HEIRSHIP.descriptions:
                    self._estates[filing.second].add(filing.first)
        self._companies = defaultdict(set)
        for name, company in records.companies.items():
            for principal in company.principals:
                self._companies[principal].add(name)
        self._conveyances = {(deed.grantor, deed.grantee) for deed in records.deeds}

    def between_the_parties(self, deed: Deed) -> Iterator[str]:
        if self._estates[deed.grantor] & self._estates[deed.grantee]:
            yield "co_heirs"
        if self._companies[deed.grantor] & self._companies[deed.grantee]:
            yield "business_partners"
        if (deed.grantee, deed.grantor) in self._conveyances:
            yield "trade"
        street, _, lot = deed.parcel.pin.rpartition("-")
        beside = [self._parcels.get(f"{street}-{int(lot) + step:03d}") for step in (-2, 2)]
        if any(home and home.rolls[FIRST_YEAR].owner == deed.grantee for home in beside):
            yield "adjoining_owner"
