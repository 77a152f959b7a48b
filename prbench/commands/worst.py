"""`show` without an item: the worst answers of a run or a solver, and why each lost its points."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import get_args

from benchcore.base import console, invocation
from benchcore.base.errors import BenchError, suggest
from benchcore.cli.context import Context
from benchcore.receipts.history import History, RunState
from benchcore.reports import totals
from benchcore.schema import JsonObject, Outcome
from benchcore.scoring import display, grading
from prbench.commands.graded_answers import GradedAnswer, graded_answers, without_sealed

DEFAULT_LIMIT = 10


def show_worst(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    runs = _choose_runs(workspace.history(), arguments)
    if not arguments.sealed:
        if all(run.dataset.secret for run in runs):
            cause = "this would print parts of a holdout's key"
            raise BenchError(runs[0].dataset.record.split, cause, "Add --sealed to do so.")
        runs = without_sealed(runs)
    known_traps = dict.fromkeys(trap for run in runs for trap in workspace.catalog.of(run.dataset).traps)
    _require_known("trap", arguments.trap, list(known_traps))
    _require_known("outcome", arguments.outcome, get_args(Outcome))

    answers: Iterable[GradedAnswer] = graded_answers(workspace, runs)
    if arguments.trap:
        answers = (answer for answer in answers if arguments.trap in answer.grade.traps_with("missed"))
    if arguments.outcome:
        answers = (answer for answer in answers if answer.grade.outcome == arguments.outcome)
    matching = _worst_of_each_item(answers)
    worst = matching[: arguments.limit or DEFAULT_LIMIT]

    data = {"runs": [run.number for run in runs], "matching": len(matching), "items": list(map(_as_json, worst))}
    blocks = [_heading(runs, len(worst), len(matching), arguments), *map(_as_text, worst)]
    if worst:
        blocks.append(f"To see an item with its reply: {_show_command(context, worst[0])}")
    context.emit(data, "\n\n".join(blocks))
    return 0


def _choose_runs(history: History, arguments: Namespace) -> list[RunState]:
    """The run that is named, or else the solver's runs on each split's newest data set, but for retracted ones."""
    if arguments.run:
        runs = [history.run(arguments.run)]
    elif arguments.solver:
        runs = [run for run in history.runs.values() if not run.retraction]
    else:
        raise BenchError("show", "nothing is named", "Name an item, or add --run N or --solver S for the worst items.")

    if arguments.split:
        dataset = history.find(arguments.split)
        runs = [run for run in runs if run.dataset is dataset]
    elif not arguments.run:
        newest = history.current()
        runs = [run for run in runs if run.dataset is newest[run.dataset.record.split]]
    if arguments.run and not runs:
        raise BenchError(f"run {arguments.run}", f"it was not made on {arguments.split}", "Leave out --split.")
    return _called(arguments.solver, runs) if arguments.solver else runs


def _called(name: str, runs: Sequence[RunState]) -> list[RunState]:
    if found := [run for run in runs if run.is_called(name)]:
        return found
    names = dict.fromkeys(run.start.name or run.start.solver for run in runs)
    raise BenchError(name, "it has no run to show here", suggest(name, names) if names else "Run it first.")


def _require_known(kind: str, name: str | None, known: Sequence[str]) -> None:
    if name is not None and name not in known:
        raise BenchError(f"--{kind} {name}", f"no such {kind}", suggest(name, known))


def _worst_of_each_item(answers: Iterable[GradedAnswer]) -> list[GradedAnswer]:
    """The worst comes first. Otherwise the samples of a few bad items would fill the list."""
    by_item: dict[tuple[str, str], GradedAnswer] = {}
    for answer in sorted(answers, key=lambda answer: answer.grade.score):
        by_item.setdefault((answer.run.dataset.id, answer.grade.id), answer)
    return list(by_item.values())


def _reasons(answer: GradedAnswer) -> list[str]:
    item_id = answer.grade.id
    return grading.explain_reply(answer.dataset.benchmark, answer.dataset.key_for(item_id), item_id, answer.reply)


def _as_json(answer: GradedAnswer) -> JsonObject:
    run = answer.run
    scale = answer.dataset.benchmark.scale
    (graded,) = totals.grades_json([answer.grade])
    return {
        **graded,
        "score": display.points(answer.grade.score, scale),
        "scale": scale,
        "traps_missed": answer.grade.traps_with("missed"),
        "run": run.number,
        "name": run.title,
        "solver": run.label,
        "sample": run.sample,
        "split": run.dataset.record.split,
        "notes": _reasons(answer),
    }


def _heading(runs: Sequence[RunState], listed: int, matching: int, arguments: Namespace) -> str:
    titles = "; ".join(dict.fromkeys(run.title for run in runs))
    splits = ", ".join(dict.fromkeys(run.dataset.record.split for run in runs))
    which = f"run {runs[0].number}" if len(runs) == 1 else f"{len(runs)} runs"
    found = f"the worst {listed} of {console.plural(matching, 'item')}" if matching else "no item"
    if arguments.outcome:
        found += f" with the outcome {arguments.outcome}"
    if arguments.trap:
        found += f" where {arguments.trap} was missed"
    if len(runs) > 1 and matching:
        found += ", each in its worst run"
    return f"{titles} on {splits} ({which}): {found}"


def _as_text(answer: GradedAnswer) -> str:
    grade = answer.grade
    scale = answer.dataset.benchmark.scale
    lines = [f"{grade.id}  {display.shown(grade.score, scale)} of {scale}  {grade.outcome}  run {answer.run.number}"]
    if missed := answer.grade.traps_with("missed"):
        lines.append(f"  missed: {', '.join(missed)}")
    lines += [f"  - {reason}" for reason in _reasons(answer)]
    return "\n".join(lines)


def _show_command(context: Context, answer: GradedAnswer) -> str:
    command = invocation.command(f"show {answer.grade.id} --run {answer.run.number}", context.workspace.root)
    return f"{command} --sealed" if answer.run.dataset.secret else command
