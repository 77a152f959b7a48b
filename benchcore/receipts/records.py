"""Every kind of ledger line. docs/audit.md specifies them for other verifiers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Optional, Union

from benchcore.schema import SolverKind, Summary

FORMAT = 1
RANKING_RULE = "first-complete-run"
StopCause = Literal["errors", "account", "budget", "interrupted", "disk", "waiting"]


@dataclass(frozen=True)
class Genesis:
    format: int
    origin: str
    ranking: str


@dataclass(frozen=True)
class DatasetAdded:
    """`size` counts packets or worlds. `seed` is None for a holdout and for imported records."""

    id: str
    benchmark: str
    split: str
    tier: str
    holdout: bool
    size: int
    items: int
    generator: int
    seed: Optional[str]
    items_sha256: str
    key_sha256: str
    meta_sha256: str
    secret_sha256: Optional[str]


@dataclass(frozen=True)
class Committed:
    dataset: str
    key_commitment: str


@dataclass(frozen=True)
class Revealed:
    dataset: str
    opening: str
    with_secret: bool


@dataclass(frozen=True)
class Retired:
    dataset: str


@dataclass(frozen=True)
class Exported:
    """A sealed set's prompts left the workspace."""

    dataset: str


@dataclass(frozen=True)
class RunStarted:
    """Its `seq` is the run's number."""

    dataset: str
    solver: str
    kind: SolverKind
    settings: dict[str, str]
    custom_endpoint: bool
    limit: Optional[int]
    generator: int
    scorer: int
    release: str


@dataclass(frozen=True)
class Answered:
    run: int
    item: str
    sha256: str


@dataclass(frozen=True)
class RunStopped:
    """An attempt ended with items open. `rejected` has a token for each that was turned down as invalid."""

    run: int
    cause: StopCause
    reason: str
    answered: int
    errors: int
    rejected: tuple[str, ...]


@dataclass(frozen=True)
class Price:
    """Millionths of a US dollar per million tokens."""

    input: int
    output: int


@dataclass(frozen=True)
class Usage:
    input_tokens: int
    output_tokens: int
    median_latency_ms: int
    served_models: tuple[str, ...]


@dataclass(frozen=True)
class Scored:
    """A run's totals under one scorer. A sealed set's are rounded and have no grades file."""

    run: int
    scorer: int
    summary: Summary
    grades_sha256: Optional[str]


@dataclass(frozen=True)
class RunEnded(Scored):
    usage: Usage
    price: Optional[Price]


@dataclass(frozen=True)
class Retracted:
    run: int
    reason: str


@dataclass(frozen=True)
class Recovered:
    """The writer cut off half a line that a crash had left."""

    file: str
    dropped_bytes: int


@dataclass(frozen=True)
class ModelsSeen:
    """Models that a provider listed. At bootstrap they are `known`; later ones are `queued`."""

    provider: str
    known: tuple[str, ...]
    queued: tuple[str, ...]


@dataclass(frozen=True)
class Parked:
    solver: str
    reason: str


Record = Union[
    Genesis, DatasetAdded, Committed, Revealed, Retired, Exported, RunStarted, Answered, RunStopped, Scored,
    Retracted, Recovered, ModelsSeen, Parked,
]  # fmt: skip

TYPES: dict[str, type[Record]] = {
    "genesis": Genesis,
    "dataset": DatasetAdded,
    "commit": Committed,
    "reveal": Revealed,
    "retire": Retired,
    "export": Exported,
    "run_start": RunStarted,
    "answer": Answered,
    "run_stop": RunStopped,
    "run_end": RunEnded,
    "rescore": Scored,
    "retract": Retracted,
    "recover": Recovered,
    "seen": ModelsSeen,
    "park": Parked,
}
TYPE_NAMES = {kind: name for name, kind in TYPES.items()}
