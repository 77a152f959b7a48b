"""What the ledger says, built by one state machine that the writer and the verifier share."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from benchcore.base.errors import BenchError, suggest
from benchcore.receipts import records, time_limit
from benchcore.receipts.commitments import commitment_for
from benchcore.schema import FULL_MARKS, Summary

# Names that become folders.
SPLIT_NAME = re.compile(r"(?!(?:revealed|retired|con|nul|prn|aux)$)[a-z][a-z0-9_-]{0,39}")
_DATASET_ID = re.compile(r"[a-z][a-z0-9_-]{0,39}-[0-9a-f]{12}")

MAX_SAMPLES = 100
_SAMPLE_COUNTS = {str(count): count for count in range(2, MAX_SAMPLES + 1)}

Stage = Literal["public", "uncommitted", "sealed", "revealed", "retired"]


def run_folder(number: int) -> str:
    return f"results/{number:06d}"


def trimmed(solver: str) -> str:
    """A name without the spaces by which it could pass for another: `local: m ` is `local:m`."""
    provider, colon, rest = solver.partition(":")
    return " ".join(provider.split()) + colon + " ".join(rest.split())


class OutOfOrder(Exception):
    """A record that can't follow what came before it."""


@dataclass
class DatasetState:
    record: records.DatasetAdded
    seq: int
    commitment: str | None = None
    reveal: records.Revealed | None = None
    retired: bool = False
    exports: int = 0

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def secret(self) -> bool:
        """A holdout whose contents nobody outside may see."""
        return self.record.holdout and self.reveal is None

    @property
    def sealed(self) -> bool:
        return self.secret and self.commitment is not None

    @property
    def in_use(self) -> bool:
        return not self.reveal and not self.retired

    @property
    def state(self) -> Stage:
        if self.reveal:
            return "revealed"
        if self.retired:
            return "retired"
        if self.secret:
            return "sealed" if self.sealed else "uncommitted"
        return "public"

    @property
    def folder(self) -> str:
        return f"data/{self.record.split}" if self.in_use else f"data/{self.state}/{self.id}"

    def shares_its_secret_with(self, other: records.DatasetAdded) -> bool:
        """Revealing or exporting this holdout would then give the other's items away."""
        return self.record.holdout and self.record.secret_sha256 == other.secret_sha256


@dataclass
class RunState:
    """`answers` has the hash of each item's reply. `ended` is a time, and `retracted_at` a `seq`.

    `group` has the runs that were declared together as samples, this one among them. A lone run is its own group.
    Its first run has the `pools`, and `pool` is the one that goes with the newest totals.
    `resumed` counts its restarts, and `adopted` its replies that were found without a receipt.
    """

    number: int
    start: records.RunStarted
    dataset: DatasetState
    answers: dict[str, str] = field(default_factory=dict)
    stops: list[records.RunStopped] = field(default_factory=list)
    end: records.RunEnded | None = None
    scores: list[records.Scored] = field(default_factory=list)
    ended: str = ""
    ended_after_reveal: bool = False
    was_whole_at_the_reveal: bool = False
    resumed: int = 0
    is_stopped: bool = False
    adopted: int = 0
    retraction: records.Retracted | None = None
    retracted_at: int = 0
    group: list[RunState] = field(default_factory=list, repr=False, compare=False)
    pools: list[records.Pooled] = field(default_factory=list)
    pool: records.Pooled | None = None

    @property
    def declared_samples(self) -> int:
        return _SAMPLE_COUNTS.get(self.start.settings.get("samples", ""), 1)

    @property
    def is_declared_whole(self) -> bool:
        """False where a crash cut the declaration of its group short."""
        return len(self.group) == self.declared_samples

    @property
    def numbers(self) -> str:
        """Of its group: `12`, or `12-14`."""
        return str(self.number) if len(self.group) == 1 else f"{self.group[0].number}-{self.group[-1].number}"

    @property
    def sample(self) -> int:
        return self.start.sample or 1

    @property
    def size(self) -> int:
        return self.start.limit or self.dataset.record.items

    @property
    def complete(self) -> bool:
        return self.end is not None and self.start.limit is None

    @property
    def is_held(self) -> bool:
        """It has all its submitted answers, and no totals yet."""
        return self.start.kind == "submitted" and len(self.answers) == self.size and not (self.end or self.retraction)

    @property
    def awaits_the_reveal(self) -> bool:
        return self.is_held and self.dataset.sealed

    @property
    def is_unconfined(self) -> bool:
        """True of the operator's own code, where it could have read the key."""
        return self.start.kind in ("command", "function") and not self.start.confined

    @property
    def summary(self) -> Summary:
        """The newest totals of a run that has ended."""
        return self.scores[-1].summary

    @property
    def settings_text(self) -> str:
        settings = time_limit.labelling_settings(self.start)
        return ", ".join(f"{name}={value}" for name, value in sorted(settings.items()))

    @property
    def label(self) -> str:
        """The solver and its settings: what is ranked."""
        parts = [self.start.solver]
        if self.settings_text:
            parts.append(f"({self.settings_text})")
        if self.start.kind in ("submitted", "function"):
            parts.append(f"[{self.start.kind}]")
        if self.start.custom_endpoint:
            parts.append("[custom endpoint]")
        return " ".join(parts)

    @property
    def title(self) -> str:
        """The short name where it has one, and else the label."""
        return self.start.name or self.label

    def is_called(self, name: str) -> bool:
        return name in (
            self.label,
            self.start.name,
            self.start.solver,
            self.start.solver.removeprefix("cmd:"),
            str(self.number),
        )

    @property
    def replies_file(self) -> str:
        return f"{run_folder(self.number)}/replies.jsonl"

    def grades_file(self, scorer: int) -> str:
        return f"{run_folder(self.number)}/grades-v{scorer}.jsonl"


