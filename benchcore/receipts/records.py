"""Every kind of ledger line. docs/audit.md specifies them for other verifiers.

A record's `to_json` says what is stored, so that a new field on a dataclass changes no hash. A field that a later
release adds has a default, and is stored only where it differs from that.

To add a record: write its class and list it in `TYPES`, give it a rule in `History.apply` in `history.py`, and add its
row to docs/audit.md. `Writer.append` stores it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, Optional

from benchcore.base import files
from benchcore.base.tokens import Tokens
from benchcore.schema import Counts, JsonObject, SolverKind, Summary, Tally

FORMAT = 1
RANKING_RULE = "first-complete-run"
StopCause = Literal["errors", "account", "budget", "interrupted", "disk", "memory", "waiting"]


class Record(ABC):
    @abstractmethod
    def to_json(self) -> JsonObject:
        """The line's own fields. The ledger adds `type`, `seq`, `prev` and `time`."""


@dataclass(frozen=True)
class Genesis(Record):
    format: int
    origin: str
    ranking: str

    def to_json(self) -> JsonObject:
        return {"format": self.format, "origin": self.origin, "ranking": self.ranking}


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

    def to_json(self) -> JsonObject:
        fields: JsonObject = {
            "id": self.id,
            "benchmark": self.benchmark,
            "split": self.split,
            "tier": self.tier,
            "holdout": self.holdout,
            "size": self.size,
            "items": self.items,
            "generator": self.generator,
            "seed": self.seed,
            "items_sha256": self.items_sha256,
            "key_sha256": self.key_sha256,
            "meta_sha256": self.meta_sha256,
            "secret_sha256": self.secret_sha256,
        }
        if self.level is not None:
            fields["level"] = self.level
        if self.queries is not None:
            fields["queries"] = self.queries
        return fields


@dataclass(frozen=True)
class Committed(Record):
    dataset: str
    key_commitment: str

    def to_json(self) -> JsonObject:
        return {"dataset": self.dataset, "key_commitment": self.key_commitment}


@dataclass(frozen=True)
class Revealed(Record):
    dataset: str
    opening: str
    with_secret: bool

    def to_json(self) -> JsonObject:
        return {"dataset": self.dataset, "opening": self.opening, "with_secret": self.with_secret}


@dataclass(frozen=True)
class Retired(Record):
    dataset: str

    def to_json(self) -> JsonObject:
        return {"dataset": self.dataset}


@dataclass(frozen=True)
class Exported(Record):
    """A sealed set's prompts left the workspace."""

    dataset: str

    def to_json(self) -> JsonObject:
        return {"dataset": self.dataset}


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

    def to_json(self) -> JsonObject:
        optional = {"name": self.name, "system": self.system, "sample": self.sample, "confined": self.confined or None}
        return {
            **{name: value for name, value in optional.items() if value is not None},
            "dataset": self.dataset,
            "solver": self.solver,
            "kind": self.kind,
            "settings": self.settings,
            "custom_endpoint": self.custom_endpoint,
            "limit": self.limit,
            "generator": self.generator,
            "scorer": self.scorer,
            "release": self.release,
        }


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

    def to_json(self) -> JsonObject:
        return {
            "run": self.run,
            "item": self.item,
            "sha256": self.sha256,
            **({"adopted": True} if self.adopted else {}),
        }


@dataclass(frozen=True)
class RunResumed(Record):
    """Written before the first call, so that a run which was killed can't start again unnoticed."""

    run: int

    def to_json(self) -> JsonObject:
        return {"run": self.run}


@dataclass(frozen=True)
class RunStopped(Record):
    """An attempt ended with items open. `rejected` has a token for each that was turned down as invalid."""

    run: int
    cause: StopCause
    reason: str
    answered: int
    errors: int
    rejected: tuple[str, ...]

    def to_json(self) -> JsonObject:
        return {
            "run": self.run,
            "cause": self.cause,
            "reason": self.reason,
            "answered": self.answered,
            "errors": self.errors,
            "rejected": self.rejected,
        }


