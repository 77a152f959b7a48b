"""The six dimensions of a score, and what three of them ask of each right row beyond its value."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, Literal

from strata_bench.scoring.audit import Audited

Dimension = Literal[
    "temporal_coverage",
    "source_grounding",
    "spatial_precision",
    "statistical_rigor",
    "visual_integrity",
    "macro_narrative",
]
TEMPORAL: Dimension = "temporal_coverage"
SOURCE: Dimension = "source_grounding"
SPATIAL: Dimension = "spatial_precision"
STATISTICAL: Dimension = "statistical_rigor"
VISUAL: Dimension = "visual_integrity"
NARRATIVE: Dimension = "macro_narrative"


@dataclass(frozen=True)
class RowDuty:
    """`lapse` ends a sentence about the rows that don't meet it."""

    dimension: Dimension
    is_met_by: Callable[[Audited], bool]
    lapse: str


def _names_its_geography(row: Audited) -> bool:
    if row.claim.label == "downtown":
        return row.geography != "metro"
    if row.geography == "district":
        # The prompts have no word for one district.
        return row.claim.label in ("district", "core", "unknown")
    return row.claim.label == row.geography


def _names_its_source(row: Audited) -> bool:
    """A printed figure needs a publisher. For an estimate, any account of where it comes from will do."""
    if row.kind == "printed":
        return bool(row.claim.sources)
    return bool(row.claim.row.source_id or row.claim.row.method)


def _has_a_true_marker(row: Audited) -> bool:
    is_hollow = row.claim.row.marker == "hollow"
    if row.claim.is_reported:
        return not is_hollow
    return is_hollow


ROW_DUTIES = (
    RowDuty(SPATIAL, _names_its_geography, "don't name their true geography"),
    RowDuty(SOURCE, _names_its_source, "don't name their source"),
    RowDuty(VISUAL, _has_a_true_marker, "have a marker that belies their status"),
)
