"""`generate`: make the data sets that are missing, and say which were kept."""

from __future__ import annotations

from argparse import Namespace

from benchcore import console, lifecycle
from benchcore.commands.context import Context
from benchcore.errors import BenchError
from benchcore.lifecycle import Delivery, Order
from benchcore.receipts.commitments import is_weak
from benchcore.receipts.writer import writing


def generate(context: Context, arguments: Namespace) -> int:
    if arguments.replace and not arguments.split:
        raise BenchError("--replace", "it needs to know which data sets to retire", "Name each with --split.")
    orders = [_order(context, name, arguments) for name in dict.fromkeys(arguments.split or _default_splits(context))]
    if arguments.holdout_seed and is_weak(arguments.holdout_seed):
        console.warn("whoever guesses this holdout seed has the key. Leave --holdout-seed out for a real holdout.")
    context.root.mkdir(parents=True, exist_ok=True)
    with writing(context.root) as writer:
        deliveries = [lifecycle.generate(writer, context.catalog, order) for order in orders]
    lines = [_line(order, delivery) for order, delivery in zip(orders, deliveries)]
    if any(delivery.dataset.state == "uncommitted" for delivery in deliveries):
        lines.append("Next, seal the holdouts: python3 -m prbench commit")
    context.emit({"datasets": [delivery_json(delivery) for delivery in deliveries]}, "\n".join(lines))
    return 0


def _default_splits(context: Context) -> list[str]:
    """The first benchmark's usual splits, and those that the config lists."""
    usual = [split.name for split in context.catalog.benchmarks[0].splits if not split.opt_in]
    return usual + [name for name in context.config.splits if name in context.catalog.splits]


def _order(context: Context, name: str, arguments: Namespace) -> Order:
    if context.catalog.recipe(name)[1].holdout:
        return Order(name, arguments.holdout_n, arguments.holdout_seed, arguments.replace)
    return Order(name, arguments.public_n, arguments.public_seed, arguments.replace)


def delivery_json(delivery: Delivery) -> dict[str, object]:
    dataset = delivery.dataset
    record = dataset.record
    return {
        "split": record.split,
        "id": dataset.id,
        "items": record.items,
        "state": dataset.state,
        "kept": delivery.kept,
    }


def _line(order: Order, delivery: Delivery) -> str:
    dataset, record = delivery.dataset, delivery.dataset.record
    line = f"{'kept ' if delivery.kept else 'wrote'} {dataset.folder}: {console.plural(record.items, 'item')}"
    line += f", {dataset.state}, id {dataset.id}"
    if delivery.kept and (order.size not in (None, record.size) or order.seed not in (None, record.seed)):
        line += f"\n      A receipt refers to it. For another size or seed, add: --replace --split {record.split}"
    return line
