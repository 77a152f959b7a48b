"""Files that are too large to store with a data set, and are made again when they are read."""

from __future__ import annotations

import tempfile
import threading
import weakref
import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import IO, Callable


class OnDemand(Mapping[str, str]):
    """Files whose names are known, and whose text is made only when it is read."""

    def __init__(self, names: Mapping[str, object], make: Callable[[str], str]) -> None:
        self._names = names
        self._make = make

    def __getitem__(self, name: str) -> str:
        if name not in self._names:
            raise KeyError(name)
        return self._make(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class MadeFiles:
    """Makes each group's files once, and keeps them compressed in a nameless scratch file, so memory stays flat."""

    def __init__(self, make: Callable[[str], Mapping[str, bytes]]) -> None:
        self._make = make
        self._spans: dict[str, dict[str, range]] = {}
        self._making = threading.Lock()
        self._seeking = threading.Lock()

    def read(self, group: str, name: str) -> str:
        if group not in self._spans:
            with self._making:  # One group at a time, as making one can take hundreds of megabytes.
                if group not in self._spans:
                    self._spans[group] = {each: self._keep(data) for each, data in self._make(group).items()}
        span = self._spans[group][name]
        with self._seeking:
            self._scratch.seek(span.start)
            compressed = self._scratch.read(len(span))
        return zlib.decompress(compressed).decode()

    def _keep(self, data: bytes) -> range:
        compressed = zlib.compress(data, zlib.Z_BEST_SPEED)
        with self._seeking:
            start = self._scratch.seek(0, 2)
            self._scratch.write(compressed)
        return range(start, start + len(compressed))

    @cached_property
    def _scratch(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as this object)
        weakref.finalize(self, file.close)
        return file
