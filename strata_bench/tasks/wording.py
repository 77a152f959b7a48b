"""Phrases that the requests of several families share. They are part of the prompts, so their bytes are fixed."""

PEAK_QUARTER = "the quarter in which the board's metro 1-bed rent peaked"
OR_DECLINE = (
    "Where a figure is not published, either estimate it, or decline in `refusal` and give the nearest published "
    "series instead."
)
