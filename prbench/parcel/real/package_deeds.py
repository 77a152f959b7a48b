"""Find package deeds: one price for several parcels, which the file repeats on each of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Transfer:
    """What one row says of its deed. An empty text is unknown. `day` is exact only if `has_a_day`."""

    line: int
    county: str
    day: Hashable
    has_a_day: bool
    price: int
    area: str
    instrument: str
    parties: tuple[str, str]


def lines_of_packages(transfers: Sequence[Transfer]) -> set[int]:
    """Each parcel's sale must be there once. Two houses can fetch one price on one day, so there has to be more."""
    lines_by_sign = defaultdict(list)
    for transfer in transfers:
        if sign := _sign_of_one_deed(transfer):
            lines_by_sign[transfer.county, transfer.day, transfer.price, sign].append(transfer.line)
    return {line for lines in lines_by_sign.values() if len(lines) > 1 for line in lines}


def _sign_of_one_deed(transfer: Transfer) -> Hashable:
    """The best evidence that the row has. With none, the same day and area must do: a false truth costs more."""
    if transfer.instrument.strip("0\t "):
        return "instrument", transfer.instrument
    if any(transfer.parties):
        return "parties", transfer.parties
    return ("area", transfer.area) if transfer.has_a_day else None
