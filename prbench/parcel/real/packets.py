"""From real sales to items and keys. A subject is a valid sale whose price is withheld as the truth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore import stats
from benchcore.base import codec
from benchcore.rng import Stream
from benchcore.schema import Generated, Item
from benchcore.scoring.spelling import words
from prbench.parcel.key import Jurisdiction, Key
from prbench.parcel.real import INVALID_SALE
from prbench.parcel.real.column_map import ColumnMap
from prbench.parcel.real.neighbours import Neighbours, metres
from prbench.parcel.real.privacy import Pseudonyms
from prbench.parcel.real.sales import Sale
from prbench.parcel.standard.prompt import answer_format, comp_id
from prbench.parcel.standard.traps import TRAPS

COMPS, FEWEST_COMPS, FEWEST_VALID = 7, 5, 4
LOWEST_SUBJECT_PRICE = 1_000
TRIES_PER_PACKET = 25
MECHANICAL = ("price_scale", "outlier", "duplicate_record")
# Words in a deed type, a party or a remark that tell an appraiser that a sale may not be usable.
_TELLTALES = re.compile(
    r"\b(?<!real )(?:famil|relat|estate|probate|will\b|execut|fiduc|conserv|trust|foreclos|bank|reo\b|sheriff|auction"
    r"|short sale|quit|qc\b|gift|love|divorce|court|part(?:ial)? int|1 2 int|parcels|multi|includ|new con|renov|rehab"
    r"|remodel|reno\b|flip|addition|demo|fire\b|damage|charit|church|govern|private"
    r"|not (?:on|listed)|off market|inter ?corp)"
)
TASK = f"""\
TASK
Estimate the price at which the subject sold on the valuation date, with an 80% interval (p10 to p90).
List the comps that an assessor would reject, and only those: sales that were not at arm's length, forced or estate \
sales, part interests, packages, houses that are new or changed since their assessment, and prices beyond belief.
Name the state, and the county or town, as the subject's situs gives them.
Raise each flag that applies to this packet, and no other.
Flags:
- {INVALID_SALE}: a comp that an assessor would reject."""


@dataclass(frozen=True)
class _Row:
    """`fault` is a trap's name, or None for a valid sale. A row that is not `scored` may be kept or excluded."""

    sale: Sale
    number: int
    fault: str | None
    scored: bool


