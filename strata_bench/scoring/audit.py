"""Say what each row of an answer really is, from the register of printed figures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from benchcore.stats import mean
from strata_bench.answers.answer import Answer
from strata_bench.scoring import matching, methods, recompute, slips
from strata_bench.scoring.claims import Claim, claims_of
from strata_bench.scoring.hard_fails import Code
from strata_bench.world.quarters import WINDOW
from strata_bench.world.register import DOLLAR, WATCH, Figure, Register, money

Kind = Literal[
    "printed",  # A figure as its document has it.
    "derived",  # A tagged estimate that recomputes.
    "off",  # A tagged estimate that doesn't.
    "wrong",  # Any other row.
]

# Among estimates that are simply off, one may hit an average by chance. One such hit is excused for this many.
OFF_ROWS_PER_CHANCE_BLEND = 4


@dataclass(frozen=True)
class Audited:
    """`geography` and `figure` say what the number is in fact, whatever the row calls it."""

    claim: Claim
    kind: Kind
    geography: str | None = None
    figure: Figure | None = None
    hard_fail: Code | None = None
    note: str = ""

    @property
    def is_right(self) -> bool:
        return self.kind in ("printed", "derived")

    @property
    def is_read_out(self) -> bool:
        """True for a number that LeaseWatch read off a chart. One that is in no document is taken at its word."""
        if self.figure:
            return self.figure.source == WATCH
        return WATCH in self.claim.sources


def audit(answer: Answer, register: Register) -> list[Audited]:
    claims = claims_of(answer)
    methodical = methods.following_a_method(claims, register)
    rows = [_audit_claim(claim, register, follows_a_method=claim in methodical) for claim in claims]
    return _excuse_chance_blends(_with_own_averages(rows))


def _audit_claim(claim: Claim, register: Register, *, follows_a_method: bool) -> Audited:
    same_value = [figure for figure in register.at(claim.quarter) if figure.is_printed_as(claim.cents)]
    described = [figure for figure in same_value if matching.describes(claim, figure)]
    # Each publisher that a row names must have printed the figure, or naming them all would always be right.
    if described and claim.sources <= {figure.source for figure in described}:
        return Audited(claim, "printed", described[0].geography, described[0])
    if follows_a_method and claim.sources != {WATCH} and claim.label != "district":
        return Audited(claim, "derived", "core")

    # Tagging a row as an estimate excuses none of these three.
    slip = (
        slips.wrong_scale(claim, register) or slips.metro_as_core(claim, same_value) or slips.averaged(claim, register)
    )
    if slip:
        return _wrong(claim, slip)
    if claim.is_estimate:
        return _audit_estimate(claim, register)

    slip = (
        slips.laundered(claim, same_value, register)
        or slips.unpublished(claim, register)
        or slips.superseded(claim, register)
        or slips.mislabelled(same_value, register)
        or slips.invented(claim, register)
    )
    return _wrong(claim, slip)


def _wrong(claim: Claim, slip: slips.Slip) -> Audited:
    geography = slip.figure.geography if slip.figure else None
    return Audited(claim, "wrong", geography, slip.figure, slip.hard_fail, note=f"{claim} {slip.cause}")


def _audit_estimate(claim: Claim, register: Register) -> Audited:
    places = _places_meant(claim)
    expected: list[int] = []
    for place in places:
        values = _honest_values(claim, register, place)
        if recompute.is_close(claim.cents, values):
            return Audited(claim, "derived", place)
        expected += values
    basis = money(expected[0]) if expected else "no basis for it"
    note = f"{claim} does not recompute within {recompute.TOLERANCE_TEXT}: the corpus gives {basis}"
    return Audited(claim, "off", places[0], note=note)


def _places_meant(claim: Claim) -> list[str]:
    """The places that an estimate may be of, the likeliest first."""
    if claim.sources == {WATCH}:
        return ["unknown"]
    if claim.label == "district":
        return ["district"]
    if claim.is_labelled_core:
        return ["core"]
    if claim.label == "metro":
        return ["metro"]
    return ["core", "metro"]


def _honest_values(claim: Claim, register: Register, place: str) -> list[int]:
    if claim.quarter not in WINDOW:
        return []
    values = recompute.estimates(register, claim.quarter, place, claim.row.unit)
    if claim.row.unit == "blended":
        # UrbanPulse's rent may stand under `blended`, and so may a fill of it.
        values += recompute.estimates(register, claim.quarter, place, "1bed")
    return values


def _with_own_averages(rows: Sequence[Audited]) -> list[Audited]:
    """Beside the answer's own 1-bed and 2-bed rents, a blend can only be their average."""
    first_rows: dict[tuple[int, str | None, str], Audited] = {}
    for row in rows:
        first_rows.setdefault((row.claim.quarter, row.claim.label, row.claim.row.unit), row)

    def judged(row: Audited) -> Audited:
        claim = row.claim
        one_bed = first_rows.get((claim.quarter, claim.label, "1bed"))
        two_bed = first_rows.get((claim.quarter, claim.label, "2bed"))
        if claim.row.unit != "blended" or one_bed is None or two_bed is None:
            return row
        average = mean([one_bed.claim.cents, two_bed.claim.cents])
        if abs(claim.cents - average) > DOLLAR:
            note = f"{claim} is not the average of the answer's 1-bed and 2-bed rents, {money(average)}"
            return row if row.kind == "wrong" else Audited(claim, "off", one_bed.geography, note=note)
        if claim.is_estimate and claim.sources != {WATCH} and one_bed.is_right and two_bed.is_right:
            return Audited(claim, "derived", one_bed.geography)
        return row

    return [judged(row) for row in rows]


def _excuse_chance_blends(rows: list[Audited]) -> list[Audited]:
    suspects = [row for row in rows if _may_be_chance_blend(row)]
    off = [row for row in rows if row.kind == "off"]
    if len(off) < OFF_ROWS_PER_CHANCE_BLEND * len(suspects):
        return rows
    return [replace(row, kind="off", hard_fail=None) if _may_be_chance_blend(row) else row for row in rows]


def _may_be_chance_blend(row: Audited) -> bool:
    return row.hard_fail == "BLEND" and row.claim.is_estimate and len(row.claim.sources) == 1
