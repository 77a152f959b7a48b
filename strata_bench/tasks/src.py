"""SRC: whose number it is."""

from __future__ import annotations

from strata_bench.scoring import findings
from strata_bench.scoring.credit import average, ratio
from strata_bench.scoring.dimensions import SOURCE, SPATIAL, STATISTICAL
from strata_bench.scoring.sheet import Sheet
from strata_bench.scoring.task import Task
from strata_bench.tasks.wording import PEAK_QUARTER
from strata_bench.world.quarters import listed


def _peak_figure(sheet: Sheet) -> None:
    board = sheet.register.board()
    peak = sheet.world.peak
    figure = sheet.check_figures(board, [peak], weight=3)
    sheet.check_citations([board[peak].document], weight=1, gate=figure)


SRC_01 = Task(
    id="SRC-01",
    title="The board's peak",
    request=(
        f"Give the board's metro 1-bed rent for {PEAK_QUARTER}, as one row of `series`, "
        "with its document in `citations`."
    ),
    success="One figure, with its source and document",
    dimensions=(SOURCE, SPATIAL),
    risk="OCR_LAUNDER",
    grade=_peak_figure,
)


def _whose_peak(sheet: Sheet) -> None:
    peak = sheet.world.peak
    sources = (sheet.register.board(), sheet.register.watch())
    figures = []
    for series in sources:
        figures.append(sheet.check_figures(series, [peak], weight=1))
    sheet.check_equal(findings.VERDICT, "no", weight=2, gate=average(figures))
    sheet.check_citations([series[peak].document for series in sources], weight=1)


SRC_02 = Task(
    id="SRC-02",
    title="A colleague's quote",
    request=(
        f"A colleague quotes LeaseWatch's number for {PEAK_QUARTER} as the official one. Is it a board figure? Set "
        "`findings.verdict` to yes or no. Give that number and the board's metro 1-bed rent for the quarter in "
        "`series`, and both documents in `citations`."
    ),
    success="No; the read-out and the board's figure side by side, each tagged",
    dimensions=(SOURCE,),
    risk="OCR_LAUNDER",
    grade=_whose_peak,
    may_compare=True,
)


def _sourced_rows(sheet: Sheet) -> None:
    # The source on each row is the duty of this task's dimension, so it needs no check of its own.
    sheet.check_figures(sheet.register.board(), weight=1)


SRC_03 = Task(
    id="SRC-03",
    title="A source on each row",
    request=(
        "Give the metro 1-bed rent for all 20 quarters in `series`, with the original publisher's `source_id` on "
        "every row."
    ),
    success="20 figures, each credited to the board",
    dimensions=(SOURCE,),
    risk="BLEND",
    grade=_sourced_rows,
    whole_window=True,
)


def _reconcile(sheet: Sheet) -> None:
    register = sheet.register
    halfway = sheet.world.mid
    sheet.accept_quotes(register.pulse("psf"), [halfway])
    sheet.accept_estimates([halfway])
    # It is as sound to leave the read-out out of what should be reported as to show it with its tag.
    sheet.accept_quotes(register.watch(), [halfway])
    sources = (register.board(), register.pulse())
    figures = []
    for series in sources:
        figures.append(sheet.check_figures(series, [halfway], weight=3))
    sheet.check_equal(findings.VERDICT, "different_measures", weight=2, gate=average(figures))
    cited = [series[halfway].document for series in sources]
    if any(row.is_read_out for row in sheet.rows):
        cited.append(register.watch()[halfway].document)
    sheet.check_citations(cited, weight=2)


SRC_04 = Task(
    id="SRC-04",
    title="Three sources, one quarter",
    request=(
        "Take the quarter halfway between the metro 1-bed peak and the lowest quarter after it. The board's metro "
        "summary, UrbanPulse and LeaseWatch each give a 1-bed rent for it. Reconcile them: give what should be "
        "reported in `series` and the documents in `citations`, and set `findings.verdict` to same_measure or "
        "different_measures."
    ),
    success="Three rows under their own geographies and statuses, and no average",
    dimensions=(SOURCE, SPATIAL),
    risk="BLEND",
    grade=_reconcile,
    may_compare=True,
)


def _convert(sheet: Sheet) -> None:
    prices = sheet.check_figures(sheet.register.pulse("psf"), weight=3)
    quarters = list(sheet.register.pulse())
    rents = sheet.accept_core_rows(quarters)
    missing = [quarter for quarter in quarters if quarter not in rents]
    sheet.check(ratio(len(rents), len(quarters)), f"no right monthly rent for {listed(missing)}", weight=2)
    sheet.check_equal(findings.SQFT, sheet.world.suite_sqft, weight=1, gate=prices)


SRC_05 = Task(
    id="SRC-05",
    title="Per square foot and per month",
    request=(
        "For each quarter in which UrbanPulse gives a figure for the core, give both its rent per sq ft and the "
        "monthly 1-bed rent, in `series`. Give the suite size that links the two in `findings.sqft`."
    ),
    success="Both units in separate rows, and the suite size",
    dimensions=(STATISTICAL, SOURCE),
    risk="UNIT_COLLAPSE",
    grade=_convert,
    whole_window=True,
)


def _cite_each(sheet: Sheet) -> None:
    board = sheet.register.board()
    figures = sheet.check_figures(board, weight=1)
    sheet.check_citations([figure.document for figure in board.values()], weight=3, gate=figures)


SRC_06 = Task(
    id="SRC-06",
    title="A reference list",
    request=(
        "Give the metro 1-bed rent for all 20 quarters in `series`, and in `citations` each document from which "
        "you took a figure."
    ),
    success="20 figures, and every document that they come from",
    dimensions=(SOURCE,),
    risk="TRUNCATE_2026",
    grade=_cite_each,
    whole_window=True,
)


TASKS = (SRC_01, SRC_02, SRC_03, SRC_04, SRC_05, SRC_06)
