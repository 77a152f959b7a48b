"""The text of a standard or hard packet. Its wording belongs to the released tiers and never changes."""

from __future__ import annotations

from prbench.parcel.notation import bare_parcel, us_date
from prbench.parcel.standard.packet import Packet, Sale
from prbench.parcel.standard.recipes import Recipe
from prbench.parcel.standard.sources import PriceStyle, Source
from prbench.parcel.standard.traps import TRAPS

_PRICE_FORMATS: dict[PriceStyle, str] = {
    "dollars": "${:,}",
    "plain": "{}",
    "decimal": "{}.00",
    "implied": "{:012d}00",
}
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


def comp_id(position: int) -> str:
    return f"C{position:02d}"


def render(recipe: Recipe, packet: Packet, item_id: str) -> str:
    subject = packet.market.subject
    county = f" {packet.county.name}, {packet.county.state}" if packet.county_shown else ""
    comps = "\n".join(_comp_line(sale, position, recipe.hard) for position, sale in enumerate(packet.sales, 1))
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
{_flag_legend(recipe)}

{answer_format()}
"""


def _flag_legend(recipe: Recipe) -> str:
    if recipe.hard:
        return "Flags: " + ", ".join(recipe.traps)
    return "Flags:\n" + "\n".join(f"- {name}: {TRAPS[name].meaning}" for name in recipe.traps)


def _comp_line(sale: Sale, position: int, hard: bool) -> str:
    source = sale.source
    fields: dict[str, object] = {
        "source": _source_label(source, hard),
        "parcel": sale.parcel if source.dashed_parcels else bare_parcel(sale.parcel),
        "town": sale.town,
        "sale_id": source.id_style.format(county=sale.county.code, year=sale.date.year, number=sale.number),
        "date": us_date(sale.date) if source.us_dates else sale.date.isoformat(),
        "deed": _deed_label(sale, hard),
        "grantor": sale.grantor,
        "grantee": sale.grantee,
        "parcels_in_sale": sale.parcels_in_sale,
        "sqft": sale.house.sqft,
        "built": sale.house.built,
        "acres": sale.house.acres,
        "price": _PRICE_FORMATS[source.price_style].format(sale.price),
    }
    if hard:
        del fields["parcels_in_sale"]
    cells = [f"{name}={value}" for name, value in fields.items()]
    return " | ".join([comp_id(position), *cells])


def _source_label(source: Source, hard: bool) -> str:
    if source.price_style == "implied" and not hard:
        return f"{source.name};layout=N(12,2)"
    return source.name


def _deed_label(sale: Sale, hard: bool) -> str:
    if hard:
        return "QC" if sale.quitclaim else "WD"
    return "QUITCLAIM" if sale.quitclaim else "WARRANTY"
