"""`compare`: what the data say about two solvers, and what they don't."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import console
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ranking import Entry
from benchcore.running import report
from benchcore.schema import JsonObject
from benchcore.scoring.comparison import Difference
from benchcore.workspace.workspace import Workspace
from prbench.standings.standing import Gap, Standing, gaps


@dataclass(frozen=True)
class _Comparison:
    """Two solvers on one data set. Each difference is the first minus the second."""

    standing: Standing
    first: Entry
    second: Entry
    overall: Difference
    traps: dict[str, Difference]


def compare(context: Context, arguments: Namespace) -> int:
    history = context.workspace.history()
    named = history.find(arguments.split) if arguments.split else None
    standings = _standings(context.workspace, history, named)
    first = _label(arguments.first, standings)
    second = _label(arguments.second, standings)

    shared = [standing for standing in standings if first in standing.by_label and second in standing.by_label]
    if named:
        shared = [standing for standing in shared if standing.state is named]
    if not shared:
        cause = "they have no ranked run on the same data set"
        raise BenchError(f"{first} and {second}", cause, "Run both on one split.")
    comparisons = [_compare_on(standing, first, second) for standing in shared]
    holdout_gaps = gaps(standings, [first, second])

    data = {
        "a": first,
        "b": second,
        "splits": [_comparison_json(comparison) for comparison in comparisons],
        "public_minus_holdout": [_gap_json(gap) for gap in holdout_gaps],
    }
    blocks = [_comparison_text(comparison) for comparison in comparisons]
    if holdout_gaps:
        blocks.append(_gaps_text(holdout_gaps))
    context.emit(data, "\n\n".join(blocks))
    return 0


def _standings(workspace: Workspace, history: History, named: DatasetState | None) -> list[Standing]:
    """Those of each split's newest data set, and that of an older one if it is named."""
    states = {state.id: state for state in history.current().values()}
    if named:
        states[named.id] = named
    return [Standing(history, state, workspace.open(state)) for state in states.values()]


def _label(name: str, standings: Sequence[Standing]) -> str:
    """The label that `name` stands for: a label, a solver's name where only one label has it, or a run's number."""
    runs = [entry.run for standing in standings for entry in standing.ranked]
    labels = sorted({run.label for run in runs if run.is_called(name)})
    if name in labels:
        return name
    if len(labels) == 1:
        return labels[0]
    if labels:
        raise BenchError(name, "it is ranked with several settings", f"Name one: {'; '.join(labels)}.")
    solvers = dict.fromkeys(run.start.solver for run in runs)
    raise BenchError(name, "it has no ranked run", suggest(name, solvers) if solvers else "Run it first.")


def _compare_on(standing: Standing, first_label: str, second_label: str) -> _Comparison:
    first = standing.by_label[first_label]
    second = standing.by_label[second_label]
    overall = standing.difference(first, second)
    traps = {}
    for trap in standing.traps:
        difference = standing.trap_difference(first, second, trap)
        if difference is not None:
            traps[trap] = difference
    return _Comparison(standing, first, second, overall, traps)


def _comparison_json(comparison: _Comparison) -> JsonObject:
    return {
        "split": comparison.standing.split,
        **_difference_json(comparison.overall),
        "traps": {trap: _difference_json(difference) for trap, difference in comparison.traps.items()},
    }


def _gap_json(gap: Gap) -> JsonObject:
    return {"solver": gap.entry.run.label, "split": gap.public.split, **_difference_json(gap.difference)}


def _difference_json(difference: Difference) -> JsonObject:
    interval = None
    if difference.bounds is not None:
        interval = [report.points(bound) for bound in difference.bounds]
    return {
        "difference": report.points(difference.value),
        "interval": interval,
        "n": difference.n,
        "paired": difference.paired,
        "tied": difference.sign == 0,
    }


def _comparison_text(comparison: _Comparison) -> str:
    standing = comparison.standing

    def score(entry: Entry) -> str:
        return f"{entry.run.label} {report.shown(entry.summary.composite, standing.scale)}"

    def row(name: str, difference: Difference, scale: int) -> tuple[str, ...]:
        return name, report.difference_text(difference, scale), str(difference.n), _who_leads(comparison, difference)

    method = "paired by item" if comparison.overall.paired else "unpaired, from a sealed set's totals"
    heading = f"{standing.split}: {score(comparison.first)} against {score(comparison.second)} ({method})"
    rows = [("", "difference (95% interval)", "n", ""), row("composite", comparison.overall, standing.scale)]
    rows += [row(trap, difference, scale=100) for trap, difference in comparison.traps.items()]
    return f"{heading}\n{console.table(rows)}"


def _who_leads(comparison: _Comparison, difference: Difference) -> str:
    if difference.sign == 0:
        return "tied"
    leader = comparison.first if difference.sign > 0 else comparison.second
    return f"{leader.run.label} is ahead"


def _gaps_text(holdout_gaps: Sequence[Gap]) -> str:
    rows = [
        (
            gap.entry.run.label,
            f"{gap.public.split} - {gap.holdout.split}",
            report.difference_text(gap.difference, gap.public.scale),
            gap.reading,
        )
        for gap in holdout_gaps
    ]
    return f"Public minus holdout\n{console.table(rows)}"
