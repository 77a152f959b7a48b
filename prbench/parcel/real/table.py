"""A delimited file as counties send it: any common separator, and title rows above the header."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import BenchError, suggest
from benchcore.scoring.spelling import squash
from prbench.parcel.real.cells import tidy

SEPARATORS = ",\t|;"
MAX_TITLE_ROWS = 50
MIN_COLUMNS = 3
MAX_COLUMNS = 2_000
MAX_HEADER_LENGTH = 200_000
# A record of more lines than this comes from a quote that was never closed.
MAX_RECORD_LINES = 20
DOS_END_OF_FILE = "\x1a"
WORKBOOK_REMEDY = "If it is a workbook, save it as CSV."


@dataclass(frozen=True)
class Table:
    """`lines` are all of the file's, and `header_line` counts from 1."""

    path: Path
    headers: list[str]
    separator: str
    header_line: int
    lines: list[str]

    def has(self, header: str) -> bool:
        return squash(header) in map(squash, self.headers)

    def position(self, header: str) -> int:
        """Signs count only where they tell columns apart, as in `Sale #` and `Sale $`."""
        found = [index for index, name in enumerate(self.headers) if name.casefold() == tidy(header).casefold()]
        if not found and squash(header):
            found = [index for index, name in enumerate(self.headers) if squash(name) == squash(header)]
        place = f"{self.path}:{self.header_line}"
        if not found:
            raise BenchError(place, f"no column {header!r}, which the map names", suggest(header, self.headers))
        if len(found) > 1:
            raise BenchError(place, f"{len(found)} columns are called {header!r}", "Rename all but one.")
        return found[0]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each with the number of the line on which it starts. Blank rows are passed over."""
        body = (line + "\n" for line in self.lines[self.header_line :])
        reader = csv.reader(body, delimiter=self.separator, skipinitialspace=True)
        first_line = self.header_line + 1
        try:
            for record in reader:
                last_line = self.header_line + reader.line_num
                if self._has_open_quote(record, first_line, last_line):
                    raise csv.Error("a quote is opened and not closed")
                cells = [tidy(cell) for cell in record]
                if any(cells):
                    yield first_line, cells
                first_line = last_line + 1
        except csv.Error as error:
            raise BenchError(f"{self.path}:{first_line}", str(error), "Check that row's quotes.") from None

    def _has_open_quote(self, record: list[str], first_line: int, last_line: int) -> bool:
        """The csv module lets an open quote swallow lines, up to the next quote or the end of the file."""
        line_count = last_line - first_line + 1
        if line_count > MAX_RECORD_LINES:
            return True
        runs_to_the_end = line_count > 1 and last_line == len(self.lines)
        return runs_to_the_end and record[-1].endswith("\n")


def read_table(path: Path, wanted: Sequence[str] = ()) -> Table:
    """The header is the first row that has most of the `wanted` names; failing that, the most names of any kind."""
    lines = _read_lines(path)
    candidates = []
    for number, line in enumerate(lines[:MAX_TITLE_ROWS], start=1):
        for separator in SEPARATORS:
            headers = _split(line[:MAX_HEADER_LENGTH], separator)
            candidates.append(Table(path, headers, separator, number, lines))
    wanted_names = {squash(name) for name in wanted}
    table = max(candidates, key=lambda candidate: _likeness_to_a_header(candidate.headers, wanted_names))
    if not MIN_COLUMNS <= len(table.headers) <= MAX_COLUMNS:
        cause = f"no header row of {MIN_COLUMNS} to {MAX_COLUMNS:,} columns in its first {MAX_TITLE_ROWS} lines"
        raise BenchError(path, cause, f"Separate the columns by comma, tab, pipe or semicolon. {WORKBOOK_REMEDY}")
    return table


def _read_lines(path: Path) -> list[str]:
    try:
        text = files.read_text(path)
    except BenchError as error:
        raise BenchError(path, error.cause, f"{error.remedy} {WORKBOOK_REMEDY}") from None
    return text.replace("\x00", "").rstrip(DOS_END_OF_FILE).split("\n")


def _split(line: str, separator: str) -> list[str]:
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader, [])
    except csv.Error:
        return []
    return [tidy(cell) for cell in cells]


def _likeness_to_a_header(cells: Sequence[str], wanted_names: set[str]) -> tuple[int, int]:
    names = {squash(cell) for cell in cells[:MAX_COLUMNS] if cell[:1].isalpha()}
    return len(names & wanted_names), len(names)
