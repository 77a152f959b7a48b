"""`generate`: make the data sets that are missing, and say which were kept."""

from __future__ import annotations

from argparse import Namespace

from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.commitments import is_weak
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.lifecycle import DatasetRequest, Installed


def generate(context: Context, arguments: Namespace) -> int:
    if arguments.replace and not arguments.split:
        raise BenchError("--replace", "it needs to know which data sets to retire", "Name each with --split.")
    orders = [_order(context, name, arguments) for name in dict.fromkeys(arguments.split or _default_splits(context))]
    if arguments.holdout_seed and is_weak(arguments.holdout_seed):
        console.warn("whoever guesses this holdout seed has the key. Leave --holdout-seed out for a real holdout.")
    context.workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(context.workspace.root) as writer:
        deliveries = [lifecycle.generate(writer, context.workspace.catalog, order) for order in orders]
    lines = [_line(order, delivery) for order, delivery in zip(orders, deliveries)]
    if any(delivery.dataset.state == "uncommitted" for delivery in deliveries):
        lines.append("Next, seal the holdouts: python3 -m prbench commit")
    context.emit({"datasets": [installed_json(delivery) for delivery in deliveries]}, "\n".join(lines))
    return 0


def _default_splits(context: Context) -> list[str]:
    """The first benchmark's usual splits, and those that the config lists."""
    catalog = context.workspace.catalog
    return [*catalog.default_splits, *(name for name in context.workspace.listed_splits if name in catalog.splits)]


def _order(context: Context, name: str, arguments: Namespace) -> DatasetRequest:
    if context.workspace.catalog.recipe(name)[1].holdout:
        return DatasetRequest(name, arguments.holdout_n, arguments.holdout_seed, arguments.replace)
    return DatasetRequest(name, arguments.public_n, arguments.public_seed, arguments.replace)


def installed_json(delivery: Installed) -> dict[str, object]:
    dataset = delivery.dataset
    record = dataset.record
    return {
        "split": record.split,
        "id": dataset.id,
        "items": record.items,
        "state": dataset.state,
        "kept": delivery.kept,
    }


def _line(order: DatasetRequest, delivery: Installed) -> str:
    dataset, record = delivery.dataset, delivery.dataset.record
    line = f"{'kept ' if delivery.kept else 'wrote'} {dataset.folder}: {console.plural(record.items, 'item')}"
    line += f", {dataset.state}, id {dataset.id}"
    if delivery.kept and (order.size not in (None, record.size) or order.seed not in (None, record.seed)):
        line += f"\n      A receipt refers to it. For another size or seed, add: --replace --split {record.split}"
    return line
