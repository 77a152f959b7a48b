"""`export`: what an agent may read, where agents written for STRATA-Bench 1.x look for it."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.workspace import lifecycle
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.workspace import Workspace
from strata_bench.benchmark import STRATA, readable_files
from strata_bench.lookup import world_named, worlds_in, worlds_of
from strata_bench.submissions.submission import DEFAULT_TRACK, SCHEMA_VERSION
from strata_bench.tasks import tasks_of
from strata_bench.world.facts import World

TEMPLATE = "submission.json"


def export(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    target = workspace.output_path(arguments.folder)
    holdout = _secret_holdout(workspace, arguments.split)
    worlds = worlds_in(holdout) if holdout else worlds_of(workspace.root, arguments.split)
    if arguments.world:
        worlds = [world_named(arguments.world, worlds)]

    content = _files_of(worlds)
    _refuse_to_overwrite(target, content)
    # The ledger hears of a holdout's export before any of it is written.
    if holdout:
        lifecycle.record_export(holdout, allowed=arguments.sealed)
    for path, text in content.items():
        if not (target / path).exists():
            files.append(target / path, text.encode(), durable=False)

    context.emit({"folder": str(target), "worlds": [world.id for world in worlds]}, _summary(target, len(worlds)))
    return 0


def _secret_holdout(workspace: Workspace, split_name: str) -> Dataset | None:
    state = workspace.history().get(split_name)
    if state and state.secret and state.record.benchmark == STRATA.name:
        return workspace.open(state)
    return None


def _files_of(worlds: Sequence[World]) -> dict[str, str]:
    """By path within the export. Where there are several worlds, each gets a folder."""
    content = {}
    for world in worlds:
        folder = f"{world.id}/" if len(worlds) > 1 else ""
        for path, text in readable_files(world).items():
            content[f"{folder}data/{path}"] = text
        content[folder + TEMPLATE] = _template(world)
    return content


def _template(world: World) -> str:
    submission = {
        "schema_version": SCHEMA_VERSION,
        "benchmark": STRATA.title,
        "model": "your model",
        "track": DEFAULT_TRACK,
        "world": world.id,
        "tasks": {task.id: {} for task in tasks_of(world)},
    }
    return jsontext.pretty(submission)


def _refuse_to_overwrite(target: Path, content: Mapping[str, str]) -> None:
    """A second export of the same worlds is fine, and leaves a filled-in template alone."""
    for path in files.walk(target):
        if _clashes(target, path, content):
            raise BenchError(target / path, "is not part of this export", "Name a new or empty folder.")


def _clashes(target: Path, path: str, content: Mapping[str, str]) -> bool:
    if path not in content:
        # An agent would take a stray file in `data/` or `<world>/data/` for one of the documents.
        return "data" in path.split("/")[:2]
    if path.endswith(TEMPLATE):
        return False
    return (target / path).read_bytes() != content[path].encode()


def _summary(target: Path, world_count: int) -> str:
    where = "each world's folder" if world_count > 1 else "it"
    return (
        f"Wrote {console.plural(world_count, 'world')} to {target}. In {where}: the prompts in data/public/tasks.json, "
        f"the documents in data/sandbox/, and {TEMPLATE} to fill in."
    )
