"""One day of the autopilot, in order: make a plan, do the work, verify, and publish."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from benchcore.audit.verdict import Verdict
from benchcore.audit.verify import verify
from benchcore.base import codec, jsontext
from benchcore.base.errors import BenchError
from benchcore.receipts.records import ModelsSeen
from benchcore.receipts.writer import Writer
from benchcore.running import corrections
from benchcore.running.budget import Budget
from benchcore.workspace import lifecycle
from benchcore.workspace.config import Config
from benchcore.workspace.workspace import Workspace
from prbench.autopilot import planning, work
from prbench.autopilot.discovery import Discovery, discover, split_solver
from prbench.autopilot.drafts import write_drafts
from prbench.autopilot.ledger_space import DATASET_BYTES, LINE_BYTES, SCORE_BYTES, LedgerFull, Room
from prbench.autopilot.planning import Plan, Readiness
from prbench.site.build import build
from prbench.site.publication import publish


@dataclass(frozen=True)
class Published:
    """The site's front page, and the drafts that are new."""

    page: Path
    drafts: list[Path]


@dataclass(frozen=True)
class Day:
    """How the day went. `unfinished` and `parked` give a reason for each model.

    `spent` is what its calls were charged against the cap. `published` is None where the verification failed.
    """

    unfinished: dict[str, str]
    parked: dict[str, str]
    blockers: list[str]
    some_lack_a_key: bool
    spent: Budget
    verdict: Verdict
    published: Published | None


def preview(workspace: Workspace, *, bootstrap: bool) -> Plan:
    """The plan as it would be, with nothing written."""
    history = workspace.history()
    ready = planning.readiness(workspace, history)
    found = discover(history, workspace.config, bootstrap=bootstrap)
    for record in found.seen:
        # This history lives only in memory, so any place after the genesis record will do.
        history.apply(record, 1, "")
    plan = planning.plan(history, workspace.config, found, ready)
    room = Room(workspace, history)
    if plan.today and not any(room.fits(model.receipt_bytes) for model in plan.today):
        plan.ready.blockers.append(str(room.full()))
    return plan


def bootstrap(workspace: Workspace, writer: Writer) -> Plan:
    """Mark every model that is listed today as seen. The plan then holds only what is still due."""
    ready = planning.readiness(workspace, writer.history)
    found = _record_listings(workspace, writer, bootstrap=True)
    return planning.plan(writer.history, workspace.config, found, ready)


def prepare(workspace: Workspace, writer: Writer) -> Plan:
    """Queue the new models and generate the public splits that are missing. Nothing is paid for yet."""
    ready = planning.readiness(workspace, writer.history)
    found = _record_listings(workspace, writer, bootstrap=False)
    if ready.to_generate:
        Room(workspace, writer.history).require(DATASET_BYTES * len(ready.to_generate))
        for name in ready.to_generate:
            lifecycle.generate(writer, workspace.catalog, lifecycle.DatasetRequest(name))
        ready = planning.readiness(workspace, writer.history)
    return planning.plan(writer.history, workspace.config, found, ready)


def carry_out(workspace: Workspace, writer: Writer, plan: Plan) -> Day:
    config = workspace.config
    blockers = list(plan.ready.blockers)
    room = Room(workspace, writer.history)
    try:
        room.require(SCORE_BYTES * len(corrections.outdated(writer.history, workspace.catalog)))
        corrections.rescore(writer, workspace.catalog)
    except BenchError as error:
        # If a file is damaged, the verification below reports it in full.
        blockers.append(str(error))
    try:
        work.run_baselines(writer, plan.ready.datasets, config, room)
    except LedgerFull as error:
        blockers.append(str(error))

    unfinished = {
        model.solver: "its provider can't be used today" for model in plan.queue if model.provider in plan.found.failing
    }
    budget = Budget(config)
    if plan.ready.datasets and not blockers:
        unfinished.update(work.run_queue(writer, plan.today, config, room, budget))
        _dequeue_finished(writer, config, plan.ready, room)

    verdict = verify(workspace.root, workspace.catalog, holding_lock=True)
    return Day(
        unfinished=unfinished,
        parked=planning.parked(writer.history, config),
        blockers=blockers,
        some_lack_a_key=any(model.provider in plan.found.keyless for model in plan.queue),
        spent=budget,
        verdict=verdict,
        published=None if verdict.problems else _publish(workspace, verdict, blocked=bool(blockers)),
    )


def _record_listings(workspace: Workspace, writer: Writer, *, bootstrap: bool) -> Discovery:
    found = discover(writer.history, workspace.config, bootstrap=bootstrap)
    listing_bytes = sum(LINE_BYTES + len(jsontext.canonical(codec.encode(record))) for record in found.seen)
    Room(workspace, writer.history).require(listing_bytes)
    if found.seen:
        writer.append(*found.seen)
    return found


def _dequeue_finished(writer: Writer, config: Config, ready: Readiness, room: Room) -> None:
    """A finished model leaves the queue for good, so that a new season or split doesn't pay for it again."""
    history = writer.history
    for solver in planning.candidates(history, config):
        if solver in history.queued_models and not planning.due(history, config, ready.datasets, solver).datasets:
            provider, model = split_solver(solver)
            if room.fits(LINE_BYTES + len(solver)):
                writer.append(ModelsSeen(provider, known=(model,), queued=()))


def _publish(workspace: Workspace, verdict: Verdict, *, blocked: bool) -> Published:
    publication = publish(workspace, verdict.chain)
    page = build(workspace.root, publication)
    # A model's draft is written only once, so it waits until every listed split can be used.
    draft_splits = () if blocked else workspace.listed_splits
    return Published(page, write_drafts(workspace.root, publication, draft_splits))
