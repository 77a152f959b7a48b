"""`validate` and `evaluate`: read a submission, and score it."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import Callable

from benchcore.base import console, files, jsontext
from benchcore.cli.context import Context
from strata_bench.lookup import choose_world
from strata_bench.submissions import scorecard, scorecard_html, scorecard_text
from strata_bench.submissions.submission import load_submission
from strata_bench.tasks import TASKS

SHOWN_REMARKS = 30

RENDERERS: dict[str, Callable[[scorecard.Scorecard], str]] = {
    "text": scorecard_text.as_text,
    "markdown": scorecard_text.as_markdown,
    "json": lambda card: jsontext.pretty(scorecard.as_json(card)),
    "html": scorecard_html.as_html,
}


def validate(context: Context, arguments: Namespace) -> int:
    submission = load_submission(Path(arguments.file))
    errors = submission.remarks.errors
    warnings = submission.remarks.warnings
    _warn_of(warnings, arguments.file)

    answered = len(submission.answers.keys() & TASKS.keys())
    verdict = console.plural(len(errors), "error") if errors else "valid"
    lines = [*_shortened(errors), f"{verdict}; {answered} of {len(TASKS)} tasks"]
    text = "\n".join(f"{arguments.file}: {line}" for line in lines)
    context.emit({"valid": not errors, "n_answered": answered, "errors": errors, "warnings": warnings}, text)
    return 1 if errors else 0


def evaluate(context: Context, arguments: Namespace) -> int:
    submission = load_submission(Path(arguments.file))
    world = choose_world(context.workspace.root, arguments.split, arguments.world, submission)
    card = scorecard.evaluate(submission, world, arguments.track)
    _warn_of(submission.remarks.errors + submission.remarks.warnings, arguments.file)

    render = RENDERERS[arguments.format]
    text = render(card).rstrip()
    if arguments.output:
        target = context.workspace.output_path(arguments.output, arguments.file)
        files.replace(target, text + "\n")
        console.note(f"{card.verdict}. Wrote {arguments.output}")
    else:
        console.say(text)
    return 0


def _warn_of(remarks: list[str], file_name: str) -> None:
    for remark in _shortened(remarks):
        console.warn(f"{file_name}: {remark}")


def _shortened(remarks: list[str]) -> list[str]:
    hidden = len(remarks) - SHOWN_REMARKS
    if hidden <= 0:
        return remarks
    return [*remarks[:SHOWN_REMARKS], f"... and {hidden:,} more; --format json lists them"]
