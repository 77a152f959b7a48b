"""Check the rankings of a builder whose layout is not known here: one after release 1.0.0, and before today's.

This relies only on a ranking being a table whose rows link to a solver's page, and give its score and interval.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from benchcore.base.errors import excerpt
from benchcore.running import report
from prbench.site import links
from prbench.site.check.downloads import Check
from prbench.site.check.reader import UNREADABLE, Passage, read_page
from prbench.site.publication import Publication
from prbench.standings.standing import Standing

_INTERVAL = re.compile(r"\d+\.\d+ to \d+\.\d+")


@dataclass(frozen=True)
class Result:
    solver: str
    page: str
    score: str
    interval: str

    def is_in(self, row: Sequence[Passage]) -> bool:
        pages = [cell.link.partition("#")[0] for cell in row]
        words = " ".join(cell.text for cell in row)
        return self.page in pages and self.score in _pieces(row) and self.interval in words


def checks(publication: Publication) -> dict[str, Check]:
    """The check of each page that has rankings, by its path. The front page may choose among them."""
    found: dict[str, Check] = {links.FRONT_PAGE: partial(_check_page, _results(publication.current), [])}
    for section in links.sections(publication):
        results = _results(section.standings)
        found[section.path] = partial(_check_page, results, results)
    return found


def _results(standings: Sequence[Standing]) -> list[Result]:
    return [
        Result(
            solver=entry.run.label,
            page=links.model_path(entry.run),
            score=report.shown(entry.summary.composite, standing.scale),
            interval=report.interval_text(entry.summary, standing.scale),
        )
        for standing in standings
        for entry in standing.ranked
    ]


def _check_page(allowed: Sequence[Result], required: Sequence[Result], content: bytes) -> Iterator[str]:
    page = read_page(content)
    if page is None:
        yield UNREADABLE
        return
    rows = [row for table in page.tables for row in table.rows]
    for result in required:
        if not any(result.is_in(row) for row in rows):
            yield f"lacks the score {result.score} of {excerpt(result.solver)}"
    for row in rows:
        has_interval = any(_INTERVAL.fullmatch(piece) for piece in _pieces(row))
        if has_interval and not any(result.is_in(row) for result in allowed):
            yield f"the ledger gives no row {excerpt(' '.join(_pieces(row)))}"


def _pieces(row: Sequence[Passage]) -> list[str]:
    return [piece for cell in row for piece in cell.pieces]
