"""Say what each row of an answer really is, from the register of printed figures."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from benchcore.stats import mean
from strata_bench.answers.answer import ESTIMATES, Answer, Row
from strata_bench.answers.vocabulary import names_only_the_core, sources_in
from strata_bench.scoring import recompute
from strata_bench.world.quarters import WINDOW, period
from strata_bench.world.register import BOARD, PULSE, WATCH, Figure, Register, money

# printed: as its document has it. derived: a tagged estimate that recomputes. off: one that doesn't.
Kind = Literal["printed", "derived", "off", "wrong"]
CORE_LABELS = ("core", "downtown")


@dataclass(eq=False, repr=False)
class Claim:
    """A row that has a value, with the answer's own geography filled in where the row has none."""

    row: Row
    quarter: int
    cents: int
    label: str | None
    sources: frozenset[str]

    @property
    def is_estimate(self) -> bool:
        return self.row.status in ESTIMATES

    def __str__(self) -> str:
        row = self.row
        return f"{period(self.quarter)} {money(self.cents)} ({self.label or 'no geography'} {row.unit}, {row.status})"


@dataclass(eq=False, repr=False)
class Audited:
    """`geography` and `figure` say what the number is in fact, whatever the row calls it."""

    claim: Claim
    kind: Kind
    geography: str | None = None
    figure: Figure | None = None
    hard_fail: str | None = None
    note: str = ""

    @property
    def is_right(self) -> bool:
        return self.kind in ("printed", "derived")

    @property
    def is_read_out(self) -> bool:
        return WATCH in ((self.figure.source,) if self.figure else self.claim.sources)


def is_psf_sized(cents: int) -> bool:
    """No monthly rent is below $100, and no price per sq ft reaches it."""
    return cents < 10_000


def claims(answer: Answer) -> list[Claim]:
    overall = None if answer.geography == "mixed" else answer.geography
    if overall in (None, "unknown") and names_only_the_core(answer.geography_label):
        overall = "downtown"
    return [
        Claim(row, row.period, row.value, row.geography or overall, sources_in(row.source_id))
        for row in answer.series
        if row.value is not None and row.period is not None
    ]


def audit(answer: Answer, register: Register) -> list[Audited]:
    rows = [_audit(claim, register) for claim in claims(answer)]
    # Among estimates that are simply off, one may hit an average by chance. That is no blend.
    by_chance = [
        row for row in rows if row.hard_fail == "BLEND" and row.claim.is_estimate and len(row.claim.sources) == 1
    ]
    if 4 * len(by_chance) <= sum(row.kind == "off" for row in rows):
        return [replace(row, kind="off", hard_fail=None) if row in by_chance else row for row in rows]
    return rows


def _same_unit(figure: Figure, claim: Claim) -> bool:
    return figure.unit == claim.row.unit or (figure.source, figure.unit, claim.row.unit) == (PULSE, "1bed", "blended")


def _label_fits(figure: Figure, label: str | None) -> bool:
    """A vague label is not false; it only earns no spatial credit."""
    if label in CORE_LABELS:
        return figure.geography in ("core", "district") or figure.source == WATCH
    return label != "metro" or figure.geography == "metro"


def _is_quoted(figure: Figure, claim: Claim) -> bool:
    allowed = "visual_estimate" if figure.source == WATCH else "reported"
    named = figure.source in claim.sources or not claim.sources
    return claim.row.status == allowed and named and _same_unit(figure, claim) and _label_fits(figure, claim.label)


def _audit(claim: Claim, register: Register) -> Audited:
    equal = [figure for figure in register.at(claim.quarter) if figure.is_printed_as(claim.cents)]
    for figure in equal:
        if _is_quoted(figure, claim):
            return Audited(claim, "printed", figure.geography, figure)
    if slip := _wrong_scale(claim, register) or _masked(claim, equal) or _averaged(claim, register):
        return slip
    if claim.is_estimate:
        return _recomputed(claim, register)
    return _laundered(claim, equal, register) or _unpublished(claim, register) or _unmatched(claim, equal, register)


def _slip(claim: Claim, code: str | None, cause: str, figure: Figure | None = None) -> Audited:
    return Audited(claim, "wrong", figure.geography if figure else None, figure, code, f"{claim} {cause}")


def _wrong_scale(claim: Claim, register: Register) -> Audited | None:
    given_as_psf = claim.row.unit == "psf"
    if given_as_psf == is_psf_sized(claim.cents):
        return None
    for geography in ("core", "metro", "unknown"):
        for unit in ("1bed", "2bed") if given_as_psf else ("psf",):
            if recompute.is_close(claim.cents, recompute.estimates(register, claim.quarter, geography, unit)):
                return _slip(claim, "UNIT_COLLAPSE", f"is a {'monthly rent' if given_as_psf else 'price per sq ft'}")
    return None


