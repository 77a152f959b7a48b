"""The `sql` tool, through which a model reads a county's tables.

The queries run in a process of their own, `sql_process.py`. SQLite's limit on memory holds for a whole process, and
some single steps of a query can't be interrupted, so only a process that may die can keep the limits.
"""

from __future__ import annotations

import contextlib
import csv
import json
import subprocess
import sys
from collections.abc import Iterator, Mapping

from benchcore.base import jsontext
from benchcore.base.no_reply import NoReply
from benchcore.schema import Item, Tool, ToolCall, Toolkit, UseTool
from prbench.county import sql_process

MAX_QUERIES = 40
MAX_SECONDS = 20

SQL = Tool(
    "sql",
    f"Run one read-only SQLite query on the county's tables. Gives at most {sql_process.MAX_ROWS} rows, as CSV.",
    {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)


def _tables(item: Item) -> dict[str, str]:
    return {name.removesuffix(".csv"): item.files[name] for name in item.files if name.endswith(".csv")}


def _columns(table: str) -> list[str]:
    header, _, _ = table.partition("\n")
    return next(csv.reader([header]))


def _instruction(item: Item) -> str:
    listing = "\n".join(f"{name}({', '.join(_columns(table))})" for name, table in _tables(item).items())
    return (
        f"\n\nThe files are loaded as SQLite tables, which you read with the sql tool:\n\n{listing}\n\n"
        f"You have {MAX_QUERIES} queries, and one that fails counts too. Each is one read-only statement, may run for "
        f"{MAX_SECONDS} seconds, and gives at most {sql_process.MAX_ROWS} rows and "
        f"{sql_process.MAX_RESULT_CHARACTERS:,} characters. Empty cells are NULL, and dividing two integers drops the "
        "remainder. WITH RECURSIVE and window functions work. So do ln, exp, sqrt, pow, floor and ceil, and the "
        "aggregates median and stdev, which take no OVER clause. When you are done, give your answer without a query."
    )


class Database:
    """Its process starts with the first query, and again after a query that ended it."""

    def __init__(self, tables: Mapping[str, str]) -> None:
        self._tables = tables
        self._process: subprocess.Popen[bytes] | None = None

    def use(self, call: ToolCall) -> str:
        query = call.arguments.get("query")
        if call.name != SQL.name:
            return "Error: no such tool. The only tool is sql."
        if not isinstance(query, str):
            return 'Error: give the SQL as text, as in {"query": "SELECT 1"}.'
        process = self._process or self._start()
        result = _exchange(process, query)
        if result is not None:
            return result
        status = process.wait()
        self.close()
        if status == sql_process.OUT_OF_TIME:
            return f"Error: the query ran for more than {MAX_SECONDS} seconds."
        if status == sql_process.OUT_OF_MEMORY:
            return sql_process.TOO_LARGE
        return "Error: the query stopped the database, which has been started again."

    def _start(self) -> subprocess.Popen[bytes]:
        # In a session of its own, or Ctrl-C would end it and the model would be told that its query had failed.
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", sql_process.__file__, str(MAX_SECONDS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        said = _exchange(self._process, self._tables)
        if said != sql_process.READY:
            raise NoReply("the tables can't be loaded into SQLite", said or "")
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


def _exchange(process: subprocess.Popen[bytes], message: object) -> str | None:
    """One line of JSON each way. None if the process ends instead of answering."""
    assert process.stdin and process.stdout
    with contextlib.suppress(OSError):
        process.stdin.write(jsontext.lines([message]))
        process.stdin.flush()
    line = process.stdout.readline()
    return str(json.loads(line)) if line.endswith(b"\n") else None


@contextlib.contextmanager
def _open(item: Item) -> Iterator[UseTool]:
    with contextlib.closing(Database(_tables(item))) as database:
        yield database.use


TOOLKIT = Toolkit(
    (SQL,), _instruction, _open, required=True, max_queries=MAX_QUERIES, typical_turns=30, typical_result_tokens=800
)
