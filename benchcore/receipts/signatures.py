"""Sign and check checkpoints with the system's `ssh-keygen -Y`. There is no signature code here."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

from benchcore.base.errors import BenchError
from benchcore.receipts.checkpoint import Checkpoint

NAMESPACE = "prbench-checkpoint"


def _ssh_keygen(checkpoint: Checkpoint, *words: object) -> subprocess.CompletedProcess[bytes]:
    program = shutil.which("ssh-keygen")
    if program is None:
        raise BenchError("ssh-keygen", "not found", "Install OpenSSH 8.2 or newer, or do without signatures.")
    return subprocess.run([program, "-Y", *map(str, words)], input=str(checkpoint).encode(), capture_output=True)


def sign(checkpoint: Checkpoint, key: Path) -> bytes:
    done = _ssh_keygen(checkpoint, "sign", "-n", NAMESPACE, "-f", key)
    if done.returncode:
        said = " ".join(done.stderr.decode("utf-8", "replace").split())[:200]
        raise BenchError(key, f"ssh-keygen could not sign ({said})", "Name a private SSH key.")
    return done.stdout


def signer_of(checkpoint: Checkpoint, signature: Path, signers: Path) -> str | None:
    """The name in the signers file whose key made this signature, if any did."""
    if not signers.is_file():
        raise BenchError(signers, "no such file", "Name an allowed-signers file that you got from the operator.")
    found = _ssh_keygen(checkpoint, "find-principals", "-s", signature, "-f", signers)
    # Each name has a line of its own, since a quoted one may hold spaces.
    for name in found.stdout.decode("utf-8", "replace").splitlines():
        checked = _ssh_keygen(checkpoint, "verify", "-n", NAMESPACE, "-s", signature, "-f", signers, "-I", name)
        if checked.returncode == 0:
            return name
    return None
