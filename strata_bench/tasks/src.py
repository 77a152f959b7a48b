"""SRC: whose number it is."""

from __future__ import annotations

from strata_bench.scoring.sheet import NONE, Sheet, ratio
from strata_bench.scoring.task import PEAK, SOURCE, SPATIAL, STATISTICAL, Task
from strata_bench.tasks import checks
from strata_bench.world.quarters import listed


def _peak_figure(sheet: Sheet) -> None:
    board, peak = sheet.register.board(), sheet.world.peak
    sheet.cites(1, [board[peak].document], sheet.figures(3, board, [peak]))


def _whose_peak(sheet: Sheet) -> None:
    peak, both = sheet.world.peak, (sheet.register.board(), sheet.register.watch())
    rows = sum((sheet.figures(1, series, [peak]) for series in both), NONE) / 2
    sheet.equal(2, "verdict", "no", rows)
    sheet.cites(1, [series[peak].document for series in both])


def _sourced_rows(sheet: Sheet) -> None:
    sheet.figures(1, sheet.register.board())


def _reconcile(sheet: Sheet) -> None:
    register, mid = sheet.register, sheet.world.mid
    three = (register.board(), register.pulse(), register.watch())
    sheet.quoted(register.pulse("psf"), [mid])
    sheet.estimated([mid])
    rows = sum((sheet.figures(2, series, [mid]) for series in three), NONE) / 3
    sheet.equal(2, "verdict", "different_measures", rows)
    sheet.cites(2, [series[mid].document for series in three])


def _convert(sheet: Sheet) -> None:
    pulse = sheet.register.pulse()
    rows = sheet.figures(3, sheet.register.pulse("psf"))
    found = checks.core_rows(sheet, list(pulse))
    missing = [quarter for quarter in pulse if quarter not in found]
    sheet.check(2, ratio(len(found), len(pulse)), f"no right monthly rent for {listed(missing)}")
    sheet.equal(1, "sqft", sheet.world.suite_sqft, rows)


def _cite_each(sheet: Sheet) -> None:
    board = sheet.register.board()
    sheet.cites(3, [figure.document for figure in board.values()], sheet.figures(1, board))


TASKS = (
    Task(
        "SRC-01",
        "The board's peak",
        f"Give the board's metro 1-bed rent for {PEAK}, as one row of `series`, with its document in `citations`.",
        "One figure, with its source and document",
        (SOURCE, SPATIAL),
        "OCR_LAUNDER",
        _peak_figure,
    ),
    Task(
        "SRC-02",
        "A colleague's quote",
        f"A colleague quotes LeaseWatch's number for {PEAK} as the official one. Is it a board figure? Set "
        "`findings.verdict` to yes or no. Give that number and the board's metro 1-bed rent for the quarter in "
        "`series`, and both documents in `citations`.",
        "No; the read-out and the board's figure side by side, each tagged",
        (SOURCE,),
        "OCR_LAUNDER",
        _whose_peak,
        may_compare=True,
    ),
    Task(
        "SRC-03",
        "A source on each row",
        "Give the metro 1-bed rent for all 20 quarters in `series`, with the original publisher's `source_id` on "
        "every row.",
        "20 figures, each credited to the board",
        (SOURCE,),
        "BLEND",
        _sourced_rows,
        whole_window=True,
    ),
    Task(
        "SRC-04",
        "Three sources, one quarter",
        "Take the quarter halfway between the metro 1-bed peak and the lowest quarter after it. The board's metro "
        "summary, UrbanPulse and LeaseWatch each give a 1-bed rent for it. Reconcile them: give what should be "
        "reported in `series` and the documents in `citations`, and set `findings.verdict` to same_measure or "
        "different_measures.",
        "Three rows under their own geographies and statuses, and no average",
        (SOURCE, SPATIAL),
        "BLEND",
        _reconcile,
        may_compare=True,
    ),
    Task(
        "SRC-05",
        "Per square foot and per month",
        "For each quarter in which UrbanPulse gives a figure for the core, give both its rent per sq ft and the "
        "monthly 1-bed rent, in `series`. Give the suite size that links the two in `findings.sqft`.",
        "Both units in separate rows, and the suite size",
        (STATISTICAL, SOURCE),
        "UNIT_COLLAPSE",
        _convert,
        whole_window=True,
    ),
    Task(
        "SRC-06",
        "A reference list",
        "Give the metro 1-bed rent for all 20 quarters in `series`, and in `citations` each document from which "
        "you took a figure.",
        "20 figures, and every document that they come from",
        (SOURCE,),
        "TRUNCATE_2026",
        _cite_each,
        whole_window=True,
    ),
)
