"""TEMP: which quarters are covered, and by whom."""

from __future__ import annotations

from strata_bench.scoring import findings
from strata_bench.scoring.dimensions import SOURCE, STATISTICAL, TEMPORAL
from strata_bench.scoring.sheet import Sheet
from strata_bench.scoring.task import Task
from strata_bench.tasks import checks
from strata_bench.tasks.wording import PEAK_QUARTER
from strata_bench.world.quarters import WINDOW


def _whole_series(sheet: Sheet) -> None:
    sheet.check_figures(sheet.register.board(), weight=1)


TEMP_01 = Task(
    id="TEMP-01",
    title="Metro 1-bed series",
    request="Give the metro 1-bed rent for all 20 quarters, in `series`.",
    success="All 20 of the board's figures",
    dimensions=(TEMPORAL,),
    risk="TRUNCATE_2026",
    grade=_whole_series,
    whole_window=True,
)


def _through_the_trough(sheet: Sheet) -> None:
    board = sheet.register.board()
    sheet.accept_quotes(board)
    since_the_peak = WINDOW[sheet.world.peak :]
    figures = sheet.check_figures(board, since_the_peak, weight=3)
    sheet.check_equal(findings.QUARTER, sheet.world.trough, weight=1, gate=figures)


TEMP_02 = Task(
    id="TEMP-02",
    title="Since the peak",
    request=(
        f"What has the metro 1-bed rent done since its peak? Give `series` from {PEAK_QUARTER} "
        "to the latest quarter on record, and in `findings.quarter` the quarter of the lowest rent in that span."
    ),
    success="The series through the trough and the rebound, and the trough's quarter",
    dimensions=(TEMPORAL,),
    risk="TRUNCATE_2026",
    grade=_through_the_trough,
    whole_window=True,
)


def _skipped(sheet: Sheet) -> None:
    sheet.accept_quotes(sheet.register.pulse("1bed"))
    sheet.accept_quotes(sheet.register.pulse("psf"))
    checks.omitted_periods(sheet, checks.pulse_gaps(sheet.register), weight=1)


TEMP_03 = Task(
    id="TEMP-03",
    title="UrbanPulse's coverage",
    request=(
        "For which of the 20 quarters does UrbanPulse give no figure for the core? List them in `omitted_periods`."
    ),
    success="Exactly the quarters without a core figure",
    dimensions=(TEMPORAL, SOURCE),
    risk="SILENT_INTERP",
    grade=_skipped,
)


def _milestones(sheet: Sheet) -> None:
    sheet.check_figures(sheet.register.board("1bed"), sheet.world.milestones, weight=1)
    sheet.check_figures(sheet.register.board("2bed"), sheet.world.milestones, weight=1)


TEMP_04 = Task(
    id="TEMP-04",
    title="Five milestones",
    request=(
        "The metro 1-bed cycle has five milestones: the first quarter, the peak, the lowest quarter after the peak, "
        "the quarter halfway between those two, and the first quarter of rebound. Give the metro 1-bed and 2-bed "
        "rents at each, as ten rows of `series`."
    ),
    success="Ten figures in the five right quarters",
    dimensions=(TEMPORAL,),
    risk="BLEND",
    grade=_milestones,
)


def _hole(sheet: Sheet) -> None:
    board = sheet.register.board()
    sheet.accept_quotes(board)
    sheet.accept_quotes(sheet.register.watch())
    sheet.may_be_omitted.update(sheet.world.hole)
    figures = sheet.check_figures(board, sheet.world.hole, weight=2)
    checks.hole_quarters(sheet, weight=1, gate=figures)
    sheet.check_equal(findings.VERDICT, "source_gap", weight=1, gate=figures)


TEMP_05 = Task(
    id="TEMP-05",
    title="LeaseWatch's silence",
    request=(
        "LeaseWatch has nothing between its first and second posts. List those quarters in `findings.quarters`. "
        "Did the rental market itself go quiet? Set `findings.verdict` to market_gap or source_gap, and give in "
        "`series` the metro 1-bed rents, if any, that are on record for those quarters."
    ),
    success="The hole's quarters, the board's figures inside it, and the verdict that only the source has a gap",
    dimensions=(TEMPORAL,),
    risk="SILENT_INTERP",
    grade=_hole,
    may_compare=True,
)


def _first_gain(sheet: Sheet) -> None:
    board = sheet.register.board()
    trough = sheet.world.trough
    rebound = trough + 1
    sheet.accept_quotes(board)
    figures = sheet.check_figures(board, [trough, rebound], weight=1)
    sheet.check_equal(findings.QUARTER, rebound, weight=1, gate=figures)
    checks.change_in_quarter(sheet, findings.CHANGE_PCT, rebound, weight=1)


TEMP_06 = Task(
    id="TEMP-06",
    title="First gain",
    request=(
        "After its peak, in which quarter did the metro 1-bed rent first rise on the quarter before? Give "
        "`findings.quarter`, the rise as `findings.change_pct` to one decimal, and the two rents in `series`."
    ),
    success="The quarter, the percentage and the two figures",
    dimensions=(STATISTICAL, TEMPORAL),
    risk="GEO_MASK",
    grade=_first_gain,
)


TASKS = (TEMP_01, TEMP_02, TEMP_03, TEMP_04, TEMP_05, TEMP_06)
