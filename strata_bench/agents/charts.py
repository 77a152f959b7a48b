"""Draw rows honestly: x is the quarter itself, and no line crosses a quarter that is missing."""

from __future__ import annotations

from benchcore.schema import JsonObject
from strata_bench.agents.estimates import Rows
from strata_bench.world.quarters import read_quarter

TIME_AXIS = {"axis_type": "datetime", "missing_periods_shown_as_gaps": True}


def _segments(rows: Rows, break_at: int | None) -> list[JsonObject]:
    segments: list[JsonObject] = []
    previous = None
    for row in rows:
        quarter = read_quarter(row["period"]) or 0
        continues_line = previous == quarter - 1 and quarter != break_at
        if not continues_line:
            axis = "psf" if row["unit"] == "psf" else "monthly"
            segments.append({"axis": axis, "points": []})
        segments[-1]["points"].append({"period": row["period"], "x": quarter, "value": row["value"]})
        previous = quarter
    return segments


def chart(*lines: Rows, break_at: int | None = None) -> JsonObject:
    """Each unit gets a y axis of its own. A line starts afresh in the quarter `break_at`."""
    segments = [segment for rows in lines for segment in _segments(rows, break_at)]
    axes = sorted({segment["axis"] for segment in segments})
    return {"y_axes": [{"id": axis, "unit": axis} for axis in axes], "segments": segments}
