"""What one command did for a run, as `run`, `submit` and the Python API report it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from functools import cached_property

from benchcore.base import console, invocation
from benchcore.base.tokens import Tokens
from benchcore.receipts import ranking
from benchcore.receipts.history import History, RunState
from benchcore.receipts.records import Usage
from benchcore.receipts.results import journal_files, load_replies, usage_of
from benchcore.running import report
from benchcore.running.budget import Cost, cost_of
from benchcore.running.runs import Attempt
from benchcore.schema import JsonObject, Reply
from benchcore.scoring import grading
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
    def replies(self) -> dict[str, Reply]:
        return load_replies(self.dataset.root, self.run)

    @property
    def usage(self) -> Usage:
        """That of an unfinished run has the conversations that are under way as well."""
        if self.run.end:
            return self.run.end.usage
        usage = usage_of(self.replies.values())
        turns = [turn for path in journal_files(self.dataset.root, self.run) for turn in stored_turns(path)]
        return replace(usage, **asdict(usage.tokens + Tokens.sum(turn.tokens for turn in turns)))

    @property
    def cost(self) -> Cost | None:
        return cost_of(self.run, self.usage, self.config.price_for(self.run.start.solver))

    @property
    def why_unranked(self) -> str | None:
        board = ranking.board(self.history, self.dataset.state, self.dataset.benchmark.scorer_version)
        return next((entry.reason for entry in board.unranked if entry.run is self.run), None)

    def as_json(self) -> JsonObject:
        run = self.run
        state = self.dataset.state
        failures = self.attempt.failures
        data: JsonObject = {
            "run": run.number,
            "solver": run.start.solver,
            "settings": run.start.settings,
            "split": state.record.split,
            "dataset": state.id,
            "complete": run.complete,
            "unranked": self.why_unranked,
            "answered": len(run.answers),
            "usage": report.usage_json(self.usage, self.cost),
        }
        grades = [] if state.sealed else self.dataset.grade(self.replies)
        if run.end:
            data.update(report.summary_json(self.dataset.benchmark, run.summary))
        else:
            stopped = self.attempt.stop.reason if self.attempt.stop else None
            counts = report.counts_json(grading.count_outcomes(run.size, grades), errors=len(failures))
            data.update(composite=None, components={}, traps={}, stopped=stopped, counts=counts)
        if not state.sealed:
            data["items"] = report.grades_json(grades)
        if failures:
            data["failures"] = {item: console.redact(str(failure)) for item, failure in sorted(failures.items())}
        return data

    def as_text(self) -> str:
        run = self.run
        state = self.dataset.state
        lines = [f"run {run.number}: {run.label} on {state.record.split}"]
        if run.end:
            lines.append(report.summary_text(self.dataset.benchmark, run.summary))
        if run.start.kind in ("model", "command") or self.usage.input_tokens:
            lines.append(report.usage_text(self.usage, self.cost))
        if run.end and not state.secret:
            lines.append(f"why points were lost: {invocation.program()} show 1 --run {run.number}  (or 2, 3, ...)")
        if reason := self.why_unranked:
            lines.append(f"not ranked: {reason}")
        return "\n".join(lines)