@dataclass
class History:
    origin: str = ""
    datasets: dict[str, DatasetState] = field(default_factory=dict)
    runs: dict[int, RunState] = field(default_factory=dict)
    known_models: dict[str, set[str]] = field(default_factory=dict)
    queued_models: dict[str, int] = field(default_factory=dict)
    parked: dict[str, str] = field(default_factory=dict)
    parked_at: dict[str, int] = field(default_factory=dict)

    def current(self) -> dict[str, DatasetState]:
        """The newest data set of each split."""
        return {dataset.record.split: dataset for dataset in self.datasets.values()}

    def get(self, name: str) -> DatasetState | None:
        """A split's newest data set, or any data set by its id."""
        return self.current().get(name) or self.datasets.get(name)

    def find(self, name: str) -> DatasetState:
        if found := self.get(name):
            return found
        current = self.current()
        remedy = "`generate --split NAME` makes a built-in split."
        if current:
            remedy = f"{suggest(name, current)} {remedy}"
        raise BenchError(f"--split {name}", "this workspace has no such data set", remedy)

    def run(self, number: int) -> RunState:
        if number not in self.runs:
            raise BenchError(f"run {number}", "no such run", "`runs` lists this workspace's; for another, add --root.")
        return self.runs[number]

    def runs_on(self, dataset: DatasetState) -> list[RunState]:
        return [run for run in self.runs.values() if run.dataset is dataset]

    def graded_while_sealed(self, dataset: DatasetState) -> int:
        """How many submitted runs got totals before the reveal. Each tells its sender a little of the key."""
        submitted = [run for run in self.runs_on(dataset) if run.start.kind == "submitted"]
        return sum(run.end is not None and run.end.grades_sha256 is None for run in submitted)

    def retired_before(self, dataset: DatasetState) -> list[DatasetState]:
        """The split's earlier sets that were dropped before their season ended. The oldest is first."""
        same_split = [each for each in self.datasets.values() if each.record.split == dataset.record.split]
        return [each for each in same_split if each.retired and each.seq < dataset.seq]

    def apply(self, record: records.Record, seq: int, time: str) -> None:
        """Take in the next record, or raise OutOfOrder."""
        if isinstance(record, records.Genesis):
            self._begin(record, seq)
        elif seq == 0:
            raise OutOfOrder("the ledger does not start with a genesis record")
        elif isinstance(record, records.Answered):
            self._answer(record)
        elif isinstance(record, records.DatasetAdded):
            self._add_dataset(record, seq)
        elif isinstance(record, records.Committed):
            self._commit(record)
        elif isinstance(record, records.Revealed):
            self._reveal(record)
        elif isinstance(record, records.Retired):
            self._retire(record)
        elif isinstance(record, records.Exported):
            self._dataset(record.dataset).exports += 1
        elif isinstance(record, records.RunStarted):
            self._start(record, seq)
        elif isinstance(record, records.RunStopped):
            self._stop(record)
        elif isinstance(record, records.RunResumed):
            self._resume(record)
        elif isinstance(record, records.RunEnded):
            self._end(record, time)
        elif isinstance(record, records.Scored):
            self._rescore(record)
        elif isinstance(record, records.Pooled):
            self._pool(record)
        elif isinstance(record, records.Retracted):
            self._retract(record, seq)
        elif isinstance(record, records.ModelsSeen):
            self._see_models(record, seq)
        elif isinstance(record, records.Parked):
            self.parked[record.solver] = record.reason
            self.parked_at[record.solver] = seq
        elif not isinstance(record, records.Recovered):  # That one only tells a reader what happened.
            raise OutOfOrder(f"{type(record).__name__} has no rule")

    def _dataset(self, dataset_id: str) -> DatasetState:
        _require(dataset_id in self.datasets, f"data set {dataset_id} was never recorded")
        return self.datasets[dataset_id]

    def _run(self, number: int) -> RunState:
        if number not in self.runs:
            raise OutOfOrder(f"run {number} never started")
        return self.runs[number]

    def _open_run(self, number: int) -> RunState:
        run = self._run(number)
        if run.end or run.retraction:
            raise OutOfOrder(f"run {number} goes on after its end")
        if not run.is_declared_whole:
            raise OutOfOrder(f"run {number} goes on before all its samples are declared")
        return run

    def _begin(self, record: records.Genesis, seq: int) -> None:
        _require(seq == 0, "a second genesis record")
        _require(record.format == records.FORMAT, f"ledger format {record.format} needs a newer prbench")
        _require(record.ranking == records.RANKING_RULE and bool(record.origin), "unknown ranking rule or no origin")
        self.origin = record.origin

    def _add_dataset(self, record: records.DatasetAdded, seq: int) -> None:
        _require(bool(SPLIT_NAME.fullmatch(record.split) and _DATASET_ID.fullmatch(record.id)), "a malformed name")
        _require(record.id not in self.datasets, f"data set {record.id} is recorded twice")
        _require(0 < record.size <= record.items, "a data set without items")
        _require(record.queries is None or record.queries > 0, "a budget without a query")
        before = self.current().get(record.split)
        _require(not (before and before.in_use), f"{record.split} is replaced while in use")
        self.datasets[record.id] = DatasetState(record, seq)

    def _commit(self, record: records.Committed) -> None:
        dataset = self._dataset(record.dataset)
        _require(dataset.state == "uncommitted", f"a commitment for {dataset.id}, which is {dataset.state}")
        dataset.commitment = record.key_commitment

    def _reveal(self, record: records.Revealed) -> None:
        dataset = self._dataset(record.dataset)
        _require(dataset.sealed, f"{dataset.id} is revealed without being sealed")
        opens = commitment_for(record.opening, dataset.record) == dataset.commitment
        _require(opens, f"the reveal does not open the commitment of {dataset.id}")
        dataset.reveal = record
        for run in self.runs_on(dataset):
            run.was_whole_at_the_reveal = len(run.answers) == run.size

    def _retire(self, record: records.Retired) -> None:
        dataset = self._dataset(record.dataset)
        _require(dataset.in_use, f"{dataset.id} is already {dataset.state}")
        dataset.retired = True

    def _start(self, record: records.RunStarted, seq: int) -> None:
        dataset = self._dataset(record.dataset)
        _require(dataset.sealed or not dataset.secret, f"a run on holdout {dataset.id} before its commitment")
        _require(record.generator == dataset.record.generator, "the run names another generator than its data set")
        _require(record.limit is None or 0 < record.limit < dataset.record.items, "a limit outside the data set")
        leaks = record.limit is not None or record.solver == "oracle"
        _require(not (dataset.sealed and leaks), f"an oracle or limited run on sealed {dataset.id}")
        digest = record.system and records.system_digest(record.system)
        _require(record.settings.get("system") == digest, "the system prompt is not the one that the settings name")
        run = RunState(seq, record, dataset)
        samples = range(1, run.declared_samples + 1) if run.declared_samples > 1 else [None]
        _require(record.sample in samples, "a sample that the settings don't declare")
        if run.sample > 1:
            before = self._run(seq - 1)
            _require(before.start == replace(record, sample=run.sample - 1), "samples that are not declared together")
            run.group = before.group
        run.group.append(run)
        self.runs[seq] = run

    def _answer(self, record: records.Answered) -> None:
        run = self._open_run(record.run)
        if record.item in run.answers:
            raise OutOfOrder(f"a second answer for {record.item} in run {run.number}")
        run.answers[record.item] = record.sha256
        run.adopted += record.adopted

    def _stop(self, record: records.RunStopped) -> None:
        """A stop counts for the restart that must follow it, which older ledgers don't record."""
        run = self._open_run(record.run)
        run.stops.append(record)
        run.resumed += 1
        run.is_stopped = True

    def _resume(self, record: records.RunResumed) -> None:
        run = self._open_run(record.run)
        run.resumed += not run.is_stopped
        run.is_stopped = False

    def _end(self, record: records.RunEnded, time: str) -> None:
        run = self._open_run(record.run)
        _require_possible(record, run)
        _require(record.scorer >= run.start.scorer, f"run {run.number} ends with an older scorer than it began with")
        run.scores.append(record)
        run.end = record
        run.ended = time
        run.ended_after_reveal = run.dataset.reveal is not None and not run.was_whole_at_the_reveal
        if run.complete and run.start.kind == "model":
            self.parked.pop(run.start.solver, None)

    def _rescore(self, record: records.Scored) -> None:
        run = self._run(record.run)
        _require_possible(record, run)
        _require(bool(run.scores), f"run {run.number} is re-scored before its end")
        last = run.scores[-1]
        is_unsealed = record.scorer == last.scorer and last.grades_sha256 is None and record.grades_sha256 is not None
        _require(record.scorer > last.scorer or is_unsealed, f"run {run.number} is re-scored without a newer scorer")
        run.scores.append(record)
        run.group[0].pool = None

    def _pool(self, record: records.Pooled) -> None:
        run = self._run(record.run)
        _require(run.start.sample == 1 and run.pool is None, f"run {run.number} has no samples that wait to be pooled")
        are_scored = all(each.end and each.scores[-1].scorer == record.scorer for each in run.group)
        _require(are_scored and record.sealed == run.dataset.sealed, f"runs {run.numbers} are pooled out of turn")
        has_a_spread = run.summary.clusters > 1
        is_possible = (record.stderr is not None) == has_a_spread and 0 <= record.worst <= FULL_MARKS
        _require(is_possible and (record.stderr or 0) >= 0, f"impossible totals for runs {run.numbers}")
        run.pools.append(record)
        run.pool = record

    def _retract(self, record: records.Retracted, seq: int) -> None:
        run = self._run(record.run)
        _require(run.retraction is None, f"run {run.number} is retracted twice")
        # Samples go together, or the worst of them could be dropped.
        for each in run.group:
            each.retraction = record
            each.retracted_at = seq

    def _see_models(self, record: records.ModelsSeen, seq: int) -> None:
        self.known_models.setdefault(record.provider, set()).update(record.known, record.queued)
        for model in record.known:
            self.queued_models.pop(f"{record.provider}:{model}", None)
        for model in record.queued:
            self.queued_models[f"{record.provider}:{model}"] = seq


def _require_possible(record: records.Scored, run: RunState) -> None:
    """What the ledger alone can tell of a run's totals."""
    summary = record.summary
    _require(len(run.answers) == run.size == summary.counts.items, f"run {run.number} is scored with items open")
    _require((record.grades_sha256 is None) == run.dataset.sealed, "grades are stored exactly when not sealed")
    impossible = f"impossible totals for run {run.number}"
    _require(0 < summary.clusters <= run.size, impossible)
    _require((summary.stderr is None) == (summary.clusters == 1), impossible)
    for tally in summary.traps.values():
        _require(min(tally.handled, tally.missed, tally.unanswered) >= 0 and tally.n <= run.size, impossible)


def _require(condition: bool, cause: str) -> None:
    if not condition:
        raise OutOfOrder(cause)
