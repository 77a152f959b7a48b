"""What the ledger says, built by one state machine that the writer and the verifier share."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from benchcore.base.errors import BenchError, suggest
from benchcore.receipts import records as r
from benchcore.receipts.commitments import commitment_for
from benchcore.schema import Summary

# Names that become folders.
SPLIT_NAME = re.compile(r"(?!(?:revealed|retired|con|nul|prn|aux)$)[a-z][a-z0-9_-]{0,39}")
_DATASET_ID = re.compile(r"[a-z][a-z0-9_-]{0,39}-[0-9a-f]{12}")


def run_folder(number: int) -> str:
    return f"results/{number:06d}"


class OutOfOrder(Exception):
    """A record that can't follow what came before it."""


@dataclass
class DatasetState:
    record: r.DatasetAdded
    seq: int
    commitment: str | None = None
    reveal: r.Revealed | None = None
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
    def state(self) -> str:
        if self.reveal:
            return "revealed"
        if self.retired:
            return "retired"
        return "sealed" if self.sealed else "uncommitted" if self.secret else "public"

    @property
    def folder(self) -> str:
        return f"data/{self.record.split}" if self.in_use else f"data/{self.state}/{self.id}"


@dataclass
class RunState:
    number: int
    start: r.RunStarted
    dataset: DatasetState
    answers: dict[str, str] = field(default_factory=dict)
    stops: list[r.RunStopped] = field(default_factory=list)
    end: r.RunEnded | None = None
    scores: list[r.Scored] = field(default_factory=list)
    ended: str = ""
    ended_after_reveal: bool = False
    retraction: r.Retracted | None = None
    retracted_at: int = 0

    @property
    def size(self) -> int:
        return self.start.limit or self.dataset.record.items

    @property
    def complete(self) -> bool:
        return self.end is not None and self.start.limit is None

    @property
    def summary(self) -> Summary:
        """The newest totals of a run that has ended."""
        return self.scores[-1].summary

    @property
    def settings_text(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in sorted(self.start.settings.items()))

    @property
    def label(self) -> str:
        """The solver and its settings: what is ranked."""
        settings = self.settings_text
        mark = f" [{self.start.kind}]" if self.start.kind in ("submitted", "function") else ""
        mark += " [custom endpoint]" * self.start.custom_endpoint
        return self.start.solver + (f" ({settings})" if settings else "") + mark

    def is_called(self, name: str) -> bool:
        return name in (self.label, self.start.solver, self.start.solver.removeprefix("cmd:"), str(self.number))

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
        remedy = (f"{suggest(name, current)} " if current else "") + "`generate --split NAME` makes a built-in split."
        raise BenchError(f"--split {name}", "this workspace has no such data set", remedy)

    def run(self, number: int) -> RunState:
        if number not in self.runs:
            raise BenchError(f"run {number}", "no such run", "Runs are numbered like the folders in results/.")
        return self.runs[number]

    def runs_on(self, dataset: DatasetState) -> list[RunState]:
        return [run for run in self.runs.values() if run.dataset is dataset]

    def apply(self, record: r.Record, seq: int, time: str) -> None:
        if isinstance(record, r.Answered):
            self._answer(record)
        elif isinstance(record, r.Genesis):
            _require(seq == 0, "a second genesis record")
            _require(record.format == r.FORMAT, f"ledger format {record.format} needs a newer prbench")
            _require(record.ranking == r.RANKING_RULE and bool(record.origin), "unknown ranking rule or no origin")
            self.origin = record.origin
        elif seq == 0:
            raise OutOfOrder("the ledger does not start with a genesis record")
        elif isinstance(record, r.DatasetAdded):
            self._add_dataset(record, seq)
        elif isinstance(record, (r.Committed, r.Revealed, r.Retired, r.Exported)):
            self._advance_dataset(record)
        elif isinstance(record, r.RunStarted):
            self._start(record, seq)
        elif isinstance(record, r.RunStopped):
            self._open_run(record.run).stops.append(record)
        elif isinstance(record, r.Scored):
            self._score(record, time)
        elif isinstance(record, r.Retracted):
            run = self._run(record.run)
            _require(run.retraction is None, f"run {run.number} is retracted twice")
            run.retraction, run.retracted_at = record, seq
        elif isinstance(record, r.ModelsSeen):
            self.known_models.setdefault(record.provider, set()).update(record.known, record.queued)
            for model in record.known:
                self.queued_models.pop(f"{record.provider}:{model}", None)
            self.queued_models.update({f"{record.provider}:{model}": seq for model in record.queued})
        elif isinstance(record, r.Parked):
            self.parked[record.solver], self.parked_at[record.solver] = record.reason, seq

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
        return run

    def _add_dataset(self, record: r.DatasetAdded, seq: int) -> None:
        _require(bool(SPLIT_NAME.fullmatch(record.split) and _DATASET_ID.fullmatch(record.id)), "a malformed name")
        _require(record.id not in self.datasets, f"data set {record.id} is recorded twice")
        _require(0 < record.size <= record.items, "a data set without items")
        before = self.current().get(record.split)
        _require(not (before and before.in_use), f"{record.split} is replaced while in use")
        self.datasets[record.id] = DatasetState(record, seq)

    def _advance_dataset(self, record: r.Committed | r.Revealed | r.Retired | r.Exported) -> None:
        dataset = self._dataset(record.dataset)
        if isinstance(record, r.Committed):
            _require(dataset.state == "uncommitted", f"a commitment for {dataset.id}, which is {dataset.state}")
            dataset.commitment = record.key_commitment
        elif isinstance(record, r.Revealed):
            _require(dataset.sealed, f"{dataset.id} is revealed without being sealed")
            opens = commitment_for(record.opening, dataset.record) == dataset.commitment
            _require(opens, f"the reveal does not open the commitment of {dataset.id}")
            dataset.reveal = record
        elif isinstance(record, r.Retired):
            _require(dataset.in_use, f"{dataset.id} is already {dataset.state}")
            dataset.retired = True
        else:
            dataset.exports += 1

    def _start(self, record: r.RunStarted, seq: int) -> None:
        dataset = self._dataset(record.dataset)
        _require(dataset.sealed or not dataset.secret, f"a run on holdout {dataset.id} before its commitment")
        _require(record.generator == dataset.record.generator, "the run names another generator than its data set")
        _require(record.limit is None or 0 < record.limit < dataset.record.items, "a limit outside the data set")
        leaks = record.limit is not None or record.solver == "oracle"
        _require(not (dataset.sealed and leaks), f"an oracle or limited run on sealed {dataset.id}")
        self.runs[seq] = RunState(seq, record, dataset)

    def _answer(self, record: r.Answered) -> None:
        run = self._open_run(record.run)
        if record.item in run.answers:
            raise OutOfOrder(f"a second answer for {record.item} in run {run.number}")
        run.answers[record.item] = record.sha256

    def _score(self, record: r.Scored, time: str) -> None:
        run = self._open_run(record.run) if isinstance(record, r.RunEnded) else self._run(record.run)
        summary = record.summary
        _require(len(run.answers) == run.size == summary.counts.items, f"run {run.number} is scored with items open")
        _require((record.grades_sha256 is None) == run.dataset.sealed, "grades are stored exactly when not sealed")
        _require(
            0 < summary.clusters <= run.size
            and (summary.stderr is None) == (summary.clusters == 1)
            and all(0 <= tally.handled <= tally.n <= run.size for tally in summary.traps.values()),
            f"impossible totals for run {run.number}",
        )
        if isinstance(record, r.RunEnded):
            run.end, run.ended, run.ended_after_reveal = record, time, run.dataset.reveal is not None
            if run.complete and run.start.kind == "model":
                self.parked.pop(run.start.solver, None)
        else:
            newer = bool(run.scores) and record.scorer > run.scores[-1].scorer
            _require(newer, f"run {run.number} is re-scored without a newer scorer")
        run.scores.append(record)


def _require(condition: bool, cause: str) -> None:
    if not condition:
        raise OutOfOrder(cause)
