"""A run's life: start or resume it, store each reply, and score it once no item is open."""

from __future__ import annotations

import shutil
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

from benchcore import __version__
from benchcore.base import console, files
from benchcore.base.errors import BenchError, CheckFailed
from benchcore.base.no_reply import NoReply
from benchcore.receipts import ranking, records, samples, time_limit
from benchcore.receipts.history import History, RunState, run_folder, trimmed
from benchcore.receipts.results import grades_file, journal_file, load_replies, usage_of
from benchcore.receipts.writer import Writer
from benchcore.running import rejections
from benchcore.running.budget import Budget
from benchcore.running.dispatch import Dispatcher, Stop
from benchcore.schema import Item, Reply, Solver
from benchcore.scoring import grading, pooling, sealing
from benchcore.workspace import lifecycle
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset

DISK_RESERVE = 8 * files.MIB
BASELINE_BATCH = 500


@dataclass
class Job:
    """A solver and a data set. With `again`, a finished run is repeated. Each of the `samples` is a run."""

    dataset: Dataset
    solver: Solver
    limit: int | None = None
    again: bool = False
    samples: int = 1

    def __post_init__(self) -> None:
        if self.limit and self.limit >= self.dataset.state.record.items:
            self.limit = None
        if self.samples > 1:
            self.solver = replace(self.solver, settings={**self.solver.settings, "samples": str(self.samples)})

    def is_that_of(self, run: RunState) -> bool:
        return (
            trimmed(run.start.solver) == self.solver.name
            and run.start.kind == self.solver.kind
            and time_limit.has_settings(run.start, self.solver.settings)
            and run.start.custom_endpoint == self.solver.custom_endpoint
            and run.start.limit == self.limit
        )


@dataclass(frozen=True)
class Attempt:
    """What one command did for a run. `turns_bought` are those of conversations.

    It `was_halted` if it gave up before it had tried every open item.
    """

    run: RunState
    was_finished: bool = False
    failures: dict[str, NoReply] = field(default_factory=dict)
    stop: Stop | None = None
    turns_bought: int = 0
    was_halted: bool = False


def check_allowed(job: Job) -> None:
    """Everything that could sink a run, before any call is paid for."""
    lifecycle.require_committed(job.dataset)
    if job.dataset.state.sealed and (job.limit or job.solver.name == "oracle"):
        what = "a --limit run" if job.limit else "an oracle run"
        raise BenchError(job.dataset.state.record.split, f"{what} would leak this sealed key", "Use a public split.")
    job.dataset.require_intact()
    task = next(iter(job.dataset.items.values())).task
    if job.solver.kind in ("model", "command") and console.redact(task) != task:
        cause = "a salt or a key here is also a piece of the prompt, and masking it would spoil the replies"
        raise BenchError("the environment", cause, "Unset that variable, or give it its real value.")


def check_name(history: History, job: Job) -> None:
    """A short name stands for one model with one system prompt and one set of sampling settings."""
    solver = job.solver
    for run in history.runs_on(job.dataset.state):
        is_another = (run.start.solver, run.start.settings) != (solver.name, solver.settings)
        if solver.short_name and run.start.name == solver.short_name and is_another and not run.start.limit:
            raise BenchError(f"--name {solver.short_name}", f"it stands for {run.label} already", "Choose another.")


def earlier_run(history: History, job: Job) -> RunState | None:
    """The run that this job resumes or has already made. Of samples, it is the first."""
    same = [
        run for run in ranking.tries_on(history, job.dataset.state) if job.is_that_of(run) and run.is_declared_whole
    ]
    # Repeats from before a retraction can't be ranked, so they don't stand for this job.
    last_retraction = max((run.retracted_at for run in ranking.firsts(same)), default=0)
    standing = [run for run in same if run.number > last_retraction and not run.retraction]
    unfinished = [run for run in standing if not samples.have_ended(run) and not run.is_held]
    if unfinished:
        return unfinished[0]
    return standing[0] if standing and not job.again else None


