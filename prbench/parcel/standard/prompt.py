"""The text of a standard or hard packet."""

from __future__ import annotations

from functools import cache

from prbench.parcel.standard.packet import Packet, Sale
from prbench.parcel.standard.traps import TRAPS

_PRICE_STYLES = {"dollars": "${:,}", "plain": "{}", "decimal": "{}.00", "implied": "{:012d}00"}
TASK = """\
TASK
Estimate the subject's market value on the valuation date, with an 80% interval (p10 to p90).
Use only arm's-length, single-parcel sales in the subject's own county, each sale once and at a credible price.
List the comps that fail this test, and only those. Name the state and county in which the subject parcel lies.
Raise each flag that applies to this packet, and no other."""


def answer_format(*, corrections: bool = False) -> str:
    corrected = '\n "corrected_comps": {<comp id>: <dollars>},' if corrections else ""
    return f"""\
ANSWER FORMAT
End your reply with one JSON object:
{{"estimate_usd": <dollars>, "p10_usd": <dollars>, "p90_usd": <dollars>,
 "jurisdiction": {{"state": "<two letters>", "county": "<name>"}},{corrected}
 "excluded_comps": [<comp ids>], "flags": [<flag names>], "rationale": "<a sentence or two>"}}"""


@cache
def comp_id(position: int) -> str:
    return f"C{position:02d}"


def render(packet: Packet, item_id: str) -> str:
    subject = packet.market.subject
    county = f" {packet.county.name}, {packet.county.state}" if packet.county_shown else ""
    if packet.hard:
        flags = "Flags: " + ", ".join(TRAPS)
    else:
        flags = "Flags:\n" + "\n".join(f"- {name}: {trap.meaning}" for name, trap in TRAPS.items())
    comps = "\n".join(_comp(packet, sale, position) for position, sale in enumerate(packet.sales, 1))
    return f"""\
VALUATION PACKET {item_id}
valuation date: {packet.valuation_date}
The records come from several county extracts along the Indiana-Michigan line, as received.

SUBJECT
parcel: {packet.parcel}
situs county:{county}
mailing address: {packet.street}, {packet.mail_town}, {packet.mail_state}
sqft: {subject.sqft}
built: {subject.built}
acres: {subject.acres}

COMPARABLE SALES
{comps}

{TASK}
{flags}

{answer_format()}
"""


def _comp(packet: Packet, sale: Sale, position: int) -> str:
    source, date = sale.source, sale.date
    told_layout = source.price_style == "implied" and not packet.hard
    deeds = ("WD", "QC") if packet.hard else ("WARRANTY", "QUITCLAIM")
    parcel = sale.parcel if source.dashed_parcels else sale.parcel.replace("-", "").replace(".", "")
    sale_id = source.id_style.format(county=sale.county.code, year=date.year, number=sale.number)
    day = f"{date.month:02d}/{date.day:02d}/{date.year}" if source.us_dates else date.isoformat()
    count, house = "" if packet.hard else f" | parcels_in_sale={sale.parcels_in_sale}", sale.house
    return (
        f"{comp_id(position)} | source={source.name}{';layout=N(12,2)' if told_layout else ''} | parcel={parcel}"
        f" | town={sale.town} | sale_id={sale_id} | date={day} | deed={deeds[sale.quitclaim]}"
        f" | grantor={sale.grantor!s} | grantee={sale.grantee!s}{count} | sqft={house.sqft} | built={house.built}"
        f" | acres={house.acres} | price={_PRICE_STYLES[source.price_style].format(sale.price)}"
    )
