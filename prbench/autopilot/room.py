"""Room in the ledger. GitHub refuses a file over 100 MiB, and replies that can't be pushed would be bought again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import console
from benchcore.base.errors import CheckFailed
from benchcore.base.files import MIB
from benchcore.receipts.ledger import LEDGER
from benchcore.schema import Item
from benchcore.workspace.workspace import Workspace

WARNING_SHARE = 0.8
# The rest is a reserve for the receipts of the season's `reveal`, which has to be pushed too.
USABLE_SHARE = 0.95
# Generous sizes of a ledger line: one with a run's totals, and any other without the names that it holds.
SCORE_BYTES = 2048
LINE_BYTES = 256
DATASET_BYTES = 1024
WAY_ON = 'Archive it and start a new one, as "A full ledger" in docs/autopilot.md shows.'


class LedgerFull(CheckFailed):
    """The next step's receipts would not fit."""


def bytes_for_run(open_items: Sequence[Item]) -> int:
    """A receipt for each answer, and those for the run's start, its end and the model's leaving the queue."""
    answers = sum(LINE_BYTES + len(item.id) for item in open_items)
    return answers + 4 * LINE_BYTES + SCORE_BYTES


@dataclass(frozen=True)
class Room:
    """It looks at the ledger anew each time that it is asked."""

    workspace: Workspace

    def fits(self, more_bytes: int) -> bool:
        return more_bytes == 0 or self._share(more_bytes) <= USABLE_SHARE

    def require(self, more_bytes: int) -> None:
        if not self.fits(more_bytes):
            raise self.full()

    def full(self) -> LedgerFull:
        return LedgerFull(LEDGER, f"{self._usage()}, and has no room for the next receipts", WAY_ON)

    def warn_if_short(self) -> None:
        if self._share() >= WARNING_SHARE:
            console.warn(f"{LEDGER} {self._usage()}, and `auto` stops paying at {USABLE_SHARE:.0%}. {WAY_ON}")

    def _usage(self) -> str:
        return f"is at {self._share():.0%} of max_ledger_mib ({self.workspace.config.max_ledger_mib:g} MiB)"

    def _share(self, more_bytes: int = 0) -> float:
        """How much of the limit the ledger would take, with that much more in it."""
        limit_mib = self.workspace.config.max_ledger_mib
        if limit_mib is None:
            return 0
        ledger = self.workspace.root / LEDGER
        size = ledger.stat().st_size if ledger.exists() else 0
        return (size + more_bytes) / (limit_mib * MIB)
