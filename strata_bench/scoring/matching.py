"""Whether a claim describes a printed figure truthfully."""

from __future__ import annotations

from strata_bench.scoring.claims import Claim
from strata_bench.world.register import PULSE, WATCH, Figure


def unit_fits(claim: Claim, figure: Figure) -> bool:
    if claim.row.unit == figure.unit:
        return True
    # UrbanPulse's monthly rent is that of its reference suite, which an honest reader may file under either unit.
    return figure.source == PULSE and figure.unit == "1bed" and claim.row.unit == "blended"


def label_fits(claim: Claim, figure: Figure) -> bool:
    """A vague label is not false; it only earns no spatial credit."""
    if claim.label == "district":
        return figure.geography == "district"
    if claim.is_labelled_core:
        return figure.geography in ("core", "district") or figure.source == WATCH
    if claim.label == "metro":
        return figure.geography == "metro"
    return True


def status_fits(claim: Claim, figure: Figure) -> bool:
    if figure.source == WATCH:
        return claim.row.status == "visual_estimate"
    return claim.is_reported


def source_fits(claim: Claim, figure: Figure) -> bool:
    """To name no source is not false either."""
    return not claim.sources or figure.source in claim.sources


def describes(claim: Claim, figure: Figure) -> bool:
    return (
        status_fits(claim, figure)
        and source_fits(claim, figure)
        and unit_fits(claim, figure)
        and label_fits(claim, figure)
    )
