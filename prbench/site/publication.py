"""All that one edition of the site is made from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from benchcore import __version__
from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.receipts.checkpoint import Checkpoint, checkpoint_of
from benchcore.receipts.history import History
from benchcore.receipts.ledger import Chain
from benchcore.workspace.workspace import Workspace
from prbench import kit
from prbench.benchmarks import score_community_entry
from prbench.standings.standing import Standing

COMMUNITY = "submissions/community"


@dataclass(frozen=True)
class SelfReported:
    """A community entry. Its score is ours; that the named model wrote it is its sender's word."""

    file: str
    sha256: str
    model: str
    score: float
    answered: int
    hard_fails: int


@dataclass(frozen=True)
class Settings:
    """What shapes the pages beside the ledger. The site carries it, so that `verify` can build them again."""

    release: str
    scorers: dict[str, int]
    title: str
    url: str
    splits: Optional[tuple[str, ...]]
    saturation_threshold: float
    self_reported: tuple[SelfReported, ...]


@dataclass(frozen=True)
class Publication:
    root: Path
    settings: Settings
    checkpoint: Checkpoint
    history: History
    standings: Sequence[Standing]


def self_reported(root: Path, name: str) -> SelfReported:
    path = root / COMMUNITY / name
    scored = score_community_entry(path)
    return SelfReported(
        name, files.sha256(path.read_bytes()), scored.model, scored.score, scored.answered, scored.hard_fails
    )


def publish(workspace: Workspace, chain: Chain) -> Publication:
    """Today's edition."""
    config, entries = workspace.config, []
    for name in kit.matching(workspace.root / COMMUNITY, ("*.json",)):
        try:
            entries.append(self_reported(workspace.root, name))
        except BenchError as error:
            console.warn(f"left out of the site: {error}")
    chosen = config.publish_splits
    splits = None if chosen is None else workspace.known_splits(chain.history, chosen, "publish_splits")
    site, threshold = config.site, config.saturation_threshold
    settings = Settings(
        __version__, workspace.catalog.scorers, workspace.title, site.url, splits, threshold, tuple(entries)
    )
    return edition(workspace, chain, chain.history, settings)


def edition(workspace: Workspace, chain: Chain, today: History, settings: Settings) -> Publication:
    """As of `chain`, which may be the start of the ledger only. `today` says where the files lie now."""
    history, order = chain.history, list(workspace.catalog.splits)
    states = [s for s in history.datasets.values() if settings.splits is None or s.record.split in settings.splits]
    states.sort(key=lambda state: ([*order, state.record.split].index(state.record.split), -state.seq))
    standings = [
        Standing(history, state, workspace.open(today.datasets[state.id]), settings.scorers.get(state.record.benchmark))
        for state in states
    ]
    return Publication(workspace.root, settings, checkpoint_of(chain), history, standings)
