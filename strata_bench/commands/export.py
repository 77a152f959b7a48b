"""`export`: what an agent may read, where agents written for STRATA-Bench 1.x look for it."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from benchcore.base import console, files, jsontext
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.workspace import lifecycle
from strata_bench.benchmark import STRATA, readable_files
from strata_bench.lookup import position_of, worlds_of
from strata_bench.submissions.submission import SCHEMA_VERSION
from strata_bench.tasks import TASKS

TEMPLATE = "submission.json"


def export(context: Context, arguments: Namespace) -> int:
    target = context.workspace.output_path(arguments.folder)
    state = context.workspace.history().get(arguments.split)
    holdout = (
        context.workspace.open(state) if state and state.secret and state.record.benchmark == STRATA.name else None
    )
    worlds = (
        [key.world for key in holdout.keys.values()] if holdout else worlds_of(context.workspace.root, arguments.split)
    )
    if arguments.world:
        worlds = [worlds[position_of(arguments.world, [world.id for world in worlds])]]
    content = {}
    for world in worlds:
        inside = f"{world.id}/" if len(worlds) > 1 else ""
        content.update({f"{inside}data/{path}": text for path, text in readable_files(world).items()})
        content[inside + TEMPLATE] = _template(world.id)
    _refuse_to_overwrite(target, content)
    if holdout:
        lifecycle.record_export(holdout, allowed=arguments.sealed)
    for path, text in content.items():
        if not (target / path).exists():
            files.append(target / path, text.encode(), durable=False)
    where = "each world's folder" if len(worlds) > 1 else "it"
    text = (
        f"Wrote {console.plural(len(worlds), 'world')} to {target}. In {where}: the prompts in data/public/tasks.json, "
        f"the documents in data/sandbox/, and {TEMPLATE} to fill in."
    )
    context.emit({"folder": str(target), "worlds": [world.id for world in worlds]}, text)
    return 0


def _template(world_id: str) -> str:
    head = {"schema_version": SCHEMA_VERSION, "benchmark": STRATA.title, "model": "your model", "track": "sandbox"}
    return jsontext.pretty({**head, "world": world_id, "tasks": {task_id: {} for task_id in TASKS}})


def _refuse_to_overwrite(target: Path, content: dict[str, str]) -> None:
    """A second export of the same worlds is fine, and leaves a filled-in template alone."""
    for path in files.walk(target):
        if path in content:
            clashes = not path.endswith(TEMPLATE) and (target / path).read_bytes() != content[path].encode()
        else:
            clashes = "data" in path.split("/")[:2]
        if clashes:
            raise BenchError(target / path, "is not part of this export", "Name a new or empty folder.")
