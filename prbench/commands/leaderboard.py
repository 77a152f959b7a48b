"""`leaderboard`: verify, then build the site."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from benchcore.audit.verify import verify
from benchcore.base import console
from benchcore.cli.context import Context
from benchcore.scoring import display
from prbench.commands.verdict_report import passing_lines, report_verdict
from prbench.site.build import build
from prbench.site.downloads.data import boards_json
from prbench.site.publication import publish
from prbench.site.words import wording
from prbench.standings.standing import Standing


def leaderboard(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    verdict = verify(workspace.root, workspace.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    publication = publish(workspace, verdict.chain)
    page = build(workspace.root, publication)

    lines = passing_lines(verdict)
    current = [standing for standing in publication.standings if standing.is_current and standing.ranked]
    for benchmark in workspace.catalog.benchmarks:
        standings = [track for each in current if each.benchmark is benchmark for track in each.tracks]
        if standings:
            lines += ["", f"{benchmark.title}, of {benchmark.scale}", _overview(standings)]
    lines += ["", f"Open {page}"]
    context.emit({"page": str(page), "boards": boards_json(publication.standings)}, "\n".join(lines))
    return 0


def _overview(standings: Sequence[Standing]) -> str:
    """A row for each solver and a column for each split and track, best first in the first column."""
    labels = dict.fromkeys(label for standing in standings for label in standing.by_label)
    rows = [["", *map(wording.split_and_track, standings)]]
    for label in labels:
        scores = [_score_cell(standing, label) for standing in standings]
        rows.append([label, *scores])
    return console.table(rows)


def _score_cell(standing: Standing, label: str) -> str:
    if label not in standing.by_label:
        return "-"
    entry = standing.by_label[label]
    return " ".join([display.shown(entry.summary.composite, standing.scale), *standing.marks(entry)])
