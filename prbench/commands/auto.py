"""`auto`: the daily job."""

from __future__ import annotations

from argparse import Namespace

from benchcore.audit.verify import verify
from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.history import History
from benchcore.receipts.records import ModelsSeen
from benchcore.receipts.writer import Writer, writing
from benchcore.running import corrections, report
from benchcore.schema import JsonObject
from benchcore.workspace import lifecycle
from prbench.autopilot import planning, work
from prbench.autopilot.discovery import Discovery, discover
from prbench.autopilot.drafts import write_drafts
from prbench.autopilot.planning import Due, Readiness
from prbench.commands.verify import passing_lines, report_verdict
from prbench.site.build import build
from prbench.site.publication import publish


def auto(context: Context, arguments: Namespace) -> int:
    if arguments.dry_run:
        history = context.workspace.history()
        ready = planning.readiness(context.workspace, history)
        found = discover(history, context.workspace.config, bootstrap=arguments.bootstrap)
        for record in found.seen:
            history.apply(record, 1, "")  # In memory only.
        context.emit(*_plan(context, history, found, ready))
        return 0
    with writing(context.workspace.root) as writer:
        ready = planning.readiness(context.workspace, writer.history)
        found = discover(writer.history, context.workspace.config, bootstrap=arguments.bootstrap)
        if found.seen:
            writer.append(*found.seen)
        if arguments.bootstrap:
            context.emit(*_plan(context, writer.history, found, ready))
            return 1 if found.failing else 0
        return _day(context, writer, found, ready)


def _awaited(model: Due, found: Discovery) -> str:
    if model.provider in found.keyless:
        return "an API key: set it, or pin another provider's models"
    return "its provider" if model.provider in found.failing else "a later run"


def _plan(context: Context, history: History, found: Discovery, ready: Readiness) -> tuple[JsonObject, str]:
    config, queue = context.workspace.config, planning.queue(history, context.workspace.config, ready)
    today = planning.todays(queue, found.keyless | found.failing, config.max_new_models_per_run)
    parked = planning.parked(history, config)
    lines, rows = [*found.lines, f"queue: {console.plural(len(queue), 'model')}"], []
    for each in queue:
        price, waits = config.price_for(each.solver), "" if each in today else f" (waits for {_awaited(each, found)})"
        lines.append(f"  {each.solver}{waits}: {report.forecast_text(each.forecast, price)}")
        rows.append(
            {
                "solver": each.solver,
                "pinned": each.pinned,
                "today": not waits,
                **report.forecast_json(each.forecast, price),
            }
        )
    lines += [f"{name} will be generated, and is not in the estimate" for name in ready.to_generate]
    lines += [f"parked: {name}: {reason}. A complete `run` by hand frees it." for name, reason in parked.items()]
    lines += [f"no paid call until this is mended: {blocker}" for blocker in ready.blockers]
    data = {"providers": found.lines, "queue": rows, "parked": parked, "blockers": ready.blockers}
    return data, "\n".join(lines)


def _day(context: Context, writer: Writer, found: Discovery, ready: Readiness) -> int:
    config, history = context.workspace.config, writer.history
    for name in ready.to_generate:
        lifecycle.generate(writer, context.workspace.catalog, lifecycle.DatasetRequest(name))
    ready = planning.readiness(context.workspace, history) if ready.to_generate else ready
    data, plan = _plan(context, history, found, ready)
    (console.note if context.as_json else console.say)(plan)
    try:
        corrections.rescore(writer, context.workspace.catalog)
    except BenchError as error:  # The verification below reports it in full.
        ready.blockers.append(str(error))
    work.run_baselines(writer, ready.datasets, config)
    queue = planning.queue(history, config, ready)
    unfinished = {each.solver: "its provider can't be used today" for each in queue if each.provider in found.failing}
    if ready.datasets and not ready.blockers:
        today = planning.todays(queue, found.keyless | found.failing, config.max_new_models_per_run)
        unfinished.update(work.run_queue(writer, today, config))
        _mark_done(context, writer, ready)
    verdict = verify(context.workspace.root, context.workspace.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    publication = publish(context.workspace, verdict.chain)
    page = build(context.workspace.root, publication)
    drafts = write_drafts(
        context.workspace.root, publication, () if ready.blockers else context.workspace.listed_splits
    )
    data.update(unfinished=unfinished, page=str(page), drafts=list(map(str, drafts)))
    data["parked"] = planning.parked(history, config)
    lines = [f"not finished: {solver}: {reason}" for solver, reason in unfinished.items()]
    context.emit(data, "\n".join([*lines, *passing_lines(verdict), *(f"wrote {path}" for path in (page, *drafts))]))
    if ready.blockers:
        console.note(f"error: no paid call was made: {ready.blockers[-1]}", "red")
    elif any(each.provider in found.keyless for each in queue):
        console.warn("some queued models were not tested, as their provider has no API key.")
    return 1 if unfinished or ready.blockers or found.misconfigured else 0


def _mark_done(context: Context, writer: Writer, ready: Readiness) -> None:
    """Off the queue for good, so that a new season or split doesn't buy it again."""
    history, config = writer.history, context.workspace.config
    for solver in planning.candidates(history, config):
        if solver in history.queued_models and not planning.due(history, config, ready.datasets, solver).datasets:
            provider, _, model = solver.partition(":")
            writer.append(ModelsSeen(provider, (model,), ()))
