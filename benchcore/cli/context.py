"""What every command is handed, and the one place where errors become messages."""

from __future__ import annotations

import errno
import os
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from benchcore.base import console, jsontext
from benchcore.base.errors import BenchError
from benchcore.base.loading import load
from benchcore.base.no_reply import NoReply
from benchcore.receipts import ledger_copies
from benchcore.workspace.workspace import Workspace

_NOT_WRITABLE = "Work in a folder that you may write to, or name one with --root."
_REMEDIES = {
    errno.ENOSPC: "Free some space and run the command again; what was stored is safe.",
    errno.ENOENT: "Check the path.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EACCES: _NOT_WRITABLE,
    errno.EROFS: _NOT_WRITABLE,
}


@dataclass(frozen=True)
class Context:
    workspace: Workspace
    as_json: bool

    def emit(self, data: object, text: str) -> None:
        """Print a command's result, in the form that was asked for."""
        console.say(jsontext.pretty(data).rstrip() if self.as_json else text)


def call(handler: str, catalog: str, arguments: Namespace, *, creates_root: bool, allows_swap: bool) -> int:
    """Run one command, and give its exit status. `handler` and `catalog` are written `module:name`."""
    try:
        root = Path(os.path.expanduser(arguments.root))
        if not root.is_dir() and not creates_root:
            raise BenchError(f"--root {arguments.root}", "no such folder", "Check the path, or make the folder first.")
        if not allows_swap:
            ledger_copies.require_no_swap(root)
        context = Context(Workspace(root, load(catalog)), as_json=arguments.format == "json")
        status: int = load(handler)(context, arguments)
    except BenchError as error:
        console.note(f"error: {error}", "red")
        return error.exit_status
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Mend that and run the command again.")
        console.note(f"error: {error.filename or arguments.root}: {error.strerror or error}. {remedy}", "red")
        return 2
    except (MemoryError, NoReply) as error:  # Outside a run, only the want of memory raises the second.
        cause = str(error) or "there is too little memory; free some"
        console.note(f"error: {cause}. What was stored is safe, so run the command again.", "red")
        return 1
    except KeyboardInterrupt:
        console.note("Interrupted. Run the same command again to go on.")
        return 1
    return status
