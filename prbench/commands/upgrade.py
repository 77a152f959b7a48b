"""`upgrade`: give a workspace a new release's code, docs and workflows, and leave its records and config alone."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts import ledger_copies
from benchcore.receipts.ledger import LEDGER, read_chain
from benchcore.receipts.lock import locked
from benchcore.receipts.writer import keep_copies
from benchcore.workspace.config import CONFIG_FILE
from prbench import release_files
from prbench.commands import release
from prbench.commands.release import Release

STAGE = "unrecorded/upgrade-in-progress"
# An operator may have added lines to these.
MERGED_FILES = (".gitignore", ".gitattributes")


def upgrade(context: Context, arguments: Namespace) -> int:
    root = context.workspace.root.resolve()
    with release.opened(Path(os.path.expanduser(arguments.release))) as new:
        _require_upgradable(root, new)
        with locked(root):
            _stage(root, new)
            _keep_records(root, new)
            replaced = _install(root)
    console.note(f"Upgraded to {new.version.text}. The files that it replaced are in {replaced}.")
    return _verify_with_new_code(root, arguments.format)


def _require_upgradable(root: Path, new: Release) -> None:
    name_it = "Name your workspace with --root, as in `--root ~/prbench`."
    if new.folder.samefile(root):
        raise BenchError(root, "is the new release itself", name_it)
    # One package is enough, since an upgrade that was killed can leave another missing.
    if not any((root / package / "__init__.py").is_file() for package in release_files.PACKAGES):
        raise BenchError(root, "holds no copy of prbench", f"{name_it} If pip installed prbench, upgrade with pip.")
    installed = release.version_in(root)
    if installed and new.version.numbers < installed.numbers:
        cause = f"has release {installed.text}, and {new.version.text} is older"
        raise BenchError(root, cause, "Nothing changed. Name a newer release.")


def _stage(root: Path, new: Release) -> None:
    """Copy all that is new to the workspace's own drive, so that installing it takes only renames."""
    stage = root / STAGE
    shutil.rmtree(stage, ignore_errors=True)
    for name, source in release_files.release_files(new.folder).items():
        if name == CONFIG_FILE:
            continue
        content = source.read_bytes()
        if name in MERGED_FILES and (root / name).is_file():
            content = _with_own_lines(content, (root / name).read_bytes())
        files.append(stage / name, content, durable=False)


def _with_own_lines(shipped: bytes, present: bytes) -> bytes:
    """The operator's lines come last, because git lets a later line overrule an earlier one."""
    shipped_lines = shipped.splitlines()
    own_lines = [line for line in present.splitlines() if line.strip() and line not in shipped_lines]
    return b"".join(line + b"\n" for line in (*shipped_lines, *own_lines))


def _keep_records(root: Path, new: Release) -> None:
    """From now on the workspace notices an unzip, even if it has only ever been written to by release 1.0.0."""
    chain = read_chain(root)
    if chain.leaves and not chain.problems:
        keep_copies(root)
        ledger_copies.note_shipped(root, new.folder / LEDGER)


def _install(root: Path) -> Path:
    """Move what is staged into place, and give the folder with what it replaced."""
    stage = root / STAGE
    replaced = Path(tempfile.mkdtemp(prefix="before-upgrade-", dir=stage.parent))
    for name, staged in release_files.matching(stage, release_files.KIT).items():
        target = root / name
        if target.is_file():
            files.append(replaced / name, target.read_bytes(), durable=False)
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)
    # Whole packages change places, so that no module of the old release stays behind.
    for package in release_files.PACKAGES:
        if (root / package).exists():
            (root / package).rename(replaced / package)
        (stage / package).rename(root / package)
    shutil.rmtree(stage)
    return replaced


def _verify_with_new_code(root: Path, output_format: str) -> int:
    """This process may still be running the old release."""
    done = subprocess.run(
        [sys.executable, "-m", "prbench", "verify", "--format", output_format],
        cwd=root,
        env={**os.environ, "PYTHONPATH": str(root), "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.stderr:
        console.note(done.stderr.rstrip())
    if done.stdout:
        console.say(done.stdout.rstrip())
    return done.returncode
