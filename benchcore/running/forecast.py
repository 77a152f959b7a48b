"""What a job is likely to cost, and which spending cap would stop it. Nothing is called."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchcore.base.tokens import Tokens
from benchcore.receipts.history import History, RunState
from benchcore.receipts.results import journal_file
from benchcore.running.budget import Budget, Spend, estimate, guess_tokens
from benchcore.running.runs import Job, earlier_run, open_items
from benchcore.schema import Item, Solver, Toolkit, group_of
from benchcore.solvers.models.journal import stored_turns
from benchcore.workspace.config import Config

# A turn that only calls a tool says less than one that answers.
TYPICAL_CALL_TOKENS = 600


@dataclass(frozen=True)
class Forecast:
    solver: str
    split: str
    spend: Spend


def forecast(history: History, job: Job) -> Forecast:
    """Of running or resuming the job."""
    first = earlier_run(history, job)
    group: Sequence[RunState | None] = first.group if first else [None] * job.samples
    spend = sum((_of_run(job, run) for run in group), Spend())
    return Forecast(job.solver.name, job.dataset.state.record.split, spend)


def stop_by_a_cap(config: Config, forecasts: Sequence[Forecast]) -> str | None:
    """Where one command that does all this, in this order, would stop."""
    budget = Budget(config)
    for each in forecasts:
        if each.spend.tokens.total and (reached := budget.cap_reached(each.solver, each.spend)):
            return f"At that rate the run stops when {reached}, during {each.solver} on {each.split}."
        budget.charge(each.solver, each.spend)
    return None


def _of_run(job: Job, run: RunState | None) -> Spend:
    solver = job.solver
    items = open_items(job, run)
    if solver.kind != "model":
        return Spend(calls=len(items) if solver.kind == "command" else 0)
    total = Spend()
    groups = set()
    output_cap = int(solver.settings.get("max_output_tokens", 0))
    for item in items:
        alone = estimate(replace(item, task=solver.system + item.task), output_cap)
        if solver.toolkit:
            stored = stored_turns(journal_file(job.dataset.root, run, item.id)) if run else []
            total += _of_conversation(solver, solver.toolkit, alone.tokens, len(stored))
        else:
            total += _of_lone_call(solver, item, alone.tokens, is_cached=group_of(item.id) in groups)
        groups.add(group_of(item.id))
    return total


def _of_lone_call(solver: Solver, item: Item, tokens: Tokens, *, is_cached: bool) -> Spend:
    """The first call of a group writes its documents to the cache, and the others read them."""
    shared = guess_tokens(item.preamble) if item.documents else 0
    return _call(solver, tokens, read=shared if is_cached else 0, written=0 if is_cached else shared)


def _of_conversation(solver: Solver, toolkit: Toolkit, answer: Tokens, turns_stored: int) -> Spend:
    """For the turns that are still to come. Each sends all the earlier ones again, and reads those from the cache."""
    turns = toolkit.queries + 1 if toolkit.queries else toolkit.typical_turns
    last_turn = max(min(turns, int(solver.settings.get("max_steps", turns))) - 1, turns_stored)
    call_tokens = min(TYPICAL_CALL_TOKENS, answer.output_tokens)
    total = Spend()
    cached = 0
    for turn in range(turns_stored, last_turn + 1):
        sent = answer.input_tokens + turn * (call_tokens + toolkit.typical_result_tokens)
        tokens = Tokens(sent, answer.output_tokens if turn == last_turn else call_tokens)
        total += _call(solver, tokens, read=cached, written=sent - cached)
        cached = sent
    return total


def _call(solver: Solver, tokens: Tokens, *, read: int, written: int) -> Spend:
    billed = written if solver.bills_cache_writes else 0
    return Spend(1, replace(tokens, cache_read_tokens=read, cache_write_tokens=billed))
