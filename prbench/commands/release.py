"""A release as it reaches an operator: a zip or an unzipped folder, with or without a top folder of any name."""

from __future__ import annotations

import contextlib
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from benchcore.base.errors import BenchError, excerpt
from benchcore.base.files import MAX_FILE_BYTES, MIB
from prbench import release_files

MAX_ENTRIES = 50_000
GET_IT_AGAIN = "Nothing changed. Download the release again."
_VERSION = re.compile(rb'^__version__ = "((\d{1,9})\.(\d{1,9})\.(\d{1,9})[\w.+-]*)"', re.MULTILINE)
# zipfile reports a password or an unknown compression as a RuntimeError, and a garbled name as a ValueError.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Version:
    text: str
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Release:
    folder: Path
    version: Version


def version_in(folder: Path) -> Version | None:
    """Read as text, so that no code runs before it is installed."""
    source = folder / "benchcore" / "__init__.py"
    found = _VERSION.search(source.read_bytes()) if source.is_file() else None
    if not found:
        return None
    text, *numbers = found.groups()
    return Version(text.decode(), tuple(map(int, numbers)))


@contextlib.contextmanager
def opened(source: Path) -> Iterator[Release]:
    """A zip is unpacked outside the workspace, and cleared away afterwards."""
    if source.is_dir():
        yield _find(source, source)
        return
    with tempfile.TemporaryDirectory(prefix="prbench-release-") as scratch:
        _unzip(source, Path(scratch))
        yield _find(Path(scratch), source)


def _find(top: Path, source: Path) -> Release:
    found = []
    for folder in (top, *top.iterdir()):
        version = version_in(folder)
        if version and _has_all_packages(folder):
            found.append(Release(folder, version))
    if not found:
        raise BenchError(source, "holds no release of prbench", "Name the release's zip, or the folder it unzips to.")
    if len(found) > 1 and found[0].folder != top:
        raise BenchError(source, "holds several releases", "Name the folder of one.")
    return found[0]


def _has_all_packages(folder: Path) -> bool:
    needed = ["prbench/__main__.py", *(f"{package}/__init__.py" for package in release_files.PACKAGES)]
    return len(release_files.matching(folder, tuple(needed))) == len(needed)


def _unzip(source: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            _require_harmless(archive.infolist(), source)
            archive.extractall(target)
    except _UNREADABLE:
        raise BenchError(source, "is no zip, or a damaged one", GET_IT_AGAIN) from None


def _require_harmless(entries: list[zipfile.ZipInfo], source: Path) -> None:
    if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > MAX_FILE_BYTES:
        cause = f"unzips to more than the limit of {MAX_FILE_BYTES // MIB} MiB or {MAX_ENTRIES:,} files"
        raise BenchError(source, cause, "A release is far smaller. Check the path.")
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # It knows drives, and both kinds of slash.
        if path.anchor or ".." in path.parts:
            raise BenchError(source, f"its entry {excerpt(entry.filename)} leaves the folder", GET_IT_AGAIN)
