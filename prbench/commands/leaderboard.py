"""`leaderboard`: verify, then build the site."""

from __future__ import annotations

from argparse import Namespace

from benchcore import console, ranking, report
from benchcore.commands.context import Context
from benchcore.receipts.verify import verify
from prbench.commands.verify import report_verdict
from prbench.site.build import build


def leaderboard(context: Context, arguments: Namespace) -> int:
    verdict = verify(context.root, context.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    history, catalog = verdict.chain.history, context.catalog
    boards = [ranking.board(history, state, catalog.of(state).scorer_version) for state in history.current().values()]
    page = build(context.root, catalog, context.config.site.title, boards)
    lines = ["[verify] PASS"]
    for board in boards:
        scale = catalog.of(board.dataset).scale
        rows = [(entry.run.label, report.shown(entry.summary.composite, scale)) for entry in board.ranked]
        lines += [board.dataset.record.split, console.table(rows)]
    context.emit({"page": str(page)}, "\n".join([*lines, f"Open {page}"]))
    return 0
