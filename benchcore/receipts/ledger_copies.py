"""Copies of the ledger and the config, kept under names that no release has.

A release ships the demo's ledger and config, so unzipping one over a workspace replaces the operator's. The copies let
every command notice that swap, and `restore` undo it. They prove nothing to an auditor: checkpoints do that.
"""

from __future__ import annotations

from pathlib import Path

from benchcore.base import console, files, invocation, jsontext
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.receipts.ledger import LEDGER, MAX_LINE_BYTES

KEPT_LEDGER = ".prbench.kept-ledger.jsonl"
KEPT_CONFIG = ".prbench.kept-config.json"
# The SHA-256 of each ledger that came from outside, one a line. An operator may have continued the demo's.
SHIPPED_HASHES = ".prbench.kept-shipped.txt"
GIT_PATTERN = ".prbench.kept-*"
_CONFIG = "bench.config.json"
# Each line holds the hash of the one before, so two ledgers that agree on this much agree on all before it.
_COMPARED_BYTES = 4096


def is_swapped(root: Path) -> bool:
    """A ledger that is missing, or was cut or rewritten, is no swap. That is for `verify` and checkpoints to find."""
    origin = _origin(root / LEDGER)
    kept_origin = _origin(root / KEPT_LEDGER)
    if origin is None or kept_origin is None:
        return False
    return origin != kept_origin or _is_back_as_shipped(root)


def require_no_swap(root: Path) -> None:
    if not is_swapped(root):
        return
    command = invocation.command("restore", root)
    raise CheckFailed(
        root / LEDGER,
        "this is not the ledger that was last written here; was a release unzipped over the folder? Nothing changed",
        f"Your ledger and config are kept in {KEPT_LEDGER} and {KEPT_CONFIG}, and `{command}` puts them back. "
        "If you changed the ledger on purpose, add --accept to that command.",
    )


def can_restore(root: Path) -> bool:
    is_lost = _origin(root / LEDGER) is None and _origin(root / KEPT_LEDGER) is not None
    return is_lost or is_swapped(root)


def refresh(root: Path) -> None:
    """Bring the copies up to date. The caller holds the lock, and has found the ledger sound and not swapped."""
    _hide_from_git(root)
    if not (root / KEPT_LEDGER).exists():
        note_shipped(root, root / LEDGER)
    elif not _continues(root / LEDGER, root / KEPT_LEDGER):
        _set_aside(root, KEPT_LEDGER)
        if not (root / LEDGER).exists():
            _set_aside(root, KEPT_CONFIG)
    _copy_config(root)
    catch_up(root)


def catch_up(root: Path) -> None:
    """Copy the ledger's new lines. The work is stored already, so a copy that can't be written doesn't fail it."""
    ledger = root / LEDGER
    copy = root / KEPT_LEDGER
    try:
        if not _continues(ledger, copy):
            return
        with ledger.open("rb") as file:
            file.seek(_size(copy))
            new = file.read()
        whole_lines = new[: new.rfind(b"\n") + 1]
        if whole_lines:
            files.append(copy, whole_lines, durable=False)
    except OSError as error:
        console.warn(f"{KEPT_LEDGER} is behind the ledger: {error.strerror}. The next command that writes mends it.")


def note_shipped(root: Path, ledger: Path) -> None:
    """Remember a ledger that came with the folder or with a release, to know it if it comes again."""
    if not ledger.is_file():
        return
    digest = files.sha256(ledger.read_bytes())
    if digest not in _shipped_hashes(root):
        files.append(root / SHIPPED_HASHES, f"{digest}\n".encode())


def let_go(root: Path) -> None:
    """Set the copies aside, so that the ledger that is here now counts as the workspace's own."""
    _set_aside(root, KEPT_CONFIG)
    _set_aside(root, KEPT_LEDGER)


def _origin(ledger: Path) -> str | None:
    if not ledger.is_file():
        return None
    with ledger.open("rb") as file:
        first_line = file.readline(MAX_LINE_BYTES)
    try:
        genesis = jsontext.parse_stored(first_line, LEDGER)
    except BenchError:
        return None
    origin = genesis.get("origin") if isinstance(genesis, dict) else None
    return origin if isinstance(origin, str) else None


def _is_back_as_shipped(root: Path) -> bool:
    ledger = root / LEDGER
    copy = root / KEPT_LEDGER
    has_lost_lines = _size(copy) > _size(ledger) and _continues(copy, ledger)
    return has_lost_lines and files.sha256(ledger.read_bytes()) in _shipped_hashes(root)


def _shipped_hashes(root: Path) -> list[str]:
    path = root / SHIPPED_HASHES
    return path.read_text("ascii", "replace").split() if path.is_file() else []


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _continues(ledger: Path, earlier: Path) -> bool:
    """Whether `ledger` starts with all of `earlier`, which may be absent."""
    if not ledger.is_file():
        return False
    end = _size(earlier)
    return end == 0 or _bytes_before(ledger, end) == _bytes_before(earlier, end)


def _bytes_before(path: Path, end: int) -> bytes:
    start = max(0, end - _COMPARED_BYTES)
    with path.open("rb") as file:
        file.seek(start)
        return file.read(end - start)


def _set_aside(root: Path, name: str) -> None:
    if (root / name).exists():
        console.note(f"{name} belongs to an earlier ledger; moved it to {files.set_aside(root, root / name)}.")


def _copy_config(root: Path) -> None:
    copy = root / KEPT_CONFIG
    if not (root / _CONFIG).is_file():
        copy.unlink(missing_ok=True)
        return
    config = (root / _CONFIG).read_bytes()
    if not copy.is_file() or copy.read_bytes() != config:
        files.replace(copy, config)


def _hide_from_git(root: Path) -> None:
    """The .gitignore of release 1.0.0 lacks the pattern."""
    path = root / ".gitignore"
    if GIT_PATTERN.encode() not in path.read_bytes().splitlines():
        files.append(path, f"\n{GIT_PATTERN}\n".encode())
