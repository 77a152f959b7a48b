"""`compare`: what the data say about two solvers, and what they don't."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from benchcore.base import console
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import JsonObject
from benchcore.scoring.comparison import Difference
from prbench.standings.standing import Standing, gaps


def compare(context: Context, arguments: Namespace) -> int:
    history = context.workspace.history()
    named = history.find(arguments.split) if arguments.split else None
    states = {state.id: state for state in (*history.current().values(), *filter(None, [named]))}
    standings = [Standing(history, state, context.workspace.open(state)) for state in states.values()]
    labels = [_label(name, standings) for name in (arguments.first, arguments.second)]
    shared = [each for each in standings if named in (None, each.state) and set(labels) <= set(each.by_label)]
    if not shared:
        raise BenchError(" and ".join(labels), "they have no ranked run on the same data set", "Run both on one split.")
    compared = [_on_split(standing, *(standing.by_label[label] for label in labels)) for standing in shared]
    found = gaps(standings, labels)
    lines = [text for _, text in compared]
    if found:
        rows = [
            (
                gap.entry.run.label,
                f"{gap.public.split} - {gap.holdout.split}",
                report.difference_text(gap.difference, gap.public.scale),
                gap.reading,
            )
            for gap in found
        ]
        lines.append(f"Public minus holdout\n{console.table(rows)}")
    contamination = [
        {"solver": gap.entry.run.label, "split": gap.public.split, **_json(gap.difference)} for gap in found
    ]
    data = {
        "a": labels[0],
        "b": labels[1],
        "splits": [each for each, _ in compared],
        "public_minus_holdout": contamination,
    }
    context.emit(data, "\n\n".join(lines))
    return 0


def _label(name: str, standings: Sequence[Standing]) -> str:
    """A label, a solver's name where only one label has it, or a run's number."""
    runs = [entry.run for standing in standings for entry in standing.ranked]
    labels = sorted({run.label for run in runs if run.is_called(name)})
    if name in labels or len(labels) == 1:
        return name if name in labels else labels[0]
    if labels:
        raise BenchError(name, "it is ranked with several settings", f"Name one: {'; '.join(labels)}.")
    known = dict.fromkeys(run.start.solver for run in runs)
    raise BenchError(name, "it has no ranked run", suggest(name, known) if known else "Run it first.")


def _json(difference: Difference) -> JsonObject:
    return {
        "difference": report.points(difference.value),
        "interval": difference.bounds and list(map(report.points, difference.bounds)),
        "n": difference.n,
        "paired": difference.paired,
        "tied": not difference.sign,
    }


def _on_split(standing: Standing, first: Entry, second: Entry) -> tuple[JsonObject, str]:
    def verdict(difference: Difference) -> str:
        return f"{(first if difference.sign > 0 else second).run.label} is ahead" if difference.sign else "tied"

    overall = standing.difference(first, second)
    traps = {name: found for name in standing.traps if (found := standing.trap_difference(first, second, name))}
    scores = " against ".join(
        f"{e.run.label} {report.shown(e.summary.composite, standing.scale)}" for e in (first, second)
    )
    rows = [("composite", report.difference_text(overall, standing.scale), str(overall.n), verdict(overall))]
    rows += [(name, report.difference_text(found, 100), str(found.n), verdict(found)) for name, found in traps.items()]
    method = "paired by item" if overall.paired else "unpaired, from a sealed set's totals"
    text = (
        f"{standing.split}: {scores} ({method})\n{console.table([('', 'difference (95% interval)', 'n', ''), *rows])}"
    )
    return {
        "split": standing.split,
        **_json(overall),
        "traps": {name: _json(each) for name, each in traps.items()},
    }, text
