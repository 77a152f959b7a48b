"""The process that turns CSV tables into an SQLite file. It is run as a script, so it imports nothing of ours.

Its argument is the file to write. Each line in is JSON: a table's name and its text. It says why if it fails.
"""

from __future__ import annotations

import csv
import io
import json
import os
import re
import sqlite3
import sys

SHORT_OF_MEMORY = 5

_IDENTIFIER = re.compile(r"(.*_)?(id|pin|apn|parcel|zip)", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_LEADING_ZERO = re.compile(r"0[0-9]")
# A text column with more values than this holds ids, names or dates, which queries join on.
_FEW_VALUES = 50


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _column_type(name: str, values: set[str]) -> str:
    """A column of numbers may hold a few words, such as "N/A". SQLite keeps those as text."""
    numbers = [value for value in values if _NUMBER.fullmatch(value)]
    is_code = _IDENTIFIER.fullmatch(name) or any(map(_LEADING_ZERO.match, numbers))
    return "NUMERIC" if 2 * len(numbers) > len(values) and not is_code else "TEXT"


def _load(database: sqlite3.Connection, table: str, text: str) -> None:
    header, *rows = filter(None, csv.reader(io.StringIO(text, newline="")))
    values = {name: {row[position] for row in rows} - {""} for position, name in enumerate(header)}
    types = {name: _column_type(name, values[name]) for name in header}
    columns = ", ".join(f"{_quoted(name)} {types[name]}" for name in header)
    cells = ", ".join("nullif(?, '')" for _ in header)
    database.execute(f"CREATE TABLE {_quoted(table)} ({columns})")
    database.executemany(f"INSERT INTO {_quoted(table)} VALUES ({cells})", rows)
    for name in header:
        if _IDENTIFIER.fullmatch(name) or (types[name] == "TEXT" and len(values[name]) > _FEW_VALUES):
            database.execute(f"CREATE INDEX {_quoted(f'{table} by {name}')} ON {_quoted(table)} ({_quoted(name)})")


def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; BEGIN")
    for line in sys.stdin:
        _load(database, *json.loads(line))
    database.execute("COMMIT")
    database.execute("ANALYZE")
    database.close()


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except MemoryError:
        os._exit(SHORT_OF_MEMORY)  # `sys.exit` needs memory itself.
    except (sqlite3.Error, csv.Error, IndexError, ValueError) as error:
        sys.exit(str(error))
