"""What work in other processes needs to know of this machine."""

from __future__ import annotations

import os

# The status of a process that got SIGKILL, which is how Linux and macOS end one when memory runs out.
KILLED = -9


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
