"""What work in several processes or threads needs of this machine."""

from __future__ import annotations

import ctypes
import os
import sys

# The status of a process that got SIGKILL, which is how Linux and macOS end one when memory runs out.
KILLED = -9
_M_ARENA_MAX = -8


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_one_heap() -> None:
    """Call before starting many threads that handle large texts.

    GNU's C library gives each thread a heap of its own, of which it reserves 64 MiB and returns little. Python's
    threads take turns, so they gain nothing by that.
    """
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)
