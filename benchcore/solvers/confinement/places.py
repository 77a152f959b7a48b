"""The files that a confined program must not read, and those that it must not change."""

from __future__ import annotations

import contextlib
import filecmp
import os
import re
import shutil
import subprocess
import tempfile
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from benchcore.receipts.ledger import BOUND_FOLDERS, LEDGER, read_chain
from benchcore.workspace.config import CONFIG_FILE
from benchcore.workspace.stored_set import KEY, SECRET

# At the top of a workspace. `.env` may hold the salt or the packed keys.
_HIDDEN = (*BOUND_FOLDERS, ".git", ".prbench*", "._*", ".env", "unrecorded", "site", "archive")
_READ_ONLY = (
    CONFIG_FILE, ".github", ".gitignore", ".gitattributes", ".ci", "drafts", "submissions", "docs", "tests", "tools",
    "Makefile", "setup.py", "pyproject.toml", "independent_checker.py",
)  # fmt: skip
_ARCHIVE = re.compile(r".*\.(zip|tar|tar\.\w+|tgz|bundle)|holdout-keys.*", re.IGNORECASE)
_NAMED_AS_A_KEY = re.compile("key|secret|seed", re.IGNORECASE)
_NAMED_AS_A_BACKUP = ("backup", "holdout", "prbench")
_PACKAGES = ("benchcore", "prbench", "strata_bench")
# How the output of `pack-keys`, a gzip in base64, begins.
_PACKED_KEYS = b"H4sI"
# The search for backups ends after so many folders from each starting point, which takes about a tenth of a second.
MOST_FOLDERS_SEARCHED = 3_000
_NOT_SEARCHED = ("Library", "node_modules", "site-packages", "__pycache__")


@dataclass(frozen=True)
class Places:
    """Real paths, each with all that lies below it."""

    hidden: frozenset[Path]
    read_only: frozenset[Path]


def protected_in(root: Path) -> Places:
    """A trial is often run in or from the real workspace, whose key a program could keep for a later run."""
    root = root.resolve()
    code = Path(__file__).resolve().parents[3]
    around = (*root.parents, Path.cwd(), *Path.cwd().parents, code)
    hidden: list[Path] = []
    read_only = [code / name for name in _PACKAGES]
    for workspace in {root, *(folder for folder in around if os.path.isfile(folder / LEDGER))}:
        hidden += [*_records_of(workspace), *_backups(workspace)]
        read_only += [workspace / name for name in (*_READ_ONLY, *_PACKAGES)]
    return Places(_real(hidden), _real(read_only))


def _real(paths: Collection[Path]) -> frozenset[Path]:
    return frozenset(path.resolve() for path in paths if path.exists())


def _records_of(root: Path) -> Iterator[Path]:
    for pattern in _HIDDEN:
        yield from root.glob(pattern)
    yield from (path for path in root.glob("data/*") if path.is_symlink())
    yield from filter(_may_hold_keys, root.iterdir())
    yield from _git_folders(root)


def _may_hold_keys(path: Path) -> bool:
    """True of any archive, as none is opened, and of the output of `pack-keys` under any name."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(_ARCHIVE.fullmatch(path.name)) or file.read(len(_PACKED_KEYS)) == _PACKED_KEYS
    return False


def _git_folders(root: Path) -> Iterator[Path]:
    """Those of every repository around the workspace. A `.git` that is a file only points to the real one."""
    for folder in (root, *root.parents):
        yield folder / ".git"
        if (folder / ".git").is_file() and shutil.which("git"):
            asked = ["git", "-C", str(folder), "rev-parse", "--git-dir", "--git-common-dir"]
            lines = subprocess.run(asked, capture_output=True, text=True).stdout.splitlines()
            yield from (folder / line for line in lines)


def _backups(root: Path) -> Iterator[Path]:
    """Copies of the workspace's secret keys and of its ledger, in it and near it."""
    history = read_chain(root).history
    secret_sets = [state for state in history.datasets.values() if state.secret]
    originals = [
        path for state in secret_sets for name in (KEY, SECRET) if (path := root / state.folder / name).is_file()
    ]
    starts = [root, root.parent, Path.home(), Path(tempfile.gettempdir())] if secret_sets else [root]
    for start in dict.fromkeys(starts):
        for folder, names in islice(_folders_below(start), MOST_FOLDERS_SEARCHED):
            for name in names:
                with contextlib.suppress(OSError):
                    may_be_a_copy = folder in (root, root.parent) or _NAMED_AS_A_KEY.search(name)
                    if may_be_a_copy and any(filecmp.cmp(folder / name, each, shallow=False) for each in originals):
                        yield folder if name == KEY and folder not in (root, *root.parents) else folder / name
                    elif name == KEY and start == root:
                        yield folder / name
                    elif name == "receipts":
                        if folder != root and _first_line(folder / LEDGER) == _first_line(root / LEDGER):
                            yield from _records_of(folder)
                    elif _ARCHIVE.fullmatch(name) and (start == root or _is_named_as_a_backup(name, root)):
                        yield folder / name
    if secret_sets:
        with contextlib.suppress(OSError):
            yield from filter(_may_hold_keys, root.parent.iterdir())


def _is_named_as_a_backup(name: str, root: Path) -> bool:
    return any(word in name.lower() for word in (root.name.lower(), *_NAMED_AS_A_BACKUP))


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline()


def _folders_below(start: Path) -> Iterator[tuple[Path, list[str]]]:
    """The nearest first, each with the names in it."""
    waiting = deque([start])
    while waiting:
        folder = waiting.popleft()
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        yield folder, [entry.name for entry in entries]
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and entry.name[0] != "." and entry.name not in _NOT_SEARCHED:
                waiting.append(Path(entry.path))
