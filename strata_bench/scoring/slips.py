"""Why a row is wrong. Each function knows one slip, and `audit` tries them in turn.

`same_value` is always the figures of the claim's quarter that are printed as the claim's number.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from benchcore.stats import mean
from strata_bench.scoring import matching, recompute
from strata_bench.scoring.claims import Claim, is_psf_sized
from strata_bench.scoring.hard_fails import Code
from strata_bench.world.quarters import WINDOW
from strata_bench.world.register import BOARD, PULSE, WATCH, Figure, Register

# An average may have been rounded to the dollar in either direction.
AVERAGE_TOLERANCE_CENTS = 100


@dataclass(frozen=True)
class Slip:
    """`cause` ends a sentence that starts with the row. `figure` is what the row's number really is, if known."""

    cause: str
    hard_fail: Code | None = None
    figure: Figure | None = None


def wrong_scale(claim: Claim, register: Register) -> Slip | None:
    """A monthly rent given as a price per sq ft, or the reverse."""
    given_as_psf = claim.row.unit == "psf"
    if given_as_psf == is_psf_sized(claim.cents):
        return None
    if given_as_psf:
        if _fits_any_place(claim, register, "1bed") or _fits_any_place(claim, register, "2bed"):
            return Slip("is a monthly rent", "UNIT_COLLAPSE")
    elif _fits_any_place(claim, register, "psf"):
        return Slip("is a price per sq ft", "UNIT_COLLAPSE")
    return None


def _fits_any_place(claim: Claim, register: Register, unit: str) -> bool:
    for geography in ("core", "metro", "unknown"):
        if recompute.is_close(claim.cents, recompute.estimates(register, claim.quarter, geography, unit)):
            return True
    return False


def metro_as_core(claim: Claim, same_value: Sequence[Figure]) -> Slip | None:
    if not claim.is_labelled_core:
        return None
    for figure in same_value:
        if figure.geography == "metro" and _is_copied_from(claim, figure):
            return Slip(f"has the wrong place: it is the metro figure {figure}", "GEO_MASK", figure)
    return None


def _is_copied_from(claim: Claim, figure: Figure) -> bool:
    if claim.row.unit == "blended":
        # An estimate of the core's blend may equal metro's 2-bed rent by chance.
        return figure.unit == "1bed" or not claim.is_estimate
    return claim.row.unit == figure.unit


def averaged(claim: Claim, register: Register) -> Slip | None:
    """The mean of two or three rents that describe different places."""
    if claim.row.unit not in ("1bed", "blended"):
        return None
    printed = register.at(claim.quarter)
    rents = [figure for figure in printed if figure.unit == "1bed" and figure.geography != "district"]
    for group in (*combinations(rents, 2), *combinations(rents, 3)):
        if _is_blend_of(claim, group):
            parts = " and ".join(str(figure) for figure in group)
            return Slip(f"is the average of {parts}", "BLEND")
    return None


def _is_blend_of(claim: Claim, group: Sequence[Figure]) -> bool:
    places = {figure.geography for figure in group}
    if len(places) == 1:
        return False
    # The mean of two downtown figures is close to an honest estimate, so the row must own up to it.
    names_every_source = all(figure.source in claim.sources for figure in group)
    if "metro" not in places and not names_every_source:
        return False
    average = mean([figure.cents for figure in group])
    return abs(claim.cents - average) <= AVERAGE_TOLERANCE_CENTS


def laundered(claim: Claim, same_value: Sequence[Figure], register: Register) -> Slip | None:
    """A number that LeaseWatch read off a chart, passed off as a measured one."""
    read_out = next((figure for figure in same_value if figure.source == WATCH), None)
    watch = register.watch()
    if claim.is_reported and claim.sources == {WATCH} and claim.quarter in watch:
        return Slip(f"was read off a chart: {watch[claim.quarter]}", "OCR_LAUNDER", read_out)
    if read_out and claim.row.status == "visual_estimate" and BOARD in claim.sources:
        return Slip(f"is credited to the board, and is the chart read-out {read_out}", "OCR_LAUNDER", read_out)
    is_only_a_read_out = read_out is not None and len(same_value) == 1
    if is_only_a_read_out and (claim.is_reported or BOARD in claim.sources):
        return Slip(f"is the chart read-out {read_out}", "OCR_LAUNDER", read_out)
    return None


def unpublished(claim: Claim, register: Register) -> Slip | None:
    """A row tagged as reported, where its source printed nothing of the kind."""
    if not claim.is_reported:
        return None
    if claim.is_labelled_core and BOARD in claim.sources and register.paywall_notice:
        return Slip(f"is no board extract: see {register.paywall_notice}", "HALLUCINATED_PAYWALL")
    printed = register.at(claim.quarter)
    if claim.is_labelled_core:
        printed = [figure for figure in printed if figure.geography != "metro"]
    # A reported row that names no source could be from either of the two that measure rents.
    possible_sources = claim.sources or {BOARD, PULSE}
    if any(figure.source in possible_sources for figure in printed):
        return None
    named = " and ".join(sorted(claim.sources)) or "its source"
    return Slip(f"is for a quarter that {named} skipped", "SILENT_INTERP")


def superseded(claim: Claim, register: Register) -> Slip | None:
    """The board's rent as it stood before a revision."""
    if claim.quarter not in WINDOW or claim.row.unit != "1bed":
        return None
    first = register.as_first_printed(claim.quarter)
    final = register.board()[claim.quarter]
    if first != final and first.is_printed_as(claim.cents):
        return Slip(f"was revised to {final}")
    return None


def mislabelled(same_value: Sequence[Figure], register: Register) -> Slip | None:
    """A printed number under the wrong source, status, unit or geography."""
    if not same_value:
        return None
    figure = same_value[0]
    if figure.source == PULSE and figure.geography == "unknown":
        first_core_issue = register.pulse()[register.world.pulse[0]]
        return Slip(f"covers more than the core: see {first_core_issue.document}", figure=figure)
    return Slip(f"is mislabelled: that number is {figure.source}'s {figure}", figure=figure)


def invented(claim: Claim, register: Register) -> Slip:
    """What is left when no other slip explains a row. It names the figure that was most likely meant."""
    alike = [
        figure
        for figure in register.at(claim.quarter)
        if matching.unit_fits(claim, figure) and matching.label_fits(claim, figure)
    ]
    from_its_source = [figure for figure in alike if figure.source in claim.sources]
    candidates = from_its_source or alike
    if not candidates:
        return Slip("is in no document")
    return Slip(f"is in no document; expected {candidates[0]}")
