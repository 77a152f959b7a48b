"""`import`: turn a county's own sales file into a split."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchcore.base import console
from benchcore.base.errors import BenchError, excerpt
from benchcore.cli.context import Context
from benchcore.cli.generate import installed_json
from benchcore.receipts.history import SPLIT_NAME
from benchcore.receipts.writer import writing
from benchcore.schema import Split
from benchcore.workspace import datasets, lifecycle
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.real import column_map, packets
from prbench.parcel.real.sales import Intake, read_sales
from prbench.parcel.real.table import read_table

SHOWN_LABELS = 12


def import_sales(context: Context, arguments: Namespace) -> int:
    path, name = Path(arguments.extract), arguments.name or ""
    if not arguments.map:
        return _propose(path)
    # Git ignores the key of any split with "holdout" in its name.
    if not SPLIT_NAME.fullmatch(name) or name in context.workspace.catalog.splits or "holdout" in name:
        cause = "it needs a lowercase word that is no built-in split and does not say holdout"
        raise BenchError("--name", cause, "Try --name my_county.")
    mapping = column_map.load_map(Path(arguments.map))
    intake = read_sales(read_table(path, [header for _, header in mapping.columns.named]), mapping)
    made = packets.Builder(name, mapping, arguments.seed, arguments.plant).build(intake.sales, arguments.n)
    dropped = [
        f"dropped {console.plural(len(lines), 'row')}, as {why}: line {_ranges(lines)}"
        for why, lines in intake.dropped.items()
    ]
    for role, numbers in intake.unread.items():
        console.warn(f"{path}: {role} can't be read, and is left out, in line {_ranges(numbers)}")
    if not made.items:
        console.note("\n".join(dropped))
        raise BenchError(path, *_why_nothing(intake))
    packed = datasets.pack(
        PARCEL, Split(name, "real", len(made.items), arguments.seed), made, None, {"credit": mapping.credit}
    )
    context.workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(context.workspace.root) as writer:
        existing = writer.history.current().get(name)
        if existing and existing.id != packed.record.id and not arguments.replace:
            raise BenchError(
                f"--name {name}", "a receipt refers to another set of this name", "Rename, or add --replace."
            )
        delivery = lifecycle.install(writer, packed)
    unscored = sum(len(key.get("unscored", ())) for key in made.keys)
    lines = [
        *dropped,
        f"read {console.plural(len(intake.sales), 'sale')}, {sum(sale.valid for sale in intake.sales):,} of them valid",
        f"{'kept' if delivery.kept else 'wrote'} {delivery.dataset.folder}: {console.plural(len(made.items), 'item')}, "
        f"id {delivery.dataset.id}; {unscored:,} labels that the records don't bear out are not scored",
    ]
    rows = [{"line": line, "reason": why} for why, lines in intake.dropped.items() for line in lines]
    context.emit({**installed_json(delivery), "sales": len(intake.sales), "dropped": rows}, "\n".join(lines))
    return 0


def _propose(path: Path) -> int:
    table = read_table(path)
    columns, labels = column_map.guess_columns(table.headers), Counter[str]()
    if columns.label:
        position = table.position(columns.label)
        labels.update(row[position] for _, row in table.rows() if len(row) > position)
    console.say(column_map.propose(columns, list(labels)).rstrip())
    counts = ", ".join(f"{excerpt(label, 30)} {count:,}" for label, count in labels.most_common(SHOWN_LABELS))
    console.note(f"Labels in {columns.label}: {counts}" if labels else f"Columns: {', '.join(table.headers[:100])}")
    console.note("This is a guess. Save it, check it, fill in the blanks, and add --map FILE --name NAME.")
    return 0


def _ranges(lines: list[int]) -> str:
    runs = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _why_nothing(intake: Intake) -> tuple[str, str]:
    if not intake.sales:
        return "no row is a usable sale", "Check the map's columns."
    if not any(sale.valid for sale in intake.sales):
        return "no sale has one of the map's valid_labels", "Run `import` without --map to see the labels."
    cause = f"no valid sale has {packets.FEWEST_COMPS} similar ones nearby in the year before it"
    return cause, "Import a longer period, or leave area or kind out of the map."
