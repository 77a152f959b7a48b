"""File I/O: tolerant reading of what people bring, durable writing of what we keep."""

from __future__ import annotations

import codecs
import contextlib
import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Callable

from benchcore.base import jsontext
from benchcore.base.errors import BenchError

if sys.platform == "darwin":
    import fcntl

MIB = 1 << 20
MAX_FILE_BYTES = 256 * MIB
_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|__MACOSX|__pycache__|\.gitignore|Icon\r", re.IGNORECASE)
_NOT_TEXT = {b"PK\x03\x04": "a zip or a spreadsheet", b"\x1f\x8b": "a gzip file", b"{\\rtf": "rich text"}
_durable = ContextVar("durable", default=True)


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A user's file, whatever its encoding and line endings."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # It is 0 for a pipe.
        data = b"" if size > limit else file.read(size or limit)
        if file.read(1):
            raise BenchError(path, f"larger than the limit of {limit // MIB} MiB", "Split it, or check the path.")
    for magic, kind in _NOT_TEXT.items():
        if data.startswith(magic):
            raise BenchError(path, f"this is {kind}", "Save or unpack it as plain text.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding, "windows-1252" if encoding.startswith("utf-8") else "strict")
    except UnicodeDecodeError:
        raise BenchError(path, "not text in UTF-8, UTF-16 or Windows-1252", "Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Excel saves in Windows-1252. Only the bytes that are no UTF-8 are read so: a stray one spoils no other."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def read_json_rows(path: Path) -> Iterator[tuple[str, Any]]:
    """The rows of a user's JSON Lines file, or of a JSON list, each with its place."""
    text = read_text(path)
    if text.lstrip().startswith("["):
        for number, row in enumerate(jsontext.parse(text, path, by_hand=True), 1):
            yield f"{path}: entry {number}", row
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() == "{":
            raise BenchError(f"{path}:{number}", "an object spans several lines", "Write one object per line.")
        if line.strip():
            yield f"{path}:{number}", jsontext.parse(line, path, number, by_hand=True)


def walk(folder: Path) -> list[str]:
    """Every file below `folder` but the operating system's litter, as sorted relative paths."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
        prefix = Path(parent).relative_to(folder)
        found += [(prefix / name).as_posix() for name in names + links if not _LITTER.fullmatch(name)]
    return sorted(found)


@contextlib.contextmanager
def disposable() -> Iterator[None]:
    """For a workspace that nobody would miss. Waiting for a Mac's drive would take most of the demo's time."""
    token = _durable.set(False)
    try:
        yield
    finally:
        _durable.reset(token)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        with contextlib.suppress(OSError):  # Plain fsync leaves the data in the drive's cache there.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows can't open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def append(
    path: Path,
    data: bytes,
    *,
    private: bool = False,
    durable: bool = True,
    before_sync: Callable[[], None] | None = None,
) -> None:
    """Add `data` whole or, on a full disk, not at all."""
    is_new = not path.exists()
    durable = durable and _durable.get()
    if is_new:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600 if private else 0o666)
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(data)
            file.flush()
            if before_sync:
                before_sync()
            if durable:
                _sync(file.fileno())
    except OSError as error:
        with contextlib.suppress(OSError):
            os.truncate(path, size)
        error.filename = str(path)
        raise
    if is_new and durable:
        sync_folder(path.parent)


def replace(path: Path, content: bytes | str) -> None:
    """Write a file so that a crash leaves the old one or the new one."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout, must stay one.
        path.write_bytes(data)
        return
    draft = path.with_name(f"._{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        append(draft, data)
        os.replace(draft, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        error.filename = str(path)
        raise
    sync_folder(path.parent)


def set_aside(root: Path, folder: Path) -> str:
    """Move a folder that is in the way and is not ours. It may hold someone's only copy of something."""
    aside = f"unrecorded/{folder.name}-{os.urandom(3).hex()}"
    (root / "unrecorded").mkdir(exist_ok=True)
    folder.rename(root / aside)
    return aside
