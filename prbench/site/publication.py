"""All that one edition of the site is made from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

from benchcore import __version__
from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.receipts.checkpoint import Checkpoint, checkpoint_of
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ledger import Chain
from benchcore.receipts.records import Price
from benchcore.workspace.config import SEALED_SUBMISSIONS, Config
from benchcore.workspace.workspace import Workspace
from prbench import release_files
from prbench.standings.standing import Standing
from prbench.standings.strata import score_community_entry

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
    """What shapes the pages beside the ledger. The site carries it, so that `verify` can build them again.

    `scorers` has each benchmark's scorer version. `splits` is None where every split is published.
    `later_prices` are the config's, by solver, for models that had no price when they ran.
    `bundle_url` is where the operator keeps the bundle, if not on the site.
    """

    release: str
    scorers: dict[str, int]
    title: str
    url: str
    splits: Optional[tuple[str, ...]]
    saturation_threshold: float
    self_reported: tuple[SelfReported, ...]
    later_prices: dict[str, Price] = field(default_factory=dict)
    bundle_url: str = ""
    sealed_submissions: int = SEALED_SUBMISSIONS


@dataclass(frozen=True)
class Publication:
    """`bundle_files` are known only once the bundle is written, as their number depends on its size."""

    root: Path
    settings: Settings
    checkpoint: Checkpoint
    history: History
    standings: Sequence[Standing]
    bundle_files: tuple[str, ...] = ()

    @property
    def current(self) -> list[Standing]:
        """The standings of the data sets that have been neither replaced nor retired."""
        return [standing for standing in self.standings if standing.is_current]

    @property
    def unpublished_splits(self) -> list[str]:
        """Those that have runs, and that the operator keeps off the pages."""
        published = {standing.split for standing in self.standings}
        with_runs = {run.dataset.record.split for run in self.history.runs.values()}
        return sorted(with_runs - published)


def publish(workspace: Workspace, chain: Chain) -> Publication:
    """Today's edition."""
    config = workspace.config
    community_entries = _community_entries(workspace.root)
    splits = None
    if config.publish_splits is not None:
        splits = workspace.known_splits(chain.history, config.publish_splits, "publish_splits")
    settings = Settings(
        release=__version__,
        scorers=workspace.catalog.scorers,
        title=workspace.title,
        url=config.site.url,
        splits=splits,
        saturation_threshold=config.saturation_threshold,
        self_reported=community_entries,
        later_prices=_later_prices(chain.history, config),
        bundle_url=config.site.bundle_url,
        sealed_submissions=config.sealed_submissions,
    )
    return edition(workspace, chain, chain.history, settings)


def _later_prices(history: History, config: Config) -> dict[str, Price]:
    unpriced = [run for run in history.runs.values() if run.start.kind == "model" and run.end and not run.end.price]
    prices = {run.start.solver: config.price_for(run.start.solver) for run in unpriced}
    return {solver: price for solver, price in prices.items() if price}


def edition(workspace: Workspace, chain: Chain, today: History, settings: Settings) -> Publication:
    """As of `chain`, which may be the start of the ledger only. `today` says where the files lie now."""
    history = chain.history
    states = list(history.datasets.values())
    if settings.splits is not None:
        states = [state for state in states if state.record.split in settings.splits]

    standings = []
    for state in _in_page_order(states, list(workspace.catalog.splits)):
        dataset = workspace.open(today.datasets[state.id])
        scorer = settings.scorers.get(state.record.benchmark)
        standings.append(Standing(history, state, dataset, scorer, settings.later_prices))
    return Publication(workspace.root, settings, checkpoint_of(chain), history, standings)


def _in_page_order(states: Sequence[DatasetState], built_in_splits: Sequence[str]) -> list[DatasetState]:
    """The built-in splits in their order, then the operator's own. Within each, the newest data set comes first."""
    positions = {split: position for position, split in enumerate(built_in_splits)}
    last = len(positions)
    newest_first = sorted(states, key=lambda state: state.seq, reverse=True)
    return sorted(newest_first, key=lambda state: positions.get(state.record.split, last))


def _community_entries(root: Path) -> tuple[SelfReported, ...]:
    """A stranger's broken file must not keep the site from being built."""
    entries = []
    for name in release_files.matching(root / COMMUNITY, ("*.json",)):
        try:
            entries.append(self_reported(root, name))
        except BenchError as error:
            console.warn(f"left out of the site: {error}")
    return tuple(entries)


def self_reported(root: Path, name: str) -> SelfReported:
    path = root / COMMUNITY / name
    scored = score_community_entry(path)
    return SelfReported(
        file=name,
        sha256=files.sha256(path.read_bytes()),
        model=scored.model,
        score=scored.score,
        answered=scored.answered,
        hard_fails=scored.hard_fails,
    )
