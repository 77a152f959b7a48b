"""Read a packet's text back into records."""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass

from benchcore.scoring.spelling import read_number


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
    subject: Building
    subject_fields: dict[str, str]
    comps: list[Comp]


def bare_parcel(parcel: str) -> str:
    return re.sub(r"[-. ]", "", parcel)


def read_date(text: str) -> datetime.date | None:
    if match := re.fullmatch(r"(\d\d)/(\d\d)/(\d{4})", text):
        return datetime.date(int(match[3]), int(match[1]), int(match[2]))
    return datetime.date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None


def building(fields: dict[str, str]) -> Building:
    size = read_number(fields.get("sqft")) or read_number(fields.get("assessed")) or 1
    return Building(size, read_number(fields.get("built")), read_number(fields.get("acres")), "sqft" not in fields)


def subject_block(prompt: str) -> dict[str, str]:
    block = prompt.partition("\nSUBJECT\n")[2].partition("\n\n")[0]
    return {name: value.strip() for name, _, value in (line.partition(":") for line in block.split("\n"))}


def read_packet(prompt: str) -> Reading:
    comps = []
    for comp_id, rest in re.findall(r"^(C\d\d) \| (.*)$", prompt, re.MULTILINE):
        fields = {name: value for name, _, value in (cell.partition("=") for cell in rest.split(" | "))}
        price, parcel = read_number(fields["price"]) or 0, bare_parcel(fields.get("parcel", ""))
        comps.append(Comp(comp_id, building(fields), price, parcel, read_date(fields["date"]), fields))
    subject = subject_block(prompt)
    return Reading(building(subject), subject, comps)
