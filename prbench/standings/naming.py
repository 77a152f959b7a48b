"""The runs that a name on the command line stands for: a solver, a short name, a run's number or a group's range."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from benchcore.base.errors import BenchError, suggest
from benchcore.receipts import ranking, samples
from benchcore.receipts.history import History, RunState
from benchcore.receipts.ranking import Entry
from prbench.standings.standing import Standing

_NUMBERS = re.compile(r"(\d{1,9})(-\d{1,9})?", re.ASCII)


@dataclass(frozen=True)
class Named:
    """`entries` are by data set. One that is not ranked is made up for the occasion, and its tries mean nothing."""

    label: str
    entries: dict[str, Entry]


def numbered_run(name: str, history: History) -> RunState | None:
    match = _NUMBERS.fullmatch(name)
    return history.runs.get(int(match[1])) if match else None


def resolve(name: str, history: History, standings: Sequence[Standing]) -> Named:
    """The number of a ranked lone run stands for its label on every split. Any other stands for just those runs."""
    run = numbered_run(name, history)
    if run is None:
        return _by_label(_label_called(name, standings), standings)
    standing = next(standing for standing in standings if standing.state is run.dataset)
    if name == run.numbers and any(entry.run is run for entry in standing.ranked):
        return _by_label(run.label, standings)
    if name not in (run.numbers, str(run.number)):
        raise BenchError(name, "that is no group of samples", f"Write {run.numbers}; `runs` lists them.")
    runs = run.group if name == run.numbers else [run]
    if cause := _why_not_comparable(runs, standing):
        raise BenchError(f"run {name}", *cause)
    return Named(run.label, {standing.state.id: _entry_of(runs)})


def _label_called(name: str, standings: Sequence[Standing]) -> str:
    runs = [run for standing in standings for run in standing.runs if run.complete and not run.retraction]
    labels = sorted({run.label for run in runs if run.is_called(name)})
    if name in labels:
        return name
    if len(labels) == 1:
        return labels[0]
    if labels:
        choices = dict.fromkeys(run.title for run in runs if run.label in labels)
        raise BenchError(
            name, "it has run with several settings", f"Name one, or give its number: {'; '.join(choices)}."
        )
    known = dict.fromkeys(each for run in runs for each in (run.start.solver, run.start.name) if each)
    raise BenchError(
        name, "this workspace has no complete run of it", suggest(name, known) if known else "Run it first."
    )


def _by_label(label: str, standings: Sequence[Standing]) -> Named:
    """On each data set, the first complete try: the ranked one, if there is one."""
    entries = {}
    for standing in standings:
        tries = [run for run in standing.runs if run.label == label and run.sample == 1]
        counted = [run for run in ranking.firsts(tries) if not run.retraction]
        if counted and not _why_not_comparable(counted[0].group, standing):
            entries[standing.state.id] = _entry_of(counted[0].group)
    return Named(label, entries)


def _why_not_comparable(runs: Sequence[RunState], standing: Standing) -> tuple[str, str] | None:
    if not all(run.complete for run in runs):
        return "it did not answer every item of its set", "Finish it, without --limit."
    lacks_its_pool = len(runs) > 1 and not samples.is_scored(runs[0])
    if lacks_its_pool or runs[0].scores[-1].scorer != standing.benchmark.scorer_version:
        return "it lacks today's scores", "Run `rescore` first."
    return None


def _entry_of(runs: Sequence[RunState]) -> Entry:
    summary = samples.summary_of(runs[0]) if len(runs) > 1 else runs[0].summary
    return Entry(runs[0], summary, replaces=(), tries=1, try_number=1, runs=runs)
