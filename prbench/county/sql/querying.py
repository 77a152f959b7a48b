"""The process that runs queries. It is run as a script, so it imports nothing of ours.

It speaks in lines of JSON. Each line in has a database's path, a query, and the seconds that this may take. It is
answered with the text that the model gets. Nothing is kept from one query to the next.
"""

from __future__ import annotations

import contextlib
import csv
import io
import json
import math
import mmap
import os
import re
import signal
import sqlite3
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from typing import Any, Callable

if sys.platform != "win32":
    import resource

MAX_ROWS = 60
MAX_CELL_CHARACTERS = 500
MAX_RESULT_CHARACTERS = 12_000
MAX_HEAP_BYTES = 256 << 20
# Python holds copies of what SQLite hands it, so the whole process may grow by more than SQLite's heap.
MAX_GROWTH_BYTES = 2 * MAX_HEAP_BYTES

CACHE_KIB = 32_000

TOO_LARGE = "Error: the query needs too much memory."
# Exit statuses. The first two are the query's fault, and the last is the machine's.
OUT_OF_TIME = 3
OUT_OF_MEMORY = 4
SHORT_OF_MEMORY = 5

# A model has the same functions on every machine: those that SQLite 3.34 has with JSON, and our own.
_BUILT_IN = """
    abs avg char coalesce count cume_dist date datetime dense_rank first_value glob group_concat hex ifnull iif instr
    julianday lag last_value lead length like lower ltrim max min nth_value ntile nullif percent_rank printf quote
    random randomblob rank replace round row_number rtrim strftime substr substring sum time total trim typeof unicode
    upper zeroblob json json_array json_array_length json_extract json_group_array json_group_object json_object
    json_quote json_type json_valid
"""
_OF_ONE_NUMBER: dict[str, Callable[..., float]] = {
    "ln": math.log,
    "log": math.log10,
    "log10": math.log10,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "floor": math.floor,
    "ceil": math.ceil,
    "ceiling": math.ceil,
    "sign": lambda number: (number > 0) - (number < 0),
}
_OF_TWO_NUMBERS: dict[str, Callable[..., float]] = {"pow": math.pow, "power": math.pow, "mod": math.fmod}
FUNCTIONS = frozenset((*_BUILT_IN.split(), *_OF_ONE_NUMBER, *_OF_TWO_NUMBERS, "median", "stdev"))

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_UNKNOWN_FUNCTION = re.compile(r"(?:no such|not authorized to use) function: (.*)")
_QUOTED_OR_COMMENT = re.compile(
    r"""  '[^']*' | `[^`]*` | \[[^]]*] | --[^\n]* | /\*.*?(?:\*/|\Z)   # Passed over, whatever they hold.
        | "(?P<name>(?:[^"]|"")*)"                                    # As in "sale_dt".
    """,
    re.VERBOSE | re.DOTALL,
)


# The database


def _read_only(uri: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{uri}?immutable=1&mode=ro", uri=True, isolation_level=None)
    database.text_factory = lambda data: data.decode("utf-8", "replace")
    database.execute("PRAGMA temp_store = MEMORY")  # Else a large sort spills into a file.
    database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
    _add_functions(database)
    # Its first use declares a table, which the authorizer would take for a write.
    database.execute("SELECT * FROM pragma_table_info('sqlite_master')").fetchall()
    database.execute(f"PRAGMA hard_heap_limit = {MAX_HEAP_BYTES}")
    database.execute("PRAGMA query_only = ON")
    database.set_authorizer(_authorize)
    return database


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_FUNCTION:
        is_allowed = str(second).lower() in FUNCTIONS
    elif action == sqlite3.SQLITE_PRAGMA:
        is_allowed = str(first).lower() == "table_info"
    else:
        is_allowed = action in _READING
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


def has_every_function() -> bool:
    """Of the listed ones, these came last and are the only optional ones."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database, contextlib.suppress(sqlite3.OperationalError):
        return bool(database.execute("SELECT substring(json_array(), 1)"))
    return False


def _with_strict_names(query: str) -> str:
    """SQLite takes a name in double quotes for text if no column has it. It never does that with backticks."""

    def requoted(found: re.Match[str]) -> str:
        if found["name"] is None:
            return found[0]
        return "`" + found["name"].replace('""', '"').replace("`", "``") + "`"

    return _QUOTED_OR_COMMENT.sub(requoted, query)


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
    for arguments, functions in enumerate((_OF_ONE_NUMBER, _OF_TWO_NUMBERS), 1):
        for name, function in functions.items():
            database.create_function(name, arguments, _null_where_undefined(function))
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
        cursor.execute(_with_strict_names(query))
        return _as_csv([column[0] for column in cursor.description or ()], cursor)
    except MemoryError:
        # This raises on a machine that can't give a query what it is promised. The fault is then not the model's.
        mmap.mmap(-1, MAX_HEAP_BYTES).close()
        return TOO_LARGE
    except (sqlite3.Error, sqlite3.Warning, ValueError, OverflowError, csv.Error) as error:
        return f"Error: {_explained(_cell(str(error)).rstrip('.'), query)}"
    finally:
        cursor.close()


def _explained(error: str, query: str) -> str:
    if function := _UNKNOWN_FUNCTION.fullmatch(error):
        return f"no such function: {function[1]}. There are: {', '.join(sorted(FUNCTIONS))}."
    if error.startswith("no such column") and f'"{error.partition(": ")[2]}"' in query:
        return f"{error}. Double quotes are for names; put text in single quotes."
    return f"{error}. The tables can only be read." if "authoriz" in error else f"{error}."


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


def _answer(uri: str, query: str, seconds: float, most_bytes: int) -> str:
    done = threading.Event()
    watchdog = threading.Thread(target=_watch, args=(done, seconds, most_bytes), daemon=True)
    watchdog.start()
    with contextlib.closing(_read_only(uri)) as database:
        result = _result(database, query)
    done.set()
    watchdog.join()
    return result


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches every process of the console.
    most_bytes = _peak_bytes() + MAX_GROWTH_BYTES
    for line in sys.stdin:
        uri, query, seconds = json.loads(line)
        try:
            result = _answer(uri, query, seconds, most_bytes)
        except (MemoryError, OSError, RuntimeError):
            os._exit(SHORT_OF_MEMORY)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
