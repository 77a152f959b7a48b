"""`generate`: make the data sets that are missing, and say which were kept."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from benchcore.base import console, invocation
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.commitments import is_weak
from benchcore.receipts.writer import writing
from benchcore.schema import JsonObject
from benchcore.scoring.sealing import SMALLEST_DISCREET_SET
from benchcore.workspace import lifecycle
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.lifecycle import DatasetRequest, Installed
from benchcore.workspace.workspace import Workspace


def generate(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    if arguments.replace and not arguments.split:
        raise BenchError("--replace", "it needs to know which data sets to retire", "Name each with --split.")
    names = dict.fromkeys(arguments.split or _usual_splits(workspace))
    requests = [_request(workspace, name, arguments) for name in names]
    if arguments.level is not None:
        _check_level(workspace.catalog, requests, arguments.level)
    if arguments.queries and not any(request.queries for request in requests):
        choices = [name for name, split in workspace.catalog.splits.items() if split.queries]
        raise BenchError(f"--queries {arguments.queries}", "none of the chosen splits has a budget", _or_add(choices))
    if arguments.holdout_seed and is_weak(arguments.holdout_seed):
        console.warn("whoever guesses this holdout seed has the key. Leave --holdout-seed out for a real holdout.")
    workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(workspace.root) as writer:
        made = [lifecycle.generate(writer, workspace.catalog, request) for request in requests]
    for installed in made:
        _warn_if_small(workspace.catalog, installed)
    lines = [_line(workspace, request, installed) for request, installed in zip(requests, made)]
    if any(installed.dataset.state == "uncommitted" for installed in made):
        lines.append(f"Next, seal the holdouts: {invocation.program()} commit")
    context.emit({"datasets": [installed_json(workspace, installed) for installed in made]}, "\n".join(lines))
    return 0


def _usual_splits(workspace: Workspace) -> list[str]:
    """The program's own, and those of the config that it can generate."""
    listed = [name for name in workspace.listed_splits if name in workspace.catalog.splits]
    return [*workspace.catalog.default_splits, *listed]


def _request(workspace: Workspace, name: str, arguments: Namespace) -> DatasetRequest:
    _, split = workspace.catalog.recipe(name)
    level = None if split.level is None else arguments.level
    queries = None if split.queries is None else arguments.queries
    size = arguments.holdout_n if split.holdout else arguments.public_n
    seed = arguments.holdout_seed if split.holdout else arguments.public_seed
    if split.costly and not arguments.split and size and size > split.size:
        console.note(f"{name} is slow to make and dear to run, so it gets a size over {split.size} only with --split.")
        size = None
    return DatasetRequest(name, size, seed, arguments.replace, level, queries)


def _or_add(splits: Sequence[str]) -> str:
    flags = " or ".join(f"--split {name}" for name in splits)
    return f"Leave it out, or add {flags}." if splits else "Leave it out."


def _check_level(catalog: Catalog, requests: Sequence[DatasetRequest], level: int) -> None:
    """Before anything is written, so that a refusal leaves no split half done."""
    place = f"--level {level}"
    with_a_dial = [request.split for request in requests if request.level is not None]
    if not with_a_dial:
        choices = [name for name, split in catalog.splits.items() if split.level is not None]
        raise BenchError(place, "none of the chosen splits has levels", _or_add(choices))
    for name in with_a_dial:
        benchmark, split = catalog.recipe(name)
        highest = benchmark.tiers[split.tier].highest_level
        if level > highest:
            raise BenchError(place, f"the highest level of {name} is {highest}", f"Give one from 0 to {highest}.")


def _warn_if_small(catalog: Catalog, installed: Installed) -> None:
    record = installed.dataset.record
    was_made_smaller = not installed.kept and record.size < catalog.splits[record.split].size
    if record.holdout and was_made_smaller and record.items < SMALLEST_DISCREET_SET:
        console.warn(
            f"{record.split} has fewer than {SMALLEST_DISCREET_SET} items, so two submissions that differ in one "
            "answer show much of that item's score. Take no outside submissions on it, or use a larger --holdout-n."
        )


def installed_json(workspace: Workspace, installed: Installed) -> JsonObject:
    dataset = installed.dataset
    return {
        "split": dataset.record.split,
        "id": dataset.id,
        "items": dataset.record.items,
        "level": dataset.record.level,
        "queries": workspace.open(dataset).queries,
        "state": dataset.state,
        "kept": installed.kept,
    }


def _line(workspace: Workspace, request: DatasetRequest, installed: Installed) -> str:
    dataset = installed.dataset
    record = dataset.record
    verb = "kept " if installed.kept else "wrote"
    content = console.plural(record.items, "item")
    if record.level is not None:
        content += f" up to level {record.level}"
    if queries := workspace.open(dataset).queries:
        content += f", {console.plural(queries, 'query')} each"
    line = f"{verb} {dataset.folder}: {content}, {dataset.state}, id {dataset.id}"
    wanted_another = request.size not in (None, record.size) or request.seed not in (None, record.seed)
    if installed.kept and wanted_another:
        line += f"\n      A receipt refers to it. For another size or seed, add: --replace --split {record.split}"
    elif installed.kept and request.level not in (None, record.level):
        line += f"\n      A receipt refers to it. For level {request.level}, add: --replace --split {record.split}"
    elif installed.kept and request.queries not in (None, queries):
        line += f"\n      A receipt refers to it. For another budget, add: --replace --split {record.split}"
    return line
