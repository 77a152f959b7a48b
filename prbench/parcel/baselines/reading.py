"""Read a packet's text back into records."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass

from benchcore.scoring.spelling import read_number
from prbench.parcel.key import Jurisdiction
from prbench.parcel.places import county_of_parcel

_COMP_LINE = re.compile(r"^(C\d\d) \| (.*)$", re.MULTILINE)
_FLAG_LINE = re.compile(r"^- (\w+): ", re.MULTILINE)
_US_DATE = re.compile(r"(?P<month>\d\d)/(?P<day>\d\d)/(?P<year>\d{4})")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Building:
    """`size` is living area or, where a county's file has none, assessed value."""

    size: float
    built: float | None
    acres: float | None
    is_assessed: bool


@dataclass(frozen=True)
class Comp:
    id: str
    building: Building
    price: float
    parcel: str
    date: datetime.date | None
    fields: dict[str, str]

    def text(self, name: str) -> str:
        return self.fields.get(name, "")


@dataclass(frozen=True)
class Reading:
    """`flag_names` are the flags that the packet lists with a meaning."""

    subject: Building
    subject_fields: dict[str, str]
    comps: list[Comp]
    flag_names: tuple[str, ...] = ()

    def situs(self) -> Jurisdiction:
        """Where the subject lies. If the packet names no county, the parcel number tells."""
        name, _, state = self.subject_fields["situs county"].rpartition(", ")
        if not name:
            county = county_of_parcel(self.subject_fields["parcel"])
            if county:
                return Jurisdiction(county.state, county.name)
        return Jurisdiction(state, name)

    def mail_leaves_the_state(self) -> bool:
        state = self.situs().state
        mail = self.subject_fields.get("mailing address", state)
        mail_state = mail[-2:]
        return mail_state != state


def read_packet(prompt: str) -> Reading:
    comps = [_read_comp(comp_id, cells) for comp_id, cells in _COMP_LINE.findall(prompt)]
    subject = subject_block(prompt)
    return Reading(building(subject), subject, comps, tuple(_FLAG_LINE.findall(prompt)))


def _read_comp(comp_id: str, cells: str) -> Comp:
    fields = _named_values(cells.split(" | "), "=")
    return Comp(
        id=comp_id,
        building=building(fields),
        price=read_number(fields["price"]) or 0,
        parcel=bare_parcel(fields.get("parcel", "")),
        date=read_date(fields["date"]),
        fields=fields,
    )


def subject_block(prompt: str) -> dict[str, str]:
    _, _, after_title = prompt.partition("\nSUBJECT\n")
    block, _, _ = after_title.partition("\n\n")
    fields = _named_values(block.split("\n"), ":")
    return {name: value.strip() for name, value in fields.items()}


def _named_values(entries: Iterable[str], separator: str) -> dict[str, str]:
    fields = {}
    for entry in entries:
        name, _, value = entry.partition(separator)
        fields[name] = value
    return fields


def building(fields: dict[str, str]) -> Building:
    return Building(
        size=read_number(fields.get("sqft")) or read_number(fields.get("assessed")) or 1,
        built=read_number(fields.get("built")),
        acres=read_number(fields.get("acres")),
        is_assessed="sqft" not in fields,
    )


def bare_parcel(parcel: str) -> str:
    return re.sub(r"[-. ]", "", parcel)


def surname(party: str) -> str:
    return party.split(" ")[-1]


def read_date(text: str) -> datetime.date | None:
    if match := _US_DATE.fullmatch(text):
        return datetime.date(int(match["year"]), int(match["month"]), int(match["day"]))
    if _ISO_DATE.fullmatch(text):
        return datetime.date.fromisoformat(text)
    return None
