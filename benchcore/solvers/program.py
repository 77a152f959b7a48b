"""`cmd:COMMAND`: an outside program as a solver. `confinement/` keeps it away from the keys."""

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
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.base.no_reply import Hopeless, NoReply, Rejected
from benchcore.schema import Item, Reply, Step
from benchcore.solvers import own_report, scratch_advice
from benchcore.solvers.confinement.confine import Confinement
from benchcore.solvers.own_report import OwnReport

MAX_OUTPUT_BYTES = 8 * files.MIB
MAX_TRANSCRIPT_CHARACTERS = 20_000
# Of the end of a failed program's standard error: what a message quotes, and what is searched for the cause.
QUOTED_CHARACTERS = 300
SEARCHED_CHARACTERS = 4_000
# They hold a holdout's key, or lead to it.
HIDDEN_VARIABLES = ("PRBENCH_SALT", "HOLDOUT_KEYS_B64", "PWD", "OLDPWD")
CONFINED = "The program is confined. docs/agents.md says what it can't reach, and what --unconfined does."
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
    zero_on_timeout: bool = False
    confinement: Confinement | None = None

    def answer(self, item: Item) -> Reply:
        with contextlib.ExitStack() as stack:
            confinement = self.confinement
            parent = confinement.scratch.name if confinement else None
            scratch, beside = (
                stack.enter_context(tempfile.TemporaryDirectory("", "prbench-", parent)) for _ in range(2)
            )
            for path, text in {**item.documents, **item.files}.items():
                files.append(Path(scratch, path), text.encode(), durable=False)
            # In a folder of its own, so that an agent finds only the item's files around it.
            report_file = Path(beside, "report.json").resolve()
            # Files instead of pipes: a program that never reads, or leaves a child behind, can't block us.
            stdin, stdout, stderr = (stack.enter_context(tempfile.TemporaryFile(dir=beside)) for _ in range(3))
            stdin.write((item.prompt if self.documents_in_prompt else item.task).encode("utf-8", "replace"))
            stdin.seek(0)
            environment = {name: value for name, value in os.environ.items() if name not in HIDDEN_VARIABLES}
            environment[own_report.REPORT_VARIABLE] = str(report_file)
            if confinement:
                environment["TMPDIR"] = beside
            try:
                process = subprocess.Popen(
                    [*confinement.prefix, *self.words] if confinement else self.words,
                    preexec_fn=confinement.enter if confinement else None,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=scratch,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise Hopeless("the program can't be started", str(error.strerror)) from None
            was_in_time = self._wait(process, (stdout.fileno(), stderr.fileno()))
            # Masked before it is shortened, as a cut could leave half of a secret.
            said = console.redact_message(_text_in(stderr)).strip()
            if was_in_time and process.returncode:
                advice = scratch_advice.advice_for(said[-SEARCHED_CHARACTERS:], scratch)
                if confinement and not advice and re.search("Permission denied|not permitted", said):
                    advice = CONFINED
                detail = f"{said[-QUOTED_CHARACTERS:]}\n{advice}".strip()
                raise Rejected(f"the program exited with status {process.returncode}", detail)
            if report_file.resolve() != report_file:  # We are not confined, and would read its target for it.
                raise Rejected("the program's report is a link, which is not followed")
            report = _report_in(report_file) if was_in_time else self._report_after_timeout(report_file)
            return replace(report.reply(console.redact(_text_in(stdout))), transcript=_transcript(said))

    def _wait(self, process: subprocess.Popen[bytes], outputs: tuple[int, int]) -> bool:
        """False if the time ran out."""
        deadline = time.monotonic() + self.seconds
        _running.add(process)
        try:
            while True:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
                if any(os.fstat(output).st_size > MAX_OUTPUT_BYTES for output in outputs):
                    raise Rejected(f"the program wrote more than {MAX_OUTPUT_BYTES // files.MIB} MiB")
                if process.returncode is not None:
                    return True
                if time.monotonic() > deadline:
                    return False
        finally:
            _end(process)

    def _report_after_timeout(self, path: Path) -> OwnReport:
        if not self.zero_on_timeout:
            remedy = "add --on-timeout zero to score it as cut off, or start a run with a longer --timeout"
            raise Rejected(f"the program passed its time limit of {self.seconds} s", remedy)
        try:
            return replace(own_report.read(path), cut_off=True)
        except BenchError:  # We may have ended it halfway through writing, and that must not keep the run open.
            return OwnReport(cut_off=True)


def _report_in(path: Path) -> OwnReport:
    try:
        return own_report.read(path)
    except BenchError as error:
        raise NoReply("the program's report can't be used", str(error)) from None


def _transcript(said: str) -> tuple[Step, ...]:
    excess = len(said) - MAX_TRANSCRIPT_CHARACTERS
    if excess > 0:
        half = MAX_TRANSCRIPT_CHARACTERS // 2
        said = f"{said[:half]}\n[{console.plural(excess, 'character')} left out]\n{said[-half:]}"
    return (Step("program", said),) if said else ()


def _text_in(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(MAX_OUTPUT_BYTES).decode("utf-8-sig", "replace")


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
