"""The `sql` tool as a model sees it: its description, the opening message, and each call's result."""

from __future__ import annotations

import contextlib
import csv
import os
import sqlite3
import threading
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from benchcore.base.no_reply import Hopeless
from benchcore.schema import Item, Tool, ToolCall, Toolkit, UseTool
from prbench.county.sql import querying
from prbench.county.sql.databases import Databases
from prbench.county.sql.processes import Processes

# The budget of a data set that records none.
UNRECORDED_QUERIES = 40
MAX_SECONDS = 20

SQL = Tool(
    "sql",
    f"Run one read-only SQLite query on the county's tables. Gives at most {querying.MAX_ROWS} rows, as CSV.",
    {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)


def _columns(table: str) -> list[str]:
    return next(csv.reader([table[: table.find("\n")]]))


def _instruction(item: Item, queries: int | None) -> str:
    """Its wording stays as it is: a conversation that is resumed must have the opening with which it began."""
    listing = "\n".join(f"{name.removesuffix('.csv')}({', '.join(_columns(item.files[name]))})" for name in item.files)
    return (
        f"\n\nThe files are loaded as SQLite tables, which you read with the sql tool:\n\n{listing}\n\n"
        f"You have {queries} queries, and one that fails counts too. Each is one read-only statement, may run for "
        f"{MAX_SECONDS} seconds, and gives at most {querying.MAX_ROWS} rows and "
        f"{querying.MAX_RESULT_CHARACTERS:,} characters. Empty cells are NULL, and dividing two integers drops the "
        "remainder. WITH RECURSIVE and window functions work. So do ln, exp, sqrt, pow, floor and ceil, and the "
        "aggregates median and stdev, which take no OVER clause. When you are done, give your answer without a query."
    )


def _use(processes: Processes, database: Path, call: ToolCall) -> str:
    query = call.arguments.get("query")
    if call.name != SQL.name:
        return "Error: no such tool. The only tool is sql."
    if not isinstance(query, str):
        return 'Error: give the SQL as text, as in {"query": "SELECT 1"}.'
    return processes.result_of(database, query, MAX_SECONDS)


_starting = threading.Lock()


@cache
def _shared_within(process_id: int) -> tuple[Databases, Processes]:
    """A forked process gets its own, since it can't share its parent's pipes."""
    if not querying.has_every_function():
        raise Hopeless(f"this Python has SQLite {sqlite3.sqlite_version}; use one with 3.34 or newer, and with JSON")
    return Databases(), Processes()


@contextlib.contextmanager
def _open(item: Item) -> Iterator[UseTool]:
    with _starting:
        databases, processes = _shared_within(os.getpid())
    with databases.opened(item.files) as database:
        yield partial(_use, processes, database)


TOOLKIT = Toolkit(
    (SQL,),
    _instruction,
    _open,
    required=True,
    queries=UNRECORDED_QUERIES,
    version=f"SQLite {sqlite3.sqlite_version}",
    typical_result_tokens=1_100,
)
