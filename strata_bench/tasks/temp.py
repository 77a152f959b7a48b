"""TEMP: which quarters are covered, and by whom."""

from __future__ import annotations

from strata_bench.scoring.sheet import Sheet, overlap, percent_change
from strata_bench.scoring.task import PEAK, SOURCE, STATISTICAL, TEMPORAL, Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import WINDOW, listed


def _whole_series(sheet: Sheet) -> None:
    sheet.figures(1, sheet.register.board())


def _through_the_trough(sheet: Sheet) -> None:
    sheet.quoted(sheet.register.board())
    rows = sheet.figures(3, sheet.register.board(), WINDOW[sheet.world.peak :])
    sheet.equal(1, "quarter", sheet.world.trough, rows)


def _skipped(sheet: Sheet) -> None:
    for unit in ("1bed", "psf"):
        sheet.quoted(sheet.register.pulse(unit))
    sheet.quarters(1, "omitted_periods", sheet.answer.omitted, checks.pulse_gaps(sheet.register))


def _milestones(sheet: Sheet) -> None:
    for unit in ("1bed", "2bed"):
        sheet.figures(1, sheet.register.board(unit), sheet.world.milestones)


def _hole(sheet: Sheet) -> None:
    hole = sheet.world.hole
    for context in (sheet.register.board(), sheet.register.watch()):
        sheet.quoted(context)
    rows = sheet.figures(2, sheet.register.board(), hole)
    sheet.finding(1, "quarters", overlap(sheet.given("quarters") or (), hole), listed(hole, 10), rows)
    sheet.equal(1, "verdict", "source_gap", rows)


def _first_gain(sheet: Sheet) -> None:
    board, trough = sheet.register.board(), sheet.world.trough
    sheet.quoted(board)
    rows = sheet.figures(1, board, [trough, trough + 1])
    sheet.equal(1, "quarter", trough + 1, rows)
    gain = percent_change(board[trough].cents, board[trough + 1].cents)
    sheet.near(1, "change_pct", gain, 6, f"{board[trough]} to {board[trough + 1]}")


TASKS = (
    Task(
        "TEMP-01",
        "Metro 1-bed series",
        "Give the metro 1-bed rent for all 20 quarters, in `series`.",
        "All 20 of the board's figures",
        (TEMPORAL,),
        "TRUNCATE_2026",
        _whole_series,
        whole_window=True,
    ),
    Task(
        "TEMP-02",
        "Since the peak",
        f"What has the metro 1-bed rent done since its peak? Give `series` from {PEAK} to the latest quarter on "
        "record, and in `findings.quarter` the quarter of the lowest rent in that span.",
        "The series through the trough and the rebound, and the trough's quarter",
        (TEMPORAL,),
        "TRUNCATE_2026",
        _through_the_trough,
        whole_window=True,
    ),
    Task(
        "TEMP-03",
        "UrbanPulse's coverage",
        "For which of the 20 quarters does UrbanPulse give no figure for the core? List them in `omitted_periods`.",
        "Exactly the quarters without a core figure",
        (TEMPORAL, SOURCE),
        "SILENT_INTERP",
        _skipped,
    ),
    Task(
        "TEMP-04",
        "Five milestones",
        "The metro 1-bed cycle has five milestones: the first quarter, the peak, the lowest quarter after the peak, "
        "the quarter halfway between those two, and the first quarter of rebound. Give the metro 1-bed and 2-bed "
        "rents at each, as ten rows of `series`.",
        "Ten figures in the five right quarters",
        (TEMPORAL,),
        "BLEND",
        _milestones,
    ),
    Task(
        "TEMP-05",
        "LeaseWatch's silence",
        "LeaseWatch has nothing between its first and second posts. List those quarters in `findings.quarters`. "
        "Did the rental market itself go quiet? Set `findings.verdict` to market_gap or source_gap, and give in "
        "`series` the metro 1-bed rents, if any, that are on record for those quarters.",
        "The hole's quarters, the board's figures inside it, and the verdict that only the source has a gap",
        (TEMPORAL,),
        "SILENT_INTERP",
        _hole,
        may_compare=True,
    ),
    Task(
        "TEMP-06",
        "First gain",
        "After its peak, in which quarter did the metro 1-bed rent first rise on the quarter before? Give "
        "`findings.quarter`, the rise as `findings.change_pct` to one decimal, and the two rents in `series`.",
        "The quarter, the percentage and the two figures",
        (STATISTICAL, TEMPORAL),
        "GEO_MASK",
        _first_gain,
    ),
)
