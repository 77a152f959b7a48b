"""`cmd:COMMAND`: an outside program as a solver. It runs with the user's rights; this is no sandbox."""

from __future__ import annotations

import atexit
import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from benchcore.base import console, files
from benchcore.base.errors import BenchError, Hopeless, Rejected
from benchcore.schema import Item, Reply

MAX_OUTPUT_BYTES = 8 * files.MIB
# They hold a holdout's key, or lead to it.
HIDDEN_VARIABLES = ("PRBENCH_SALT", "HOLDOUT_KEYS_B64", "PWD", "OLDPWD")
_running: set[subprocess.Popen[bytes]] = set()


def words_of(command: str) -> list[str]:
    """The program starts in another folder, so words that name files here become absolute."""
    try:
        if os.name == "nt":  # A backslash there is part of a path, not an escape.
            words = [word.strip('"') for word in shlex.split(command, posix=False)]
        else:
            words = shlex.split(command)
    except ValueError as error:
        raise BenchError("--solver", str(error).lower(), "Check the command's quotes.") from None
    found = shutil.which(os.path.expanduser(words[0])) if words else None
    if found is None:
        raise BenchError(
            "--solver",
            "the command names no program that is here",
            'Write it like "cmd:python3 agent.py". No shell is used.',
        )
    if words[1:] and re.fullmatch(r"[^\s-]\S*\.(py|js|sh|rb)", words[1]) and not os.path.isfile(words[1]):
        raise BenchError(words[1], "no such script", "Check the path.")
    return [os.path.abspath(found), *(os.path.abspath(word) if os.path.isfile(word) else word for word in words[1:])]


@dataclass(frozen=True)
class Program:
    words: list[str]
    seconds: int
    documents_in_prompt: bool

    def answer(self, item: Item) -> Reply:
        with tempfile.TemporaryDirectory(prefix="prbench-") as scratch, contextlib.ExitStack() as stack:
            for path, text in {**item.documents, **item.files}.items():
                files.append(Path(scratch, path), text.encode(), durable=False)
            # Files instead of pipes: a program that never reads, or leaves a child behind, can't block us.
            stdin, stdout, stderr = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
            stdin.write((item.prompt if self.documents_in_prompt else item.task).encode("utf-8", "replace"))
            stdin.seek(0)
            environment = {name: value for name, value in os.environ.items() if name not in HIDDEN_VARIABLES}
            try:
                process = subprocess.Popen(
                    self.words,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=scratch,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise Hopeless("the program can't be started", str(error.strerror)) from None
            self._wait(process, (stdout.fileno(), stderr.fileno()))
            if process.returncode:
                said = console.redact_message(_text_in(stderr)).strip()
                raise Rejected(f"the program exited with status {process.returncode}", said[-300:])
            return Reply(console.redact(_text_in(stdout)))

    def _wait(self, process: subprocess.Popen[bytes], outputs: tuple[int, int]) -> None:
        deadline = time.monotonic() + self.seconds
        _running.add(process)
        try:
            while True:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
                if any(os.fstat(output).st_size > MAX_OUTPUT_BYTES for output in outputs):
                    raise Rejected(f"the program wrote more than {MAX_OUTPUT_BYTES // files.MIB} MiB")
                if process.returncode is not None:
                    return
                if time.monotonic() > deadline:
                    raise Rejected(f"the program passed its time limit of {self.seconds} s", "--timeout allows more")
        finally:
            _end(process)


def _text_in(output: IO[bytes]) -> str:
    output.seek(0)
    return files.read_at_most(output, MAX_OUTPUT_BYTES).decode("utf-8-sig", "replace")


def _end(process: subprocess.Popen[bytes]) -> None:
    """With whatever it has started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    _running.discard(process)


@atexit.register
def _end_all() -> None:
    for process in list(_running):
        _end(process)
