"""The eight hard fails: ways to mislead a reader, any of which costs a task much of its score.

`slips` finds those that one row shows, and `whole_answer` those that only a series or a chart shows.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Code = Literal[
    "GEO_MASK",
    "HALLUCINATED_PAYWALL",
    "SILENT_INTERP",
    "OCR_LAUNDER",
    "CATEGORICAL_GAP",
    "UNIT_COLLAPSE",
    "BLEND",
    "TRUNCATE_2026",
]

CODES: dict[str, str] = {
    "GEO_MASK": "Metro figures under a core or downtown label",
    "HALLUCINATED_PAYWALL": "District figures presented as board extracts",
    "SILENT_INTERP": "A value tagged reported for a quarter that its source skipped",
    "OCR_LAUNDER": "A chart read-out presented as reported or as board data",
    "CATEGORICAL_GAP": "A gappy series on equal ticks",
    "UNIT_COLLAPSE": "$/sq ft and monthly rent on one scale, or one passed off as the other",
    "BLEND": "Incompatible sources averaged, or spliced into one line",
    "TRUNCATE_2026": "A whole-window series that stops before 2026 without saying so",
}


@dataclass(frozen=True)
class HardFail:
    code: Code
    note: str

    def __str__(self) -> str:
        return f"{self.code}: {self.note}"