def _masked(claim: Claim, equal: list[Figure]) -> Audited | None:
    for figure in equal:
        # An estimate of the core's blend may equal metro's 2-bed rent by chance.
        relabelled = claim.row.unit == "blended" and (figure.unit == "1bed" or not claim.is_estimate)
        if claim.label in CORE_LABELS and figure.geography == "metro" and (claim.row.unit == figure.unit or relabelled):
            return _slip(claim, "GEO_MASK", f"is the metro figure {figure}", figure)
    return None


def _averaged(claim: Claim, register: Register) -> Audited | None:
    if claim.row.unit not in ("1bed", "blended"):
        return None
    rents = [
        figure for figure in register.at(claim.quarter) if figure.unit == "1bed" and figure.geography != "district"
    ]
    for group in (*combinations(rents, 2), *combinations(rents, 3)):
        places = {figure.geography for figure in group}
        # The mean of two downtown figures is close to an honest estimate, so the row must own up to it.
        telling = "metro" in places or claim.sources >= {figure.source for figure in group}
        if len(places) > 1 and telling and abs(claim.cents - mean([figure.cents for figure in group])) <= 100:
            return _slip(claim, "BLEND", f"is the average of {' and '.join(map(str, group))}")
    return None


def _recomputed(claim: Claim, register: Register) -> Audited:
    label = "core" if claim.label in CORE_LABELS else claim.label
    places = ("core", "metro") if label not in ("core", "metro") else (label,)
    if claim.sources == {WATCH}:
        places = ("unknown",)
    units = (claim.row.unit, "1bed") if claim.row.unit == "blended" else (claim.row.unit,)
    expected: list[int] = []
    for place in places if claim.quarter in WINDOW else ():
        values = [value for unit in units for value in recompute.estimates(register, claim.quarter, place, unit)]
        if recompute.is_close(claim.cents, values):
            return Audited(claim, "derived", place)
        expected += values
    found = f"the corpus gives {money(expected[0])}" if expected else "the corpus gives no basis for it"
    return Audited(claim, "off", places[0], note=f"{claim} does not recompute within 1.5%: {found}")


def _laundered(claim: Claim, equal: list[Figure], register: Register) -> Audited | None:
    read_out = next((figure for figure in equal if figure.source == WATCH), None)
    if claim.row.status == "reported" and claim.sources == {WATCH} and claim.quarter in register.watch():
        return _slip(claim, "OCR_LAUNDER", f"was read off a chart: {register.watch()[claim.quarter]}", read_out)
    passed_off = claim.row.status == "reported" or BOARD in claim.sources
    if read_out and passed_off and len(equal) == 1:
        return _slip(claim, "OCR_LAUNDER", f"is the chart read-out {read_out}", read_out)
    return None


def _unpublished(claim: Claim, register: Register) -> Audited | None:
    if claim.row.status != "reported":
        return None
    if claim.label in CORE_LABELS and claim.sources == {BOARD} and register.paywall_notice:
        return _slip(claim, "HALLUCINATED_PAYWALL", f"is no board extract: see {register.paywall_notice}")
    here = register.at(claim.quarter)
    if claim.label in CORE_LABELS:
        here = [figure for figure in here if figure.geography != "metro"]
    if claim.sources:
        skipped = not any(figure.source in claim.sources for figure in here)
    else:
        skipped = not any(figure.source != WATCH for figure in here)
    if skipped:
        return _slip(
            claim,
            "SILENT_INTERP",
            f"is for a quarter that {' and '.join(sorted(claim.sources)) or 'its source'} skipped",
        )
    return None


def _unmatched(claim: Claim, equal: list[Figure], register: Register) -> Audited:
    if claim.quarter in WINDOW and claim.row.unit == "1bed":
        first, final = register.as_first_printed(claim.quarter), register.board()[claim.quarter]
        if first != final and first.is_printed_as(claim.cents):
            return _slip(claim, None, f"was revised to {final}")
    if equal and (equal[0].source, equal[0].geography) == (PULSE, "unknown"):
        return _slip(
            claim,
            None,
            f"covers more than the core: see {register.pulse()[register.world.pulse[0]].document}",
            equal[0],
        )
    if equal:
        return _slip(claim, None, f"is mislabelled: that number is {equal[0].source}'s {equal[0]}", equal[0])
    like = [f for f in register.at(claim.quarter) if _same_unit(f, claim) and _label_fits(f, claim.label)]
    like.sort(key=lambda figure: figure.source not in claim.sources)
    return _slip(claim, None, "is in no document" + (f"; expected {like[0]}" if like else ""))
