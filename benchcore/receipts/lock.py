"""One writer per workspace. The system drops the lock when its holder dies, so none goes stale."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchcore.base.errors import CheckFailed

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

LOCK_FILE = ".prbench.lock"
PATIENCE_SECONDS = 2.0
# The file starts with a line that names the holder.
HOLDER_BYTES = 80


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            os.lseek(descriptor, 1024, os.SEEK_SET)  # Past the holder's name, which others must be able to read.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextlib.contextmanager
def locked(root: Path, name: str = LOCK_FILE, patience_seconds: float | None = None) -> Iterator[None]:
    """The writer's lock. Work that may go on beside a writer takes one of another name."""
    path = root / name
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        deadline = time.monotonic() + (patience_seconds or PATIENCE_SECONDS)
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                os.lseek(descriptor, 0, os.SEEK_SET)
                holder = os.read(descriptor, HOLDER_BYTES).decode("ascii", "replace").strip() or "another process"
                raise CheckFailed(path, f"the workspace is held by {holder}", "Wait for it to end, then try again.")
            time.sleep(0.05)
        os.lseek(descriptor, 0, os.SEEK_SET)
        os.write(descriptor, f"process {os.getpid()}, since {time.strftime('%H:%M:%S')}".ljust(HOLDER_BYTES).encode())
        yield
    finally:
        os.close(descriptor)


def is_held(root: Path) -> bool:
    """Whether a writer is at work. Asking writes nothing, and holds the lock for an instant at most."""
    try:
        descriptor = os.open(root / LOCK_FILE, os.O_RDONLY)
    except OSError:
        return False
    try:
        return not _try_lock(descriptor)
    finally:
        os.close(descriptor)
