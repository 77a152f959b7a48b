"""Who is tied to whom, from records that are about other things."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from prbench.county.baselines.reading import Deed, Parcel, Records
from prbench.county.world import papers
from prbench.county.years import FIRST_YEAR

LONG_BEFORE_DAYS = 300
_ROUTINE = {description for paper in papers.ROUTINE for description in paper.descriptions}


class Ties:
    def __init__(self, records: Records) -> None:
        self._parcels = records.parcels
        self._estates = defaultdict(set)
        for parcel in records.parcels.values():
            for filing in parcel.filings:
                if filing.description in papers.HEIRSHIP.descriptions:
                    self._estates[filing.second].add(filing.first)
        self._registry = records.companies
        self._partnerships = defaultdict(set)
        for name, company in records.companies.items():
            if len(company.principals) > 1:
                for person in self._people_behind(name):
                    self._partnerships[person].add(name)
        self._by_address = {home.address: home for home in records.homes}
        self._conveyances = {(deed.grantor, deed.grantee) for deed in records.deeds}

    def _people_behind(self, name: str) -> set[str]:
        if name not in self._registry:
            return {name}
        return {person for principal in self._registry[name].principals for person in self._people_behind(principal)}

    def _is_owned_by(self, home: Parcel | None, person: str) -> bool:
        return home is not None and person in self._people_behind(home.rolls[FIRST_YEAR].owner)

    def between_the_parties(self, deed: Deed, closed: int) -> Iterator[str]:
        if self._estates[deed.grantor] & self._estates[deed.grantee]:
            yield "co_heirs"
        if self._partnerships[deed.grantor] & self._partnerships[deed.grantee]:
            yield "business_partners"
        if (deed.grantee, deed.grantor) in self._conveyances:
            yield "trade"
        street, _, lot = deed.parcel.pin.rpartition("-")
        next_door = [self._parcels.get(f"{street}-{int(lot) + step:03d}") for step in (-2, 2)]
        if any(self._is_owned_by(home, deed.grantee) for home in next_door):
            yield "adjoining_owner"
        buyers_home = self._by_address.get(deed.grantee_address)
        if buyers_home is not deed.parcel and self._is_owned_by(buyers_home, deed.grantor):
            yield "household"
        routine = [paper for paper in deed.parcel.filings if paper.description in _ROUTINE]
        if any(paper.second == deed.grantee and paper.day < closed - LONG_BEFORE_DAYS for paper in routine):
            yield "unrecorded_contract"
