"""What one command did for a run or a group of samples, as `run`, `submit` and the API report it."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from benchcore.base import console, invocation
from benchcore.base.tokens import Tokens
from benchcore.receipts import ranking, samples
from benchcore.receipts.history import History, RunState
from benchcore.receipts.records import Usage
from benchcore.receipts.results import journal_files, load_replies, usage_of
from benchcore.reports import totals
from benchcore.running.budget import Cost, cost_of
from benchcore.running.runs import Attempt
from benchcore.schema import Grade, JsonObject, Reply
from benchcore.scoring import display, grading
from benchcore.solvers.models.journal import stored_turns
from benchcore.workspace.config import Config
from benchcore.workspace.datasets import Dataset


@dataclass(frozen=True)
class RunReport:
    attempt: Attempt
    dataset: Dataset
    history: History
    config: Config

    @property
    def run(self) -> RunState:
        return self.attempt.run

    @cached_property
    def replies(self) -> list[dict[str, Reply]]:
        """Of each sample."""
        return [load_replies(self.dataset.root, run) for run in self.run.group]

    @cached_property
    def usage(self) -> Usage:
        return usage_so_far(self.dataset.root, self.run.group)

    @property
    def cost(self) -> Cost | None:
        return cost_of(self.run, self.usage, self.config.price_for(self.run.start.solver))

    @property
    def why_unranked(self) -> str | None:
        board = ranking.board(self.history, self.dataset.state, self.dataset.benchmark.scorer_version)
        return next((entry.reason for entry in board.unranked if entry.run is self.run), None)

    def as_json(self) -> JsonObject:
        run = self.run.group[0]
        state = self.dataset.state
        failures = self.attempt.failures
        data: JsonObject = {
            "run": run.number,
            "solver": run.start.solver,
            "name": run.start.name,
            "settings": run.start.settings,
            "split": state.record.split,
            "dataset": state.id,
            "complete": samples.are_complete(run),
            "unranked": self.why_unranked,
            "resumed": sum(each.resumed for each in run.group),
            "adopted": sum(each.adopted for each in run.group),
            "answered": samples.answered(run),
            "usage": totals.usage_json(self.usage, self.cost),
            "samples": totals.spread_json(samples.spread_of(run)),
        }
        grades = [] if state.sealed else [self.dataset.grade(replies) for replies in self.replies]
        if samples.is_scored(run):
            data.update(display.summary_json(self.dataset.benchmark, samples.summary_of(run)))
        else:
            stopped = self.attempt.stop.reason if self.attempt.stop else None
            outcomes = grading.count_outcomes(run.size * len(run.group), [grade for each in grades for grade in each])
            counts = display.counts_json(outcomes, errors=len(failures))
            data.update(composite=None, components={}, traps={}, stopped=stopped, counts=counts)
        if not state.sealed:
            data["items"] = _items_json(grades)
        if failures:
            data["failures"] = {item: console.redact(str(failure)) for item, failure in sorted(failures.items())}
        return data

    def as_text(self) -> str:
        run = self.run.group[0]
        state = self.dataset.state
        benchmark = self.dataset.benchmark
        named = f"{run.start.name} = {run.label}" if run.start.name else run.label
        lines = [f"{'runs' if len(run.group) > 1 else 'run'} {run.numbers}: {named} on {state.record.split}"]
        if samples.is_scored(run):
            lines.append(totals.summary_text(benchmark, samples.summary_of(run)))
        if spread := samples.spread_of(run):
            lines.append(totals.spread_text(spread, benchmark.scale))
        if run.start.kind in ("model", "command") or self.usage.input_tokens:
            lines.append(totals.usage_text(self.usage, self.cost))
        if run.end and not state.secret:
            chosen = f"--run {run.number}"
            if len(run.group) > 1:
                chosen = f"--solver {shlex.quote(run.title)} --split {state.record.split}"
            command = invocation.command(f"show {chosen}", self.dataset.root)
            lines.append(f"why points were lost: {command}")
        if reason := self.why_unranked:
            lines.append(f"not ranked: {reason}")
        return "\n".join(lines)


def usage_so_far(root: Path, runs: Sequence[RunState]) -> Usage:
    """That of an unfinished run has the conversations that are under way as well."""
    if len(runs) == 1 and runs[0].end:
        return runs[0].end.usage
    usage = usage_of([reply for run in runs for reply in load_replies(root, run).values()])
    turns = [turn for run in runs for path in journal_files(root, run) for turn in stored_turns(path)]
    return replace(usage, **asdict(usage.tokens + Tokens.sum(turn.tokens for turn in turns)))


def _items_json(grades: Sequence[Sequence[Grade]]) -> list[JsonObject]:
    if len(grades) == 1:
        return totals.grades_json(grades[0])
    return [{**item, "sample": number} for number, each in enumerate(grades, 1) for item in totals.grades_json(each)]
