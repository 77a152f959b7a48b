"""`auto`: run the daily job of `autopilot/day.py`, and print its plan and how it went."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.cli.context import Context
from benchcore.receipts.writer import writing
from benchcore.reports import totals
from benchcore.running.budget import Budget
from benchcore.running.forecast import stop_by_a_cap
from benchcore.schema import JsonObject
from benchcore.workspace.config import Config
from prbench.autopilot import day
from prbench.autopilot.day import Day
from prbench.autopilot.ledger_space import warn_if_short
from prbench.autopilot.planning import Due, Plan
from prbench.commands.verdict_report import passing_lines, report_verdict


def auto(context: Context, arguments: Namespace) -> int:
    status = _plan_or_work(context, arguments)
    warn_if_short(context.workspace)
    return status


def _plan_or_work(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    if arguments.dry_run:
        _emit_plan(context, day.preview(workspace, bootstrap=arguments.bootstrap))
        return 0
    with writing(workspace.root) as writer:
        if arguments.bootstrap:
            plan = day.bootstrap(workspace, writer)
            _emit_plan(context, plan)
            return 1 if plan.found.failing else 0
        plan = day.prepare(workspace, writer)
        # With --format json, standard output is kept for the one object at the end.
        announce = console.note if context.as_json else console.say
        announce(_plan_text(plan, workspace.config))
        return _report_day(context, plan, day.carry_out(workspace, writer, plan))


def _emit_plan(context: Context, plan: Plan) -> None:
    config = context.workspace.config
    context.emit(_plan_json(plan, config), _plan_text(plan, config))


def _plan_json(plan: Plan, config: Config) -> JsonObject:
    queue = [
        {
            "solver": model.solver,
            "pinned": model.pinned,
            "today": model in plan.today,
            **totals.forecast_json(model.forecast, config.price_for(model.solver)),
        }
        for model in plan.queue
    ]
    return {
        "providers": plan.found.lines,
        "queue": queue,
        "parked": plan.parked,
        "blockers": plan.ready.blockers,
        "cap": _stop_by_a_cap(plan, config),
    }


def _plan_text(plan: Plan, config: Config) -> str:
    lines = [*plan.found.lines, f"queue: {console.plural(len(plan.queue), 'model')}"]
    for model in plan.queue:
        waits = "" if model in plan.today else f" (waits for {_awaited(model, plan)})"
        forecast = totals.forecast_text(model.forecast, config.price_for(model.solver))
        lines.append(f"  {model.solver}{waits}: {forecast}")
    lines += _total_lines(plan, config)
    lines += [f"{split} will be generated, and is not in the estimate" for split in plan.ready.to_generate]
    for solver, reason in plan.parked.items():
        lines.append(f"parked: {solver}: {reason}. A complete `run` by hand frees it.")
    lines += [f"no paid call until this is mended: {blocker}" for blocker in plan.ready.blockers]
    return "\n".join(lines)


def _total_lines(plan: Plan, config: Config) -> list[str]:
    expected = Budget(config)
    for model in plan.today:
        expected.charge(model.solver, model.forecast)
    if not expected.tokens:
        return []
    lines = [f"estimate for today's testing: about {_amount_text(expected)}; short replies cost less"]
    lines += _unpriced_lines(plan, config)
    if stop := _stop_by_a_cap(plan, config):
        lines.append(f"{stop} The next run goes on from there.")
    return lines


def _stop_by_a_cap(plan: Plan, config: Config) -> str | None:
    return stop_by_a_cap(config, [each for model in plan.today for each in model.forecasts])


def _unpriced_lines(plan: Plan, config: Config) -> list[str]:
    """A price under a mistyped name would otherwise go unnoticed."""
    unpriced = [model.solver for model in plan.today if config.price_for(model.solver) is None]
    if not unpriced or not config.prices:
        return []
    return [
        f'No name under "prices" fits {", ".join(unpriced)}, so the highest price there is counted instead.',
        f"  Each must be written as provider:model. They are now: {', '.join(config.prices)}",
    ]


def _amount_text(budget: Budget) -> str:
    cost = f" and {totals.dollars(budget.usd)}" if budget.usd else ""
    return f"{budget.tokens:,} tokens{cost}"


def _awaited(model: Due, plan: Plan) -> str:
    if model.provider in plan.found.keyless:
        return "an API key: set it, or pin another provider's models"
    if model.provider in plan.found.failing:
        return "its provider"
    return "a later run"


def _report_day(context: Context, plan: Plan, outcome: Day) -> int:
    published = outcome.published
    if published is None:
        return report_verdict(context, outcome.verdict)
    data = _plan_json(plan, context.workspace.config) | {
        "parked": outcome.parked,
        "blockers": outcome.blockers,
        "unfinished": outcome.unfinished,
        "page": str(published.page),
        "drafts": [str(path) for path in published.drafts],
    }
    lines = [f"not finished: {solver}: {reason}" for solver, reason in outcome.unfinished.items()]
    if outcome.spent.tokens:
        lines.append(f"this run used {_amount_text(outcome.spent)}")
        lines += _unpriced_lines(plan, context.workspace.config)
    lines += passing_lines(outcome.verdict)
    lines += [f"wrote {path}" for path in (published.page, *published.drafts)]
    context.emit(data, "\n".join(lines))
    if outcome.blockers:
        console.note(f"error: no paid call was made: {outcome.blockers[-1]}", "red")
    elif outcome.some_lack_a_key:
        console.warn("some queued models were not tested, as their provider has no API key.")
    needs_attention = outcome.unfinished or outcome.blockers or plan.found.misconfigured
    return 1 if needs_attention else 0
