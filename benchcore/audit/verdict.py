"""The outcome of a verification."""

from __future__ import annotations

from dataclasses import dataclass, field

from benchcore.receipts.differences import Correction
from benchcore.receipts.history import DatasetState
from benchcore.receipts.ledger import Chain, Problem
from benchcore.schema import Reply

AFTER_A_CRASH = "if a command was killed, run it again"


@dataclass
class Verdict:
    """What was wrong, what could not be checked, and how many answers, data sets and runs were.

    `unchecked` is what `--strict` refuses. `warnings` stand beside the verdict: they are all that a PASS does not
    cover, apart from the routine case of a sealed set's files, which is `withheld`. `whole_sets` and
    `baseline_replies` are what was found sound, and can be made again by `reproduce.py`.
    """

    chain: Chain
    problems: list[Problem] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    whole_sets: list[DatasetState] = field(default_factory=list)
    baseline_replies: dict[int, dict[str, Reply]] = field(default_factory=dict)
    rescored: int = 0
    sealed: int = 0
    older_scorer: int = 0
    unfinished: int = 0
    regenerated: int = 0
    rerun: int = 0

    def fail(self, file: str, cause: str, line: int | None = None, item: str | None = None) -> None:
        self.problems.append(Problem(file, cause, line, item))

    def withhold(self, what: str) -> None:
        self.unchecked.append(what)
        self.withheld.append(what)

    def leave_unchecked(self, what: str) -> None:
        """For anything but a sealed set's withheld files."""
        self.unchecked.append(what)
        self.warnings.append(f"not checked: {what}")
