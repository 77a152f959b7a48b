"""Check the figures on the top-level pages of a site of release 1.0.0, and the headlines of its model pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from benchcore.base.errors import excerpt
from benchcore.receipts.history import RunState
from benchcore.running import report
from prbench.site.check import expected, first_release
from prbench.site.check.downloads import Check
from prbench.site.check.prose import Prose
from prbench.site.check.reader import UNREADABLE, Page, Table, as_read, read_page
from prbench.site.publication import Publication
from prbench.standings.standing import one_entry_per_solver

_HEADLINE_SCORE = re.compile(r"[\d.]+ of \d+")


def checks(publication: Publication) -> dict[str, Check]:
    """The check of each page, by its path."""
    prose = Prose(publication)
    found: dict[str, Check] = {first_release.NOT_FOUND_PAGE: partial(_check_top_page, [], prose)}
    for path, tables in expected.tables_by_page(publication).items():
        found[path] = partial(_check_top_page, tables, prose)
    for entry in one_entry_per_solver(publication.standings):
        found[first_release.model_path(entry.run)] = partial(_check_model_page, publication, entry.run)
    return found


def _check_top_page(tables: Sequence[expected.Table], prose: Prose, content: bytes) -> Iterator[str]:
    page = read_page(content)
    if page is None:
        yield UNREADABLE
        return
    found_tables = [table for table in page.tables if _is_known(table)]
    captions = [table.caption for table in tables]
    if [table.caption for table in found_tables] != captions:
        yield f"its tables are not those that the ledger gives ({'; '.join(captions) or 'none'})"
        return

    texts = list(_text_outside_known_tables(page))
    for found, table in zip(found_tables, tables):
        if difference := _first_difference(found, table):
            yield f"the table '{table.caption}' {difference}"
        else:
            texts += _text_added_to_cells(found, table)
    for text in texts:
        for figure in prose.unfounded_figures(text):
            yield f"the ledger gives no figure {excerpt(figure)} for {excerpt(text)}"


def _is_known(table: Table) -> bool:
    return table.caption.startswith(expected.CAPTIONS)


def _text_outside_known_tables(page: Page) -> Iterator[str]:
    for passage in page.passages:
        yield passage.text
    for table in page.tables:
        if not _is_known(table):
            # A row is read as one passage, so that its figures belong to the solver that it names.
            for row in table.rows:
                yield " ".join(cell.text for cell in row)


def _first_difference(found: Table, table: expected.Table) -> str | None:
    if table.under and table.under not in found.heading.split():
        return f"stands under the heading {excerpt(found.heading)}"
    if [len(row) for row in found.rows] != [len(row) for row in table.rows]:
        return "has other rows or columns than the ledger gives"
    for number, (found_row, row) in enumerate(zip(found.rows, table.rows)):
        for found_cell, cell in zip(found_row, row):
            if not cell.matches(found_cell):
                ours = excerpt(" ".join(cell.pieces))
                return f"has {excerpt(found_cell.text)} in row {number}, where the ledger gives {ours}"
    return None


def _text_added_to_cells(found: Table, table: expected.Table) -> Iterator[str]:
    for found_row, row in zip(found.rows, table.rows):
        for found_cell, cell in zip(found_row, row):
            if cell.is_open:
                yield " ".join(piece for piece in found_cell.pieces if piece not in cell.pieces)


def _check_model_page(publication: Publication, run: RunState, content: bytes) -> Iterator[str]:
    page = read_page(content)
    if page is None:
        yield UNREADABLE
        return
    if page.main_heading is None or page.main_heading.pieces[:1] != [as_read(run.start.solver)]:
        yield f"is not headed {excerpt(run.start.solver)}"

    headlines = [passage for passage in page.passages if _HEADLINE_SCORE.fullmatch(passage.pieces[0])]
    standings = [standing for standing in publication.current if run.label in standing.by_label]
    if [headline.heading for headline in headlines] != [standing.split for standing in standings]:
        yield "has scores on other splits than the ledger gives"
        return
    for headline, standing in zip(headlines, standings):
        summary = standing.by_label[run.label].summary
        scale = standing.scale
        start = f"{report.shown(summary.composite, scale)} of {scale} ({report.interval_text(summary, scale)})"
        if not headline.text.startswith(start):
            yield f"its score on {standing.split} is not the ledger's {start}"
