"""Run queries in a few processes, which all conversations share.

SQLite's limit on memory holds for a whole process, and some single steps of a query can't be interrupted, so only a
process that may die can keep the limits.
"""

from __future__ import annotations

import contextlib
import json
import queue
import signal
import subprocess
import sys
from pathlib import Path

from benchcore.base import jsontext, machine
from benchcore.base.no_reply import NoReply, OutOfMemory
from prbench.county.sql import querying

MOST_PROCESSES = 4
# A process that was ended from outside is started again, so many times for one query.
TRIES = 2
# The statuses of a process in which SQLite itself broke down. The last two are those of Windows.
_CRASHES = (-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGFPE, 0xC0000005, 0xC00000FD)


class _Process:
    """It starts with its first query, and again after whatever ended it."""

    def __init__(self) -> None:
        self._running: subprocess.Popen[bytes] | None = None

    def ask(self, request: list[object]) -> str | int:
        """The result, or else the status with which the process ended."""
        process = self._running = self._running or subprocess.Popen(
            [sys.executable, "-I", "-S", querying.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError):
            process.stdin.write(jsontext.lines([request]))
            process.stdin.flush()
        line = process.stdout.readline()
        if line.endswith(b"\n"):
            return str(json.loads(line))
        self._running = None
        process.communicate()
        return process.returncode


class Processes:
    """They end when this program does, since their input then closes."""

    def __init__(self) -> None:
        self._idle: queue.LifoQueue[_Process] = queue.LifoQueue()
        for _ in range(min(MOST_PROCESSES, machine.cores())):
            self._idle.put(_Process())

    def result_of(self, database: Path, query: str, seconds: float) -> str:
        """What the model is told. A process that ends for any cause but the query raises."""
        for _ in range(TRIES):
            outcome = self._ask([database.as_uri(), query, seconds])
            if isinstance(outcome, str):
                return outcome
            if outcome == querying.OUT_OF_TIME:
                return f"Error: the query ran for more than {seconds} seconds."
            if outcome == querying.OUT_OF_MEMORY:
                return querying.TOO_LARGE
            if outcome in _CRASHES:
                return "Error: the query stopped the database, which has been started again."
        if outcome in (querying.SHORT_OF_MEMORY, machine.KILLED):
            raise OutOfMemory("run a query")
        raise NoReply(f"the process that runs queries ended with status {outcome}")

    def _ask(self, request: list[object]) -> str | int:
        process = self._idle.get()
        try:
            return process.ask(request)
        finally:
            self._idle.put(process)
