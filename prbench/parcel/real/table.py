"""A delimited file as counties send it: any common separator, and title rows above the header."""

from __future__ import annotations

import csv
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import BenchError, suggest
from benchcore.scoring.spelling import squash

SEPARATORS = ",\t|;"
MAX_TITLE_ROWS = 50
MAX_COLUMNS = 2_000
# A record of more lines than this comes from a quote that was never closed.
MAX_RECORD_LINES = 20


@dataclass(frozen=True)
class Table:
    path: Path
    headers: list[str]
    separator: str
    header_line: int
    lines: list[str]

    def position(self, header: str) -> int:
        found = [index for index, name in enumerate(self.headers) if squash(name) == squash(header)]
        place = f"{self.path}:{self.header_line}"
        if not found:
            raise BenchError(place, f"no column {header!r}, which the map names", suggest(header, self.headers))
        if len(found) > 1:
            raise BenchError(place, f"{len(found)} columns are called {header!r}", "Rename all but one.")
        return found[0]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each with its line number. Blank rows are passed over."""
        body = (line + "\n" for line in self.lines[self.header_line :])
        reader, before = csv.reader(body, delimiter=self.separator, skipinitialspace=True), 0
        try:
            for cells in reader:
                ran_off = reader.line_num > before + 1 and self.header_line + reader.line_num == len(self.lines)
                if reader.line_num - before > MAX_RECORD_LINES or (ran_off and cells[-1].endswith("\n")):
                    raise csv.Error("a quote is opened and not closed")
                if any(cells := [" ".join(cell.split()) for cell in cells]):
                    yield self.header_line + before + 1, cells
                before = reader.line_num
        except csv.Error as error:
            raise BenchError(
                f"{self.path}:{self.header_line + before + 1}", str(error), "Check that row's quotes."
            ) from None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        return []


def read_table(path: Path, wanted: Sequence[str] = ()) -> Table:
    """The header is the first row that has most of the `wanted` names; failing that, the most names of any kind."""
    lines = unicodedata.normalize("NFKC", files.read_text(path)).replace("\x00", "").rstrip("\x1a").split("\n")
    names = set(map(squash, wanted))

    def likeness(candidate: tuple[int, str, list[str]]) -> tuple[int, int]:
        words = {squash(cell) for cell in candidate[2][:MAX_COLUMNS] if cell[:1].isalpha()}
        return len(words & names), len(words)

    candidates = [
        (n, each, _cells(line[:200_000], each))
        for n, line in enumerate(lines[:MAX_TITLE_ROWS], 1)
        for each in SEPARATORS
    ]
    number, separator, headers = max(candidates, key=likeness)
    if not 2 < len(headers) <= MAX_COLUMNS:
        cause = f"no header row of 3 to {MAX_COLUMNS:,} columns in its first {MAX_TITLE_ROWS} lines"
        raise BenchError(path, cause, "Separate the columns by comma, tab, pipe or semicolon.")
    return Table(path, headers, separator, number, lines)
