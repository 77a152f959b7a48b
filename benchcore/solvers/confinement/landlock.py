"""Confinement on Linux, through the kernel's Landlock. It needs no privilege, and can't be undone by the program.

Landlock only allows. So to protect a path, everything beside it and beside each of its parents is allowed instead. A
file that is made later directly in one of those parents is therefore out of reach too.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import stat
import struct
import weakref
from collections.abc import Collection, Iterator
from pathlib import Path

from benchcore.solvers.confinement.places import Places

# From linux/landlock.h. The system calls have these numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_FOR_VERSION = 1
_PATH_BENEATH = 1
_NO_NEW_PRIVILEGES, _DROP_CAPABILITY = 38, 24
# From linux/capability.h: SYS_MODULE, SYS_RAWIO, SYS_PTRACE, SYS_ADMIN, MKNOD, PERFMON and BPF. With these, root could
# read another process's environment, or a disk, in spite of Landlock.
_CAPABILITIES_TO_DROP = (16, 17, 19, 21, 27, 38, 39)
_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_REMOVE_AND_MAKE = 0b111111111 << 4
_MOVE_BETWEEN_FOLDERS = 1 << 13
_TRUNCATE = 1 << 14
_SIGNALS_STAY_INSIDE = 1 << 1
# The version of Landlock that brought each of the last three.
_SINCE = {_MOVE_BETWEEN_FOLDERS: 2, _TRUNCATE: 3}
_SIGNALS_SINCE = 6
_OF_A_FILE = _READ_FILE | _WRITE_FILE | _TRUNCATE


class Ruleset:
    """Raises OSError where the kernel has no Landlock."""

    def __init__(self, places: Places) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._prctl = self._libc.prctl
        version = self._call(_CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
        changing = _WRITE_FILE | _REMOVE_AND_MAKE | sum(right for right, since in _SINCE.items() if version >= since)
        scopes = _SIGNALS_STAY_INSIDE if version >= _SIGNALS_SINCE else 0
        handled = struct.pack("=QQQ", _READ_FILE | changing, 0, scopes)
        self._descriptor = self._call(_CREATE_RULESET, handled, len(handled), 0)
        weakref.finalize(self, os.close, self._descriptor)
        for path in _all_but(places.hidden):
            self._allow(path, _READ_FILE)
        for path in _all_but(places.hidden | places.read_only):
            self._allow(path, changing)

    def _allow(self, path: Path, rights: int) -> None:
        """A link needs no rule, as its target is judged. A disk's own device would show every file to root."""
        with contextlib.suppress(OSError):  # It may be gone already, or be closed to us too.
            descriptor = os.open(path, getattr(os, "O_PATH", 0) | os.O_NOFOLLOW)
            try:
                mode = os.fstat(descriptor).st_mode
                if not stat.S_ISLNK(mode) and not stat.S_ISBLK(mode):
                    rule = struct.pack("=Qi", rights if stat.S_ISDIR(mode) else rights & _OF_A_FILE, descriptor)
                    self._call(_ADD_RULE, self._descriptor, _PATH_BENEATH, rule, 0)
            finally:
                os.close(descriptor)

    def enter(self) -> None:
        """Call in the new process, before it becomes the program."""
        for capability in _CAPABILITIES_TO_DROP:  # It fails for an ordinary user, who has none to lose.
            self._prctl(_DROP_CAPABILITY, *map(ctypes.c_ulong, (capability, 0, 0, 0)))
        self._prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        self._call(_RESTRICT_SELF, self._descriptor, 0)

    def _call(self, *arguments: int | bytes | None) -> int:
        result: int = self._libc.syscall(
            *(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
        )
        if result < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return result


def _all_but(excluded: Collection[Path]) -> Iterator[Path]:
    """The fewest paths that cover everything else. Those in /dev come one by one."""
    parents = {Path("/dev"), *(parent for path in excluded for parent in path.parents)}
    for parent in parents:
        if any(each in excluded for each in (parent, *parent.parents)):
            continue
        with contextlib.suppress(OSError):
            yield from (path for path in parent.iterdir() if path not in parents and path not in excluded)
