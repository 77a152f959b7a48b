"""The process behind the `sql` tool. It is run as a script, so it imports nothing of ours.

It speaks in lines of JSON. The first line in has the CSV text of each table, and is answered with READY. Each later
line is a query, and is answered with the text that the model gets. Its one argument is the seconds that a query has.
"""

from __future__ import annotations

import csv
import io
import json
import math
import os
import re
import sqlite3
import sys
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Callable

if sys.platform != "win32":
    import resource

MAX_ROWS = 60
MAX_CELL_CHARACTERS = 500
MAX_RESULT_CHARACTERS = 12_000
MAX_HEAP_BYTES = 256 << 20
# Python holds copies of what SQLite hands it, so the whole process may grow by more than SQLite's heap.
MAX_GROWTH_BYTES = 2 * MAX_HEAP_BYTES

READY = "ready"
TOO_LARGE = "Error: the query needs too much memory."
# Exit statuses.
OUT_OF_TIME = 3
OUT_OF_MEMORY = 4

_IDENTIFIER = re.compile(r"(.*_)?(id|pin|apn|parcel|zip)", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_LEADING_ZERO = re.compile(r"0[0-9]")
# A text column with more values than this holds ids, names or dates, which queries join on.
_FEW_VALUES = 50
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_FUNCTIONS_THAT_LOAD_CODE = ("load_extension", "fts3_tokenizer")


# The tables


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


def _read_only_database(tables: Mapping[str, str]) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.text_factory = lambda data: data.decode("utf-8", "replace")
    database.execute("PRAGMA temp_store = MEMORY")  # Else a large sort spills into a file.
    database.execute("BEGIN")
    for table, text in tables.items():
        _load(database, table, text)
    database.execute("COMMIT")
    database.execute("ANALYZE")
    _add_functions(database)
    # Its first use declares a table, which the authorizer would take for a write.
    database.execute("SELECT * FROM pragma_table_info('sqlite_master')").fetchall()
    database.execute(f"PRAGMA hard_heap_limit = {MAX_HEAP_BYTES}")
    database.execute("PRAGMA query_only = ON")
    database.set_authorizer(_authorize)
    return database


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_FUNCTION:
        is_allowed = str(second).lower() not in _FUNCTIONS_THAT_LOAD_CODE
    elif action == sqlite3.SQLITE_PRAGMA:
        is_allowed = str(first).lower() == "table_info"
    else:
        is_allowed = action in _READING
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


# The functions that some builds of SQLite lack


def _null_where_undefined(function: Callable[..., float]) -> Callable[..., float | None]:
    def call(*arguments: Any) -> float | None:
        try:
            return float(function(*map(float, arguments)))
        except (TypeError, ValueError, OverflowError):
            return None

    return call


class _Aggregate:
    """It leaves out NULL, and text that is no number."""

    _as_number = staticmethod(_null_where_undefined(float))

    def __init__(self) -> None:
        self.numbers: list[float] = []

    def step(self, value: object) -> None:
        number = self._as_number(value)
        if number is not None:
            self.numbers.append(number)


class _Median(_Aggregate):
    def finalize(self) -> float | None:
        if not self.numbers:
            return None
        self.numbers.sort()
        count = len(self.numbers)
        return (self.numbers[(count - 1) // 2] + self.numbers[count // 2]) / 2


class _SampleDeviation(_Aggregate):
    def finalize(self) -> float | None:
        count = len(self.numbers)
        if count < 2:
            return None
        mean = sum(self.numbers) / count
        return math.sqrt(sum((number - mean) * (number - mean) for number in self.numbers) / (count - 1))


def _add_functions(database: sqlite3.Connection) -> None:
    of_one_number: dict[str, Callable[[float], float]] = {
        "ln": math.log,
        "exp": math.exp,
        "sqrt": math.sqrt,
        "floor": math.floor,
        "ceil": math.ceil,
    }
    for name, function in of_one_number.items():
        database.create_function(name, 1, _null_where_undefined(function))
    database.create_function("pow", 2, _null_where_undefined(math.pow))
    # The type stubs know only aggregates of integers.
    aggregates: dict[str, Any] = {"median": _Median, "stdev": _SampleDeviation}
    for name, aggregate in aggregates.items():
        database.create_aggregate(name, 1, aggregate)


# A query's result


def _cell(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, bytes):
        return f"[blob of {len(value)} bytes]"
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= MAX_CELL_CHARACTERS else text[:MAX_CELL_CHARACTERS] + "[cut]"


def _line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = _line(header)
    count = 0
    for count, row in enumerate(rows, 1):
        if count > MAX_ROWS:
            return f"{text}[Cut: there are more than these {MAX_ROWS} rows.]"
        text += _line(row)
        if len(text) > MAX_RESULT_CHARACTERS:
            whole_lines, _, _ = text[:MAX_RESULT_CHARACTERS].rpartition("\n")
            return f"{whole_lines}\n[Cut: the result is longer than {MAX_RESULT_CHARACTERS:,} characters.]"
    return text.removesuffix("\n") if count else f"{text[:MAX_RESULT_CHARACTERS]}[No rows.]"


def _result(database: sqlite3.Connection, query: str) -> str:
    cursor = database.cursor()
    try:
        cursor.execute(query)
        return _as_csv([column[0] for column in cursor.description or ()], cursor)
    except MemoryError:
        return TOO_LARGE
    except (sqlite3.Error, sqlite3.Warning, ValueError, OverflowError, csv.Error) as error:
        hint = " The tables can only be read." if "authoriz" in str(error) else ""
        return f"Error: {_cell(str(error)).rstrip('.')}.{hint}"
    finally:
        cursor.close()


# The limits


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _watch(done: threading.Event, seconds: float, most_bytes: int) -> None:
    """End the process if its query passes a limit. Not every build of SQLite keeps to `hard_heap_limit`.

    The time is the processor's, so that a busy machine costs a model nothing.
    """
    deadline = time.process_time() + seconds
    while not done.wait(0.01):
        if time.process_time() > deadline:
            os._exit(OUT_OF_TIME)
        if _peak_bytes() > most_bytes:
            os._exit(OUT_OF_MEMORY)


def _say(text: str) -> None:
    print(json.dumps(text), flush=True)


def main(seconds: float) -> None:
    try:
        database = _read_only_database(json.loads(sys.stdin.readline()))
    except (sqlite3.Error, csv.Error, IndexError, ValueError) as error:
        _say(repr(error))
        return
    most_bytes = _peak_bytes() + MAX_GROWTH_BYTES
    _say(READY)
    for line in sys.stdin:
        done = threading.Event()
        watchdog = threading.Thread(target=_watch, args=(done, seconds, most_bytes), daemon=True)
        watchdog.start()
        result = _result(database, json.loads(line))
        done.set()
        watchdog.join()
        _say(result)


if __name__ == "__main__":
    main(float(sys.argv[1]))
