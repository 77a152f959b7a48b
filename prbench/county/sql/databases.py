"""One SQLite file for each county in use, in a scratch folder. All conversations about a county share its file."""

from __future__ import annotations

import contextlib
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchcore.base import jsontext, machine
from benchcore.base.no_reply import Hopeless, OutOfMemory
from prbench.county.sql import loading

# Of the files that no conversation has open, so many stay for the next question or model. Each takes about 25 MB.
UNUSED_FILES_KEPT = 8
# Its input closes when this program ends, in whatever way. A holdout's tables must not outlast it.
_SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@dataclass
class _Database:
    """It holds on to its `tables`, so that no other object can get their id."""

    tables: Mapping[str, str]
    path: Path
    users: int = 0
    is_loaded: bool = False


class Databases:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="prbench-sql-"))
        self._sweeper = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _SWEEPER, str(self._folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._by_tables: dict[int, _Database] = {}
        self._numbers = count()
        self._listing = threading.Lock()
        self._loading = threading.Lock()

    @contextlib.contextmanager
    def opened(self, tables: Mapping[str, str]) -> Iterator[Path]:
        """`tables` has CSV by file name. The items of one county have the very same object."""
        with self._listing:
            new = _Database(tables, self._folder / f"{next(self._numbers)}.db")
            database = self._by_tables[id(tables)] = self._by_tables.pop(id(tables), new)
            database.users += 1
        try:
            if not database.is_loaded:
                self._load(database)
            yield database.path
        finally:
            with self._listing:
                database.users -= 1
                self._drop_the_oldest()

    def _load(self, database: _Database) -> None:
        with self._loading:  # One at a time, to keep the memory low.
            if not database.is_loaded:
                _write(database.tables, database.path)
                database.is_loaded = True

    def _drop_the_oldest(self) -> None:
        unused = [database for database in self._by_tables.values() if not database.users]
        for database in unused[:-UNUSED_FILES_KEPT]:
            del self._by_tables[id(database.tables)]
            database.path.unlink(missing_ok=True)


def _write(tables: Mapping[str, str], path: Path) -> None:
    path.unlink(missing_ok=True)
    done = subprocess.run(
        [sys.executable, "-I", "-S", loading.__file__, str(path)],
        input=jsontext.lines([name.removesuffix(".csv"), tables[name]] for name in tables),
        capture_output=True,
        start_new_session=True,
    )
    if done.returncode in (loading.SHORT_OF_MEMORY, machine.KILLED):
        raise OutOfMemory("load a county's tables")
    if done.returncode:
        raise Hopeless("the tables can't be loaded into SQLite", done.stderr.decode("utf-8", "replace").strip())
