"""Write `site/`: an index and a page for each split."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

from benchcore import files, markup, report
from benchcore.catalog import Catalog
from benchcore.markup import Content, headings, tag
from benchcore.ranking import Board


def build(root: Path, catalog: Catalog, title: str, boards: Sequence[Board]) -> Path:
    pages = {f"{board.dataset.record.split}.html": _split_page(board, catalog) for board in boards}
    pages["index.html"] = tag("ul", [tag("li", tag("a", name[:-5], href=name)) for name in pages])
    shutil.rmtree(root / "site", ignore_errors=True)
    for name, content in pages.items():
        body = tag("main", tag("h1", title), content)
        files.replace(
            root / "site" / name, markup.document(title, tag("link", rel="stylesheet", href="site.css"), body)
        )
    files.replace(root / "site" / "site.css", markup.stylesheet())
    return root / "site" / "index.html"


def _split_page(board: Board, catalog: Catalog) -> Content:
    scale = catalog.of(board.dataset).scale
    rows = [
        tag(
            "tr",
            tag("th", entry.run.label, tag("span.badge", entry.run.start.kind), scope="row"),
            tag("td.number", report.shown(entry.summary.composite, scale)),
            tag("td.number", report.interval_text(entry.summary, scale)),
        )
        for entry in board.ranked
    ]
    return [
        tag("h2", board.dataset.record.split),
        markup.table("Ranking", headings("Solver", "#Composite", "#95% interval"), rows),
        tag("ul", [tag("li", f"{entry.run.label}, not ranked: {entry.reason}") for entry in board.unranked]),
    ]
