"""The text of a packet of real sales. A field that is unknown is left out."""

from __future__ import annotations

from collections.abc import Mapping

from benchcore import stats
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.real.cells import tidy
from prbench.parcel.real.column_map import ColumnMap
from prbench.parcel.real.comps import MECHANICAL_TRAPS, Comp
from prbench.parcel.real.neighbours import metres
from prbench.parcel.real.sales import Sale
from prbench.parcel.standard.prompt import answer_format
from prbench.parcel.standard.traps import TRAPS

DISTANCE_STEP_METRES = 10
TASK = f"""\
TASK
Estimate the price at which the subject sold on the valuation date, with an 80% interval (p10 to p90).
List the comps that an assessor would reject, and only those: sales that were not at arm's length, forced or estate \
sales, part interests, packages, houses that are new or changed since their assessment, and prices beyond belief.
Name the state, and the county or town, as the subject's situs gives them.
Raise each flag that applies to this packet, and no other.
Flags:
- {INVALID_SALE}: a comp that an assessor would reject."""


def render(item_id: str, subject: Sale, comps: Mapping[str, Comp], mapping: ColumnMap, *, planted: bool) -> str:
    comp_lines = [_comp_line(comp_id, comp, subject, mapping) for comp_id, comp in comps.items()]
    blocks = [
        _heading(item_id, subject, mapping),
        _subject_block(subject, mapping),
        "\n".join(["COMPARABLE SALES", *comp_lines]),
        _task(planted),
        answer_format(),
    ]
    return "\n\n".join(blocks) + "\n"


def _heading(item_id: str, subject: Sale, mapping: ColumnMap) -> str:
    sentences = ["These are real sales, as recorded; any names are invented."]
    if not mapping.columns.date:
        sentences.append("Only the month of each sale is known.")
    if not mapping.columns.has_a_place:
        sentences.append("Within the county or town, the comps were chosen without regard to place.")
    if not mapping.columns.label:
        sentences.append("The file does not say which sales an assessor rejected.")
    # The notes are split into words so that a line break in them can't start a block of its own.
    about = " ".join([*sentences, *map(tidy, mapping.notes.split())])
    return f"VALUATION PACKET {item_id}\nvaluation date: {subject.date}\n{about}"


def _subject_block(subject: Sale, mapping: ColumnMap) -> str:
    fields = {"situs county": f"{subject.county}, {mapping.state.upper()}", **_house_fields(subject, mapping)}
    lines = [f"{name}: {value}" for name, value in fields.items() if value]
    return "\n".join(["SUBJECT", *lines])


def _comp_line(comp_id: str, comp: Comp, subject: Sale, mapping: ColumnMap) -> str:
    sale = comp.sale
    fields = {
        "source": "COUNTY",
        "parcel": sale.parcel or f"P{comp.sale_number}",
        "sale_id": "S" + comp_id.removeprefix("C"),
        "date": sale.date,
        "deed": sale.deed,
        "grantor": sale.grantor,
        "grantee": sale.grantee,
        **_house_fields(sale, mapping),
        "metres_away": stats.round_to(metres(subject, sale), DISTANCE_STEP_METRES),
        "price": sale.price,
        "remarks": sale.remarks,
    }
    if comp.fault == "price_scale":
        fields["source"] = "SDF_RAW;layout=N(12,2)"
        fields["price"] = f"{100 * sale.price:014d}"
    if comp.fault == "duplicate_record":
        fields["date"] = f"{sale.date:%m/%d/%Y}"
    cells = [f"{name}={value}" for name, value in fields.items() if value]
    return " | ".join([comp_id, *cells])


def _house_fields(sale: Sale, mapping: ColumnMap) -> dict[str, object]:
    acres, hundredths = divmod(sale.centiacres, 100)
    return {
        "kind": sale.kind,
        "area": sale.area,
        mapping.columns.size_role: sale.size,
        "built": sale.built,
        "acres": f"{acres}.{hundredths:02d}" if sale.centiacres else "",
    }


def _task(planted: bool) -> str:
    lines = [TASK]
    if planted:
        lines += [f"- {trap}: {TRAPS[trap].meaning}" for trap in MECHANICAL_TRAPS]
    return "\n".join(lines)
