"""`leaderboard`: verify, then build the site."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from benchcore.audit.verify import verify
from benchcore.base import console
from benchcore.cli.context import Context
from benchcore.running import report
from prbench.commands.verify import passing_lines, report_verdict
from prbench.site.build import build
from prbench.site.data import boards_json
from prbench.site.publication import publish
from prbench.standings.standing import Standing


def leaderboard(context: Context, arguments: Namespace) -> int:
    verdict = verify(context.workspace.root, context.workspace.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    publication = publish(context.workspace, verdict.chain)
    page = build(context.workspace.root, publication)
    lines = passing_lines(verdict)
    for benchmark in context.workspace.catalog.benchmarks:
        if shown := [s for s in publication.standings if s.benchmark is benchmark and s.is_current and s.ranked]:
            lines += ["", f"{benchmark.title}, of {benchmark.scale}", _overview(shown)]
    context.emit(
        {"page": str(page), "boards": boards_json(publication.standings)}, "\n".join([*lines, "", f"Open {page}"])
    )
    return 0


def _overview(standings: Sequence[Standing]) -> str:
    """Solvers by splits, best first on the first split."""
    rows = [("", *(standing.split for standing in standings))]
    for label in dict.fromkeys(label for standing in standings for label in standing.by_label):
        entries = [(standing.by_label.get(label), standing.scale) for standing in standings]
        rows.append(
            (label, *(report.shown(entry.summary.composite, scale) if entry else "-" for entry, scale in entries))
        )
    return console.table(rows)
