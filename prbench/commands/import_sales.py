"""`import`: turn a county's own sales file into a split."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchcore.base import console
from benchcore.base.errors import BenchError, excerpt
from benchcore.benchmark import Generated
from benchcore.cli.context import Context
from benchcore.commands.generate import installed_json
from benchcore.receipts.history import SPLIT_NAME
from benchcore.receipts.writer import writing
from benchcore.schema import JsonObject, Split
from benchcore.workspace import lifecycle, packing
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.real import SOURCE_ROWS, guess, packets
from prbench.parcel.real.column_map import ColumnMap, load_map
from prbench.parcel.real.labels import ValidLabels
from prbench.parcel.real.sales import Intake, read_sales
from prbench.parcel.real.table import Table, read_table

BUILDING_ROLES = ("sqft", "assessed", "built", "acres", "lot_sqft", "area", "latitude", "longitude", "kind")
SHOWN_LABELS = 12
SHOWN_LABEL_LENGTH = 30
SHOWN_HEADERS = 100
SHOWN_LINE_RANGES = 5


def import_sales(context: Context, arguments: Namespace) -> int:
    path = Path(arguments.extract)
    second = Path(arguments.buildings) if arguments.buildings else None
    if not arguments.map:
        _propose_map(read_table(path), read_table(second) if second else None)
        return 0

    name = arguments.name or ""
    _check_name(context, name)
    mapping = load_map(Path(arguments.map))
    table = read_table(path, wanted=mapping.columns.headers)
    buildings = read_table(second, wanted=[*mapping.columns.headers, *mapping.building_parcel]) if second else None
    intake = read_sales(table, mapping, buildings)
    made, lines = packets.Builder(name, mapping, arguments.seed, arguments.plant).build(intake.sales, arguments.n)
    for warning in _warnings(mapping, intake):
        console.warn(f"{path}: {warning}")
    if not made.items:
        console.note("\n".join(_dropped_text(intake)))
        raise _why_no_packets(path, intake)

    split = Split(name, "real", len(made.items), arguments.seed)
    packed = packing.pack(PARCEL, split, made, None, {"credit": mapping.credit, SOURCE_ROWS: " ".join(map(str, lines))})
    installed = _install(context, packed, may_replace=arguments.replace)
    result = {
        **installed_json(context.workspace, installed),
        "sales": len(intake.sales),
        "labelled": bool(mapping.columns.label),
        "dropped": _dropped_json(intake),
        "dropped_counts": {reason: len(lines) for reason, lines in intake.dropped.items()},
    }
    context.emit(result, _report(mapping, intake, made, installed))
    return 0


def _warnings(mapping: ColumnMap, intake: Intake) -> Iterator[str]:
    columns = mapping.columns
    for role, lines in intake.unread.items():
        yield f"{role} can't be read, and is left out, in {console.plural(len(lines), 'row')}: line {_ranges(lines)}"
    if not columns.label:
        yield "the map has no label column, so the split is for valuation alone: any real comp may be kept or excluded"
    elif doubts := ValidLabels(mapping.valid_labels).doubts(intake.labels):
        yield f"some labels differ from valid_labels only in signs, and count so: {'; '.join(doubts[:SHOWN_LABELS])}"
    if not columns.has_a_place:
        yield "the map names no area and no position, so the comps were chosen without regard to place"
    if not columns.parcel and not columns.latitude:
        yield "the map names no parcel and no position, so a subject's own earlier sale may be among its comps"


def _check_name(context: Context, name: str) -> None:
    # Git ignores the key of any split with "holdout" in its name.
    if not SPLIT_NAME.fullmatch(name) or name in context.workspace.catalog.splits or "holdout" in name:
        cause = "it needs a lowercase word that is no built-in split and does not say holdout"
        raise BenchError("--name", cause, "Try --name my_county.")


def _install(context: Context, packed: packing.Packed, *, may_replace: bool) -> lifecycle.Installed:
    name = packed.record.split
    context.workspace.root.mkdir(parents=True, exist_ok=True)
    with writing(context.workspace.root) as writer:
        existing = writer.history.current().get(name)
        if existing and existing.id != packed.record.id and not may_replace:
            cause = "a receipt refers to another set of this name"
            raise BenchError(f"--name {name}", cause, "Rename, or add --replace.")
        return lifecycle.install(writer, packed)


def _why_no_packets(path: Path, intake: Intake) -> BenchError:
    if not intake.sales:
        return BenchError(path, "no row is a usable sale", "Check the map's columns.")
    if not any(sale.valid for sale in intake.sales):
        cause = "no sale has one of the map's valid_labels"
        return BenchError(path, cause, "Run `import` without --map to see the labels.")
    cause = f"no valid sale has {packets.FEWEST_COMPS} similar ones nearby in the year before it"
    return BenchError(path, cause, "Import a longer period, or leave area or kind out of the map.")


def _report(mapping: ColumnMap, intake: Intake, made: Generated, installed: lifecycle.Installed) -> str:
    if mapping.columns.label:
        valid = [sale for sale in intake.sales if sale.valid]
        unscored = sum(len(key.get("unscored", ())) for key in made.keys)
        verdicts = f"{len(valid):,} of them valid"
        scope = f"{unscored:,} labels that the records don't bear out are not scored"
    else:
        verdicts = "without labels"
        scope = "for valuation alone"
    verb = "kept" if installed.kept else "wrote"
    items = console.plural(len(made.items), "item")
    lines = [
        *_dropped_text(intake),
        f"read {console.plural(len(intake.sales), 'sale')}, {verdicts}",
        f"{verb} {installed.dataset.folder}: {items}, id {installed.dataset.id}; {scope}",
    ]
    return "\n".join(lines)


def _dropped_text(intake: Intake) -> list[str]:
    return [
        f"dropped {console.plural(len(lines), 'row')}, as {reason}: line {_ranges(lines)}"
        for reason, lines in intake.dropped.items()
    ]


def _dropped_json(intake: Intake) -> list[JsonObject]:
    return [{"line": line, "reason": reason} for reason, lines in intake.dropped.items() for line in lines]


def _ranges(lines: Sequence[int]) -> str:
    """2, 3, 4 and 9 as `2-4, 9`. Only the first few ranges are shown."""
    runs: list[list[int]] = []
    previous = None
    for line in lines:
        if line - 1 != previous:
            runs.append([])
        runs[-1].append(line)
        previous = line
    shown = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:SHOWN_LINE_RANGES])
    left_out = sum(len(run) for run in runs[SHOWN_LINE_RANGES:])
    return f"{shown} and {left_out:,} more" if left_out else shown


def _propose_map(table: Table, buildings: Table | None) -> None:
    columns = guess.guess_columns(table.headers)
    building_parcel: tuple[str, ...] = ()
    if buildings:
        theirs = guess.guess_columns(buildings.headers)
        building_parcel = () if theirs.parcel == columns.parcel else theirs.parcel
        columns = replace(columns, **{role: getattr(columns, role) or getattr(theirs, role) for role in BUILDING_ROLES})
    label_header = columns.label[0] if columns.label else ""
    labels = _count_labels(table, label_header)
    console.say(guess.proposed_map(columns, list(labels), building_parcel).rstrip())
    if labels:
        commonest = labels.most_common(SHOWN_LABELS)
        counts = [f"{excerpt(label, SHOWN_LABEL_LENGTH)} {count:,}" for label, count in commonest]
        console.note(f"Labels in {label_header}: {', '.join(counts)}")
    else:
        console.note(f"Columns: {', '.join(table.headers[:SHOWN_HEADERS])}")
        console.note("No labels were found. Without a label column, the split tests valuation alone.")
    console.note("This is a guess. Save it, check it, fill in the blanks, and add --map FILE --name NAME.")


def _count_labels(table: Table, header: str) -> Counter[str]:
    if not header:
        return Counter()
    position = table.position(header)
    return Counter(cells[position] for _, cells in table.rows() if position < len(cells))
