"""Where a command may write the file or folder that the user names.

A Mac takes `Data` and `data` for one name, and both spellings of an accented letter as well. Names are compared so on
every system, since a workspace travels between them.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from benchcore.base.errors import BenchError
from benchcore.receipts.ledger import BOUND_FOLDERS, LEDGER
from benchcore.workspace.config import CONFIG_FILE


def checked_output(root: Path, name: str, inputs: Sequence[str]) -> Path:
    path = Path(os.path.expanduser(name))
    # Where the path is a link, a write may replace the link or follow it. Both places have to be free.
    places = (path.parent.resolve() / path.name, path.resolve()) if path.is_symlink() else (path.resolve(),)
    for place in places:
        if any(_same(place, Path(each).resolve()) for each in inputs):
            raise BenchError(name, "is this command's input too", "Name another file for the output.")
        if cause := _why_protected(root.resolve(), place):
            raise BenchError(name, cause, "Name another place for the output.")
    return path


def _why_protected(root: Path, place: Path) -> str:
    if _same(place, root) and (root / LEDGER).exists():
        return "is the workspace itself"
    for pattern, cause in _protected(root):
        if any(_is_entry(root, pattern, each) for each in (place, *place.parents)):
            return cause
    return ""


def _protected(root: Path) -> Iterator[tuple[str, str]]:
    """Patterns for the names at the top of a workspace, each with the cause of the refusal."""
    yield CONFIG_FILE, "is the workspace's config"
    yield ".git*", "belongs to git"
    for pattern in (".prbench*", "._*"):
        yield pattern, "has a name that the program keeps for its own files"
    # Without a ledger, folders of these names are the user's own.
    if (root / LEDGER).exists():
        for folder in BOUND_FOLDERS:
            yield folder, "lies among the files that the ledger binds"
        yield "site", "lies in the site, which may hold only what the ledger gives"
    if (root / "benchcore").is_dir():
        packages = [marker.parent.name for marker in root.glob("*/__init__.py")]
        for source in (*packages, "setup.py", "pyproject.toml"):
            yield source, "is part of the program's own source"


def _is_entry(root: Path, pattern: str, path: Path) -> bool:
    """True if `path` is what the pattern names in `root`: by its name, or as the same file under another."""
    if _same(path.parent, root) and fnmatchcase(_folded(path.name), _folded(pattern)):
        return True
    return any(_same(path, entry) for entry in root.glob(pattern))


def _same(one: Path, other: Path) -> bool:
    if _folded(str(one)) == _folded(str(other)):
        return True
    return one.exists() and other.exists() and one.samefile(other)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