@dataclass(frozen=True)
class Builder:
    name: str
    mapping: ColumnMap
    seed: str
    plant: bool

    def build(self, sales: Sequence[Sale], size: int) -> Generated:
        neighbours, pseudonyms = Neighbours(sales), Pseudonyms(sales)
        subjects = [sale for sale in sales if sale.valid and sale.price >= LOWEST_SUBJECT_PRICE]
        pairs: list[tuple[Item, Key]] = []
        for subject in Stream(self.seed, "subjects").sample(subjects, min(len(subjects), TRIES_PER_PACKET * size)):
            comps = neighbours.of(subject, COMPS)
            if len(comps) >= FEWEST_COMPS and sum(comp.valid for comp in comps) >= FEWEST_VALID:
                rng = Stream(self.seed, "packet", len(pairs))
                comps = [pseudonyms.applied(comp, rng) for comp in comps]
                pairs.append(self._packet(rng, f"{self.name}-{len(pairs) + 1:04d}", subject, comps))
            if len(pairs) == size:
                break
        return Generated([item for item, _ in pairs], [codec.encode(key, defaults=False) for _, key in pairs])

    def _has_telltale(self, sale: Sale) -> bool:
        text = " ".join(words(f"{sale.deed} {sale.grantor} {sale.grantee} {sale.remarks}"))
        own = any(f" {' '.join(words(telltale))} " in f" {text} " for telltale in self.mapping.telltales)
        same_name = sale.grantor and sale.grantor.split()[-1:] == sale.grantee.split()[-1:]
        return bool(own or same_name or _TELLTALES.search(text))

    def _packet(self, rng: Stream, item_id: str, subject: Sale, comps: Sequence[Sale]) -> tuple[Item, Key]:
        usual = stats.median([stats.share(comp.price, comp.size) for comp in comps if comp.valid])
        wild = [not usual <= 2 * stats.share(comp.price, comp.size) <= 4 * usual for comp in comps]
        # A label is scored only where the record points the same way.
        rows = [
            _Row(
                comp, number, None if comp.valid else INVALID_SALE, comp.valid != (is_wild or self._has_telltale(comp))
            )
            for number, (comp, is_wild) in enumerate(zip(comps, wild))
        ]
        rows = rng.shuffled(_planted(rng, rows) if self.plant else rows)
        by_id = {comp_id(position): row for position, row in enumerate(rows, 1)}
        faults = sorted({row.fault for row in rows if row.fault and row.scored})
        unsure = {INVALID_SALE: "outlier" in faults or not all(row.scored for row in rows), "outlier": any(wild)}
        offered = (INVALID_SALE, *(MECHANICAL if self.plant else ()))
        copies = [row.number for row in rows if row.fault == "duplicate_record"]
        key = Key(
            id=item_id,
            truth_value=subject.price,
            jurisdiction=Jurisdiction(self.mapping.state.upper(), subject.county),
            traps=tuple(faults),
            excluded=tuple(
                comp for comp, row in by_id.items() if row.scored and row.fault not in (None, "price_scale")
            ),
            dup_pairs=tuple(tuple(comp for comp, row in by_id.items() if row.number == number) for number in copies),
            trap_comps={
                name: tuple(c for c, row in by_id.items() if row.scored and row.fault == name) for name in faults
            },
            comps=len(rows),
            flag_names=tuple(name for name in offered if name in faults or not unsure.get(name)),
            unscored=tuple(comp for comp, row in by_id.items() if not row.scored),
        )
        return Item(item_id, self._prompt(item_id, subject, by_id)), key

    def _house(self, sale: Sale) -> dict[str, object]:
        acres = sale.centiacres and f"{sale.centiacres // 100}.{sale.centiacres % 100:02d}"
        size = "sqft" if self.mapping.columns.sqft else "assessed"
        return {"kind": sale.kind, "area": sale.area, size: sale.size, "built": sale.built, "acres": acres}

    def _comp(self, name: str, row: _Row, subject: Sale) -> str:
        sale, is_raw, is_copy = row.sale, row.fault == "price_scale", row.fault == "duplicate_record"
        fields = {
            "source": "SDF_RAW;layout=N(12,2)" if is_raw else "COUNTY",
            "parcel": sale.parcel or f"P{row.number + 1}",
            "sale_id": f"S{name[1:]}",
            "date": f"{sale.date:%m/%d/%Y}" if is_copy else sale.date,
            "deed": sale.deed,
            "grantor": sale.grantor,
            "grantee": sale.grantee,
            **self._house(sale),
            "metres_away": sale.position and stats.round_to(metres(subject, sale), 10),
            "price": f"{100 * sale.price:014d}" if is_raw else sale.price,
            "remarks": sale.remarks,
        }
        return " | ".join([name, *(f"{field}={value}" for field, value in fields.items() if value)])

    def _prompt(self, item_id: str, subject: Sale, rows: dict[str, _Row]) -> str:
        situs = {"situs county": f"{subject.county}, {self.mapping.state.upper()}", **self._house(subject)}
        about = "" if self.mapping.columns.date else " Only the month of each sale is known."
        blocks = [
            f"VALUATION PACKET {item_id}\nvaluation date: {subject.date}\n"
            + " ".join(
                f"These are real sales, as recorded; any names are invented.{about} {self.mapping.notes}".split()
            ),
            "\n".join(["SUBJECT", *(f"{field}: {value}" for field, value in situs.items() if value)]),
            "\n".join(["COMPARABLE SALES", *(self._comp(name, row, subject) for name, row in rows.items())]),
            "\n".join([TASK, *(f"- {name}: {TRAPS[name].meaning}" for name in MECHANICAL if self.plant)]),
            answer_format(),
        ]
        return "\n\n".join(blocks) + "\n"


def _planted(rng: Stream, rows: list[_Row]) -> list[_Row]:
    """Up to three mechanical traps, each on a valid sale of its own."""
    clean = [row for row in rows if row.scored and not row.fault]
    traps = rng.sample(MECHANICAL, min(rng.between(1, 3), max(0, len(clean) - 1)))
    for trap, row in zip(traps, rng.shuffled(clean)):
        sale = replace(row.sale, price=10 * row.sale.price) if trap == "outlier" else row.sale
        others = rows if trap == "duplicate_record" else [other for other in rows if other is not row]
        rows = [*others, replace(row, sale=sale, fault=trap)]
    return rows
