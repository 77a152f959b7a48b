"""`compare`: what the data say about two solvers, runs or groups of samples."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base import console
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.history import DatasetState, History
from benchcore.receipts.ranking import Entry
from benchcore.reports import totals
from benchcore.schema import JsonObject
from benchcore.scoring import display
from benchcore.scoring.comparison import Difference
from benchcore.workspace.workspace import Workspace
from prbench.standings import naming
from prbench.standings.standing import Gap, Standing, gaps


@dataclass(frozen=True)
class _Comparison:
    """Two solvers on one data set. Each difference is the first minus the second."""

    standing: Standing
    first: Entry
    second: Entry
    overall: Difference
    traps: dict[str, Difference]

    @property
    def different_tracks(self) -> list[str]:
        """Their names, if the two had different means. The data then give a difference, and no verdict."""
        first, second = map(self.standing.track_of, (self.first, self.second))
        return [first.name, second.name] if first and second and first != second else []

    def title(self, entry: Entry) -> str:
        run = entry.run
        numbers = f"run {run.number}" if len(entry.runs) == 1 else f"runs {run.numbers}"
        if self.first.run.title == self.second.run.title:
            return numbers
        return run.title if len(entry.runs) == len(run.group) else f"{run.title} ({numbers} alone)"


def compare(context: Context, arguments: Namespace) -> int:
    history = context.workspace.history()
    chosen = history.find(arguments.split) if arguments.split else None
    names = (arguments.first, arguments.second)
    numbered = [naming.numbered_run(name, history) for name in names]
    standings = _standings(context.workspace, history, [chosen, *(run.dataset for run in numbered if run)])
    first, second = (naming.resolve(name, history, standings) for name in names)

    comparisons = [
        _compare_on(standing, first.entries[standing.state.id], second.entries[standing.state.id])
        for standing in standings
        if standing.state.id in first.entries.keys() & second.entries.keys() and chosen in (None, standing.state)
    ]
    if not comparisons:
        cause = "they have no complete run on the same data set"
        raise BenchError(" and ".join(names), cause, "`runs` shows the split and the state of each run.")
    holdout_gaps = gaps(standings, [first.label, second.label])

    data = {
        "a": first.label,
        "b": second.label,
        "splits": [_comparison_json(comparison) for comparison in comparisons],
        "public_minus_holdout": [_gap_json(gap) for gap in holdout_gaps],
    }
    blocks = [_comparison_text(comparison) for comparison in comparisons]
    if holdout_gaps:
        blocks.append(_gaps_text(holdout_gaps))
    context.emit(data, "\n\n".join(blocks))
    return 0


def _standings(workspace: Workspace, history: History, named: Sequence[DatasetState | None]) -> list[Standing]:
    """Those of each split's newest data set, and those of older ones that are named."""
    states = {state.id: state for state in (*history.current().values(), *named) if state}
    return [Standing(history, state, workspace.open(state)) for state in states.values()]


def _compare_on(standing: Standing, first: Entry, second: Entry) -> _Comparison:
    overall = standing.difference(first, second)
    traps = {}
    for trap in standing.traps:
        difference = standing.trap_difference(first, second, trap)
        if difference is not None:
            traps[trap] = difference
    return _Comparison(standing, first, second, overall, traps)


def _comparison_json(comparison: _Comparison) -> JsonObject:
    def as_json(difference: Difference) -> JsonObject:
        return _difference_json(difference) | ({"tied": None} if comparison.different_tracks else {})

    return {
        "split": comparison.standing.split,
        "a_runs": [run.number for run in comparison.first.runs],
        "b_runs": [run.number for run in comparison.second.runs],
        "same_means": not comparison.different_tracks,
        **as_json(comparison.overall),
        "traps": {trap: as_json(difference) for trap, difference in comparison.traps.items()},
    }


def _gap_json(gap: Gap) -> JsonObject:
    return {"solver": gap.entry.run.label, "split": gap.public.split, **_difference_json(gap.difference)}


def _difference_json(difference: Difference) -> JsonObject:
    interval = None
    if difference.bounds is not None:
        interval = [display.points(bound) for bound in difference.bounds]
    return {
        "difference": display.points(difference.value),
        "interval": interval,
        "n": difference.n,
        "paired": difference.paired,
        "tied": difference.sign == 0,
    }


def _comparison_text(comparison: _Comparison) -> str:
    standing = comparison.standing

    def score(entry: Entry) -> str:
        marks = "".join(f" [{mark}]" for mark in standing.marks(entry) if mark != "submitted")  # Its label says that.
        return f"{comparison.title(entry)} {display.shown(entry.summary.composite, standing.scale)}{marks}"

    def row(name: str, difference: Difference, scale: int) -> tuple[str, ...]:
        return name, totals.difference_text(difference, scale), str(difference.n), _who_leads(comparison, difference)

    method = "paired by item" if comparison.overall.paired else "unpaired, from a sealed set's totals"
    heading = f"{standing.split}: {score(comparison.first)} against {score(comparison.second)} ({method})"
    if tracks := comparison.different_tracks:
        heading += f"\nTheir means differ: {' against '.join(tracks)}. So neither is called ahead, or tied."
    rows = [("", "difference (95% interval)", "n", ""), row("composite", comparison.overall, standing.scale)]
    rows += [row(trap, difference, scale=100) for trap, difference in comparison.traps.items()]
    return f"{heading}\n{console.table(rows)}"


def _who_leads(comparison: _Comparison, difference: Difference) -> str:
    if comparison.different_tracks:
        return ""
    if difference.sign == 0:
        return "tied"
    leader = comparison.first if difference.sign > 0 else comparison.second
    return f"{comparison.title(leader)} is ahead"


def _gaps_text(holdout_gaps: Sequence[Gap]) -> str:
    rows = [
        (
            gap.entry.run.label,
            f"{gap.public.split} - {gap.holdout.split}",
            totals.difference_text(gap.difference, gap.public.scale),
            gap.reading,
        )
        for gap in holdout_gaps
    ]
    return f"Public minus holdout\n{console.table(rows)}"