def open_items(job: Job, run: RunState | None) -> list[Item]:
    answered = run.answers if run else {}
    return [item for item in list(job.dataset.items.values())[: job.limit] if item.id not in answered]


def start(writer: Writer, job: Job) -> RunState:
    state = job.dataset.state
    solver = job.solver
    record = records.RunStarted(
        dataset=state.id,
        solver=solver.name,
        kind=solver.kind,
        settings=solver.settings,
        custom_endpoint=solver.custom_endpoint,
        limit=job.limit,
        generator=state.record.generator,
        scorer=job.dataset.benchmark.scorer_version,
        release=__version__,
        name=solver.short_name or None,
        system=solver.system or None,
        confined=solver.confined,
    )
    declared = [replace(record, sample=number + 1) for number in range(job.samples)] if job.samples > 1 else [record]
    # After an older ledger was restored, this number may belong to replies that it no longer knows.
    first = len(writer.chain.leaves)
    for number in range(first, first + job.samples):
        folder = writer.root / run_folder(number)
        if folder.exists():
            console.warn(f"results/{folder.name} has no receipt; moved it to {files.set_aside(writer.root, folder)}.")
    return writer.history.runs[writer.append(*declared)].group[0]


def execute(writer: Writer, job: Job, config: Config, budget: Budget | None = None) -> Attempt:
    """Run or resume. A finished run is never paid for again unless the job says `again`."""
    check_allowed(job)
    first = _resume(writer, job) or _begin(writer, job)
    budget = budget or Budget(config)
    unfinished = [run for run in first.group if not run.end]
    stopped = None
    for run in unfinished:
        attempt = _execute_run(writer, job, run, config, budget)
        stopped = attempt if attempt.stop else stopped
        if attempt.was_halted:
            break
    pool_samples(writer, job.dataset, first)
    return stopped or Attempt(first, was_finished=not unfinished)


def _begin(writer: Writer, job: Job) -> RunState:
    writer.require_writable(None)
    return start(writer, job)


def _resume(writer: Writer, job: Job) -> RunState | None:
    """The job's earlier run. If that is unfinished, the restart goes on record."""
    first = earlier_run(writer.history, job)
    unfinished = [run for run in first.group if not run.end] if first else []
    for run in unfinished:
        writer.require_writable(run)
        if run.start.confined and not job.solver.confined:
            raise BenchError(f"run {run.number}", "it began confined, and can't be here", "Resume it where it began.")
    if unfinished and job.solver.kind != "baseline":
        writer.append(records.RunResumed(unfinished[0].number))
    return first


def _execute_run(writer: Writer, job: Job, run: RunState, config: Config, budget: Budget) -> Attempt:
    load_replies(writer.root, run)  # A damaged file must show before more is spent on it.
    items = open_items(job, run)
    if len(items) + len(run.answers) != run.size:
        raise CheckFailed(
            run.replies_file, "answers items that are not in its data set", f"Use `retract {run.number}`."
        )
    if job.solver.kind == "baseline":
        return _run_baseline(writer, job, run, items)
    return _dispatch(writer, job, run, items, config, budget)


def _run_baseline(writer: Writer, job: Job, run: RunState, items: list[Item]) -> Attempt:
    """A baseline is free and never fails, so it needs no threads, and its replies are stored in large batches."""
    for first in range(0, len(items), BASELINE_BATCH):
        batch = items[first : first + BASELINE_BATCH]
        writer.store_replies(run, [(item.id, job.solver.solve(item)) for item in batch])
    finish(writer, job.dataset, run, None)
    return Attempt(run)


