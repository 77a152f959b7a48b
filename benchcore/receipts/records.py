"""Every kind of ledger line. docs/audit.md specifies them for other verifiers.

`codec.encode` stores every field that differs from its default. So a field that a later release adds needs a default,
and then changes no earlier hash.

To add a record: write its class and list it in `TYPES`, give it a rule in `History.apply` in `history.py`, and add its
row to docs/audit.md. `Writer.append` stores it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Optional

from benchcore.base import files
from benchcore.base.tokens import Tokens
from benchcore.schema import SolverKind, Summary

FORMAT = 1
RANKING_RULE = "first-complete-run"
StopCause = Literal["errors", "account", "budget", "interrupted", "disk", "memory", "waiting"]


class Record:
    """Its fields are the line's own. The ledger adds `type`, `seq`, `prev` and `time`."""


@dataclass(frozen=True)
class Genesis(Record):
    format: int
    origin: str
    ranking: str


# The life of a data set


@dataclass(frozen=True)
class DatasetAdded(Record):
    """`size` counts groups of items. `seed` is None for a holdout and for imported records.

    `level` is the set's top level, where its tier has a level dial. `queries` is a model's budget for each item.
    """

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
    level: Optional[int] = None
    queries: Optional[int] = None


@dataclass(frozen=True)
class Committed(Record):
    dataset: str
    key_commitment: str


@dataclass(frozen=True)
class Revealed(Record):
    dataset: str
    opening: str
    with_secret: bool


@dataclass(frozen=True)
class Retired(Record):
    dataset: str


@dataclass(frozen=True)
class Exported(Record):
    """A sealed set's prompts left the workspace."""

    dataset: str


# The life of a run


@dataclass(frozen=True)
class RunStarted(Record):
    """Its `seq` is the run's number.

    `name` is a short name for a model with its settings, and `system` is the text of its system prompt. Where the
    setting `samples` declares several runs together, `sample` counts them from 1. A program is `confined` if a probe
    showed that it can't read the key.
    """

    dataset: str
    solver: str
    kind: SolverKind
    settings: dict[str, str]
    custom_endpoint: bool
    limit: Optional[int]
    generator: int
    scorer: int
    release: str
    name: Optional[str] = None
    system: Optional[str] = None
    sample: Optional[int] = None
    confined: bool = False


def system_digest(text: str) -> str:
    """What stands for a system prompt among a run's settings."""
    return files.sha256(text.encode("utf-8", "replace"))[:8]


@dataclass(frozen=True)
class Answered(Record):
    """A reply is `adopted` if it was found without a receipt, as after a crash. Anyone could have put it there."""

    run: int
    item: str
    sha256: str
    adopted: bool = False


@dataclass(frozen=True)
class RunResumed(Record):
    """Written before the first call, so that a run which was killed can't start again unnoticed."""

    run: int


@dataclass(frozen=True)
class RunStopped(Record):
    """An attempt ended with items open. `rejected` has a token for each that was turned down as invalid."""

    run: int
    cause: StopCause
    reason: str
    answered: int
    errors: int
    rejected: tuple[str, ...]


@dataclass(frozen=True)
class Price:
    """Millionths of a US dollar per million tokens. Release 1.0.0 recorded no prices for the cache."""

    input: int
    output: int
    cache_read: Optional[int] = None
    cache_write: Optional[int] = None


@dataclass(frozen=True)
class Usage:
    input_tokens: int
    output_tokens: int
    median_latency_ms: int
    served_models: tuple[str, ...]
    reasoning_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    tool_versions: tuple[str, ...] = ()

    @property
    def tokens(self) -> Tokens:
        return Tokens.of(self)


@dataclass(frozen=True)
class Scored(Record):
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
class Pooled(Record):
    """What a group of samples shows beyond its runs' newest totals. `run` is its first. See `samples.py`."""

    run: int
    scorer: int
    sealed: bool
    stderr: Optional[int]
    worst: int


@dataclass(frozen=True)
class Retracted(Record):
    run: int
    reason: str


# Housekeeping


@dataclass(frozen=True)
class Recovered(Record):
    """The writer cut off half a line that a crash had left."""

    file: str
    dropped_bytes: int


@dataclass(frozen=True)
class ModelsSeen(Record):
    """Models that a provider listed. At bootstrap they are `known`; later ones are `queued`."""

    provider: str
    known: tuple[str, ...]
    queued: tuple[str, ...]


@dataclass(frozen=True)
class Parked(Record):
    """The daily job has stopped trying this model."""

    solver: str
    reason: str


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
    "run_resume": RunResumed,
    "run_end": RunEnded,
    "rescore": Scored,
    "pool": Pooled,
    "retract": Retracted,
    "recover": Recovered,
    "seen": ModelsSeen,
    "park": Parked,
}
TYPE_NAMES = {kind: name for name, kind in TYPES.items()}