@dataclass(frozen=True)
class Price:
    """Millionths of a US dollar per million tokens. Release 1.0.0 recorded no prices for the cache."""

    input: int
    output: int
    cache_read: Optional[int] = None
    cache_write: Optional[int] = None

    def to_json(self) -> JsonObject:
        of_the_cache = {"cache_read": self.cache_read, "cache_write": self.cache_write}
        known = {name: price for name, price in of_the_cache.items() if price is not None}
        return {"input": self.input, "output": self.output, **known}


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

    def to_json(self) -> JsonObject:
        parts = {
            "reasoning_tokens": self.reasoning_tokens,
            "cache_read_tokens": self.cache_read_tokens,
            "cache_write_tokens": self.cache_write_tokens,
            "tool_versions": self.tool_versions,
        }
        return {
            **{name: count for name, count in parts.items() if count},
            "input_tokens": self.input_tokens,
            "output_tokens": self.output_tokens,
            "median_latency_ms": self.median_latency_ms,
            "served_models": self.served_models,
        }


def stored_tally(tally: Tally) -> JsonObject:
    stored = {"n": tally.n, "handled": tally.handled, "false_alarms": tally.false_alarms}
    if tally.unanswered:
        stored["unanswered"] = tally.unanswered
    return stored


def stored_counts(counts: Counts) -> JsonObject:
    stored = {
        "items": counts.items,
        "unparsed": counts.unparsed,
        "truncated": counts.truncated,
        "refused": counts.refused,
        "rejected": counts.rejected,
    }
    if counts.repaired:
        stored["repaired"] = counts.repaired
    return stored


def stored_summary(summary: Summary) -> JsonObject:
    return {
        "composite": summary.composite,
        "stderr": summary.stderr,
        "clusters": summary.clusters,
        "components": summary.components,
        "traps": {name: stored_tally(tally) for name, tally in summary.traps.items()},
        "counts": stored_counts(summary.counts),
        "measures": summary.measures,
    }


@dataclass(frozen=True)
class Scored(Record):
    """A run's totals under one scorer. A sealed set's are rounded and have no grades file."""

    run: int
    scorer: int
    summary: Summary
    grades_sha256: Optional[str]

    def to_json(self) -> JsonObject:
        return {
            "run": self.run,
            "scorer": self.scorer,
            "summary": stored_summary(self.summary),
            "grades_sha256": self.grades_sha256,
        }


@dataclass(frozen=True)
class RunEnded(Scored):
    usage: Usage
    price: Optional[Price]

    def to_json(self) -> JsonObject:
        price = self.price.to_json() if self.price else None
        return {**super().to_json(), "usage": self.usage.to_json(), "price": price}


@dataclass(frozen=True)
class Pooled(Record):
    """What a group of samples shows beyond its runs' newest totals. `run` is its first. See `samples.py`."""

    run: int
    scorer: int
    sealed: bool
    stderr: Optional[int]
    worst: int

    def to_json(self) -> JsonObject:
        return {
            "run": self.run,
            "scorer": self.scorer,
            "sealed": self.sealed,
            "stderr": self.stderr,
            "worst": self.worst,
        }


@dataclass(frozen=True)
class Retracted(Record):
    run: int
    reason: str

    def to_json(self) -> JsonObject:
        return {"run": self.run, "reason": self.reason}


# Housekeeping


@dataclass(frozen=True)
class Recovered(Record):
    """The writer cut off half a line that a crash had left."""

    file: str
    dropped_bytes: int

    def to_json(self) -> JsonObject:
        return {"file": self.file, "dropped_bytes": self.dropped_bytes}


@dataclass(frozen=True)
class ModelsSeen(Record):
    """Models that a provider listed. At bootstrap they are `known`; later ones are `queued`."""

    provider: str
    known: tuple[str, ...]
    queued: tuple[str, ...]

    def to_json(self) -> JsonObject:
        return {"provider": self.provider, "known": self.known, "queued": self.queued}


@dataclass(frozen=True)
class Parked(Record):
    """The daily job has stopped trying this model."""

    solver: str
    reason: str

    def to_json(self) -> JsonObject:
        return {"solver": self.solver, "reason": self.reason}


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