def _dispatch(writer: Writer, job: Job, run: RunState, items: list[Item], config: Config, budget: Budget) -> Attempt:
    dispatcher = Dispatcher(
        job.solver,
        config.concurrency,
        budget,
        store=partial(writer.store_replies, run),
        has_room=lambda: shutil.disk_usage(writer.root).free > DISK_RESERVE,
        journal_of=partial(journal_file, writer.root, run),
    )
    dispatcher.run(rejections.doubtful_last(run, items), already_done=len(run.answers))
    failures = rejections.settle(writer, job.dataset, run, dispatcher.failures)
    if len(run.answers) == run.size:
        finish(writer, job.dataset, run, config.price_for(job.solver.name))
        return Attempt(run)
    stop = dispatcher.stop or Stop("errors", _commonest_cause(failures))
    rejected = rejections.tokens(job.dataset, failures)
    writer.append(records.RunStopped(run.number, stop.cause, stop.reason, len(run.answers), len(failures), rejected))
    return Attempt(
        run, failures=failures, stop=stop, turns_bought=dispatcher.turns_bought, was_halted=bool(dispatcher.stop)
    )


def _commonest_cause(failures: dict[str, NoReply]) -> str:
    causes = Counter(failure.brief for failure in failures.values())
    return causes.most_common(1)[0][0]


def take_in(writer: Writer, job: Job, replies: dict[str, Reply], config: Config) -> Attempt:
    """Add answers made elsewhere to a run. An answer that is stored can never be exchanged.

    A series of totals can place a sealed figure, so only the first few runs get theirs before the reveal.
    """
    check_allowed(job)
    run = earlier_run(writer.history, job) or _begin(writer, job)
    stored = load_replies(writer.root, run)
    for item, reply in replies.items():
        if item in stored and stored[item].response != reply.response:
            remedy = (
                "Use another --name, or --again for an unranked repeat." if run.end or run.is_held else "Leave it out."
            )
            raise BenchError(item, f"run {run.number} already holds another answer for this item", remedy)
    if run.end:
        return Attempt(run, was_finished=True)
    new = [(item, replies[item]) for item in job.dataset.items if item in replies and item not in stored]
    if new:
        writer.store_replies(run, new)
    if len(run.answers) == run.size:
        if not run.dataset.sealed or writer.history.graded_while_sealed(run.dataset) < config.sealed_submissions:
            finish(writer, job.dataset, run, None)
        return Attempt(run)
    stop = Stop("waiting", "more answers are to come")
    writer.append(records.RunStopped(run.number, stop.cause, stop.reason, len(run.answers), 0, ()))
    return Attempt(run, stop=stop)


def score(writer: Writer, dataset: Dataset, run: RunState, replies: dict[str, Reply]) -> records.Scored:
    """Grade with today's scorer, and store the grades unless the set is sealed."""
    benchmark = dataset.benchmark
    grades = dataset.grade(replies)
    if dataset.state.sealed:
        return records.Scored(run.number, benchmark.scorer_version, sealing.sealed_summary(benchmark, grades), None)
    data = grades_file(grades)
    files.replace(writer.root / run.grades_file(benchmark.scorer_version), data)
    return records.Scored(
        run.number, benchmark.scorer_version, grading.summarise(benchmark, grades), files.sha256(data)
    )


def finish(writer: Writer, dataset: Dataset, run: RunState, price: records.Price | None) -> None:
    replies = load_replies(writer.root, run)  # Score what was stored, as a verifier will.
    scored = score(writer, dataset, run, replies)
    usage = usage_of(replies.values())
    writer.append(records.RunEnded(run.number, scored.scorer, scored.summary, scored.grades_sha256, usage, price))


def pool_samples(writer: Writer, dataset: Dataset, run: RunState) -> None:
    """Record what the run's samples show together, if that is missing and they all have today's grades."""
    scorer = dataset.benchmark.scorer_version
    if samples.is_scored(run) or not all(each.end and each.scores[-1].scorer == scorer for each in run.group):
        return
    grades = [dataset.grade(load_replies(writer.root, each)) for each in run.group]
    sealed = dataset.state.sealed
    pool = pooling.pool(dataset.benchmark, grades, sealed=sealed)
    writer.append(records.Pooled(run.group[0].number, scorer, sealed, pool.stderr, pool.worst))
