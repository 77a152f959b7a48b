"""Choose this system's means of confinement, and prove that it holds."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from benchcore.receipts.ledger import LEDGER
from benchcore.solvers.confinement import landlock, places, seatbelt
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.stored_set import KEY

# It prints a 1 for each of its arguments that it can read, and a 0 for each that it can't.
_PROBE = """
import sys
for path in sys.argv[1:]:
    try:
        print(len(open(path, "rb").read(1)), end="")
    except OSError:
        print(0, end="")
"""
PROBE_SECONDS = 60


@dataclass(frozen=True)
class Confinement:
    """How to start a program: with a `prefix` to its command, and by calling `enter` in its new process.

    Its scratch folders must lie in `scratch`, which is older than the rules.
    """

    scratch: tempfile.TemporaryDirectory[str]
    prefix: Sequence[str] = ()
    enter: Callable[[], None] | None = None


def proven_confinement(dataset: Dataset) -> Confinement | None:
    """None where the system has no means, or where a probe can read the key in spite of them."""
    scratch = tempfile.TemporaryDirectory(prefix="prbench-")
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        protected = places.protected_in(dataset.root)
        if sys.platform == "linux":
            confinement = Confinement(scratch, enter=landlock.Ruleset(protected).enter)
        else:
            confinement = Confinement(scratch, prefix=seatbelt.command_prefix(protected))
        if _holds(confinement, dataset):
            return confinement
    scratch.cleanup()
    return None


def _holds(confinement: Confinement, dataset: Dataset) -> bool:
    """The probe must read a file of its own, so that one which can read nothing at all proves nothing."""
    own_file = Path(confinement.scratch.name, "probe")
    own_file.write_text("1")
    root = dataset.root.resolve()
    forbidden = [root / dataset.state.folder / KEY, root / LEDGER, Path(f"/proc/{os.getpid()}/environ")]
    probe = subprocess.run(
        [*confinement.prefix, sys.executable, "-I", "-S", "-c", _PROBE, str(own_file), *map(str, forbidden)],
        preexec_fn=confinement.enter,
        capture_output=True,
        timeout=PROBE_SECONDS,
    )
    return probe.stdout == b"1" + b"0" * len(forbidden)
