"""Room in the ledger. GitHub refuses a file over 100 MiB, and replies that can't be pushed would be bought again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import console
from benchcore.base.errors import CheckFailed
from benchcore.base.files import MIB
from benchcore.receipts.history import History
from benchcore.receipts.ledger import LEDGER
from benchcore.schema import Item
from benchcore.workspace.workspace import Workspace

WARNING_SHARE = 0.8
# The rest is a reserve, for work by hand and for what the sizes below miss.
USABLE_SHARE = 0.95
# Generous sizes of a ledger line: one with a run's totals, and any other without the names that it holds.
SCORE_BYTES = 1280
LINE_BYTES = 256
DATASET_BYTES = 1024
WAY_ON = 'Archive it and start a new one, as "A full ledger" in docs/autopilot.md shows.'


class LedgerFull(CheckFailed):
    """The next step's receipts would not fit."""


def bytes_for_run(open_items: Sequence[Item]) -> int:
    """A receipt for each answer, and those for the run's start, its end, a reveal and leaving the queue."""
    answers = sum(LINE_BYTES + len(item.id) for item in open_items)
    return answers + 4 * LINE_BYTES + 2 * SCORE_BYTES


def warn_if_short(workspace: Workspace) -> None:
    if _share(workspace) >= WARNING_SHARE:
        console.warn(f"{LEDGER} {_usage(workspace)}, and `auto` stops paying before it is full. {WAY_ON}")


@dataclass(frozen=True)
class Room:
    """It looks at the ledger anew each time that it is asked."""

    workspace: Workspace
    history: History

    def fits(self, more_bytes: int) -> bool:
        # The season's `reveal` will record each sealed run's exact totals, and has to be pushed too.
        reveal_bytes = SCORE_BYTES * sum(run.dataset.sealed for run in self.history.runs.values())
        return more_bytes == 0 or _share(self.workspace, more_bytes + reveal_bytes) <= USABLE_SHARE

    def require(self, more_bytes: int) -> None:
        if not self.fits(more_bytes):
            raise self.full()

    def full(self) -> LedgerFull:
        return LedgerFull(LEDGER, f"{_usage(self.workspace)}, and has no room for the next receipts", WAY_ON)


def _usage(workspace: Workspace) -> str:
    return f"is at {_share(workspace):.0%} of max_ledger_mib ({workspace.config.max_ledger_mib:g} MiB)"


def _share(workspace: Workspace, more_bytes: int = 0) -> float:
    """How much of the limit the ledger would take, with that much more in it."""
    limit_mib = workspace.config.max_ledger_mib
    if limit_mib is None:
        return 0
    ledger = workspace.root / LEDGER
    size = ledger.stat().st_size if ledger.exists() else 0
    return (size + more_bytes) / (limit_mib * MIB)
