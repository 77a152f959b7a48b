"""`validate` and `evaluate`: read a submission, and score it."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import Callable

from benchcore.base import console, files, jsontext
from benchcore.cli.context import Context
from strata_bench.lookup import choose_world
from strata_bench.submissions import scorecard
from strata_bench.submissions.submission import load_submission
from strata_bench.tasks import TASKS

SHOWN_REMARKS = 30


def _as_html(card: scorecard.Scorecard) -> str:
    from strata_bench.submissions.scorecard_html import as_html

    return as_html(card)


RENDERERS: dict[str, Callable[[scorecard.Scorecard], str]] = {
    "text": scorecard.as_text,
    "markdown": scorecard.as_markdown,
    "json": lambda card: jsontext.pretty(scorecard.as_json(card)),
    "html": _as_html,
}


def _first(remarks: list[str]) -> list[str]:
    more = len(remarks) - SHOWN_REMARKS
    return remarks[:SHOWN_REMARKS] + ([f"... and {more:,} more; --format json lists them"] if more > 0 else [])


def validate(context: Context, arguments: Namespace) -> int:
    submission = load_submission(Path(arguments.file))
    errors, warnings = submission.remarks.errors, submission.remarks.warnings
    answered = sum(task_id in submission.answers for task_id in TASKS)
    for warning in _first(warnings):
        console.warn(f"{arguments.file}: {warning}")
    verdict = console.plural(len(errors), "error") if errors else "valid"
    lines = [f"{arguments.file}: {line}" for line in (*_first(errors), f"{verdict}; {answered} of {len(TASKS)} tasks")]
    context.emit(
        {"valid": not errors, "n_answered": answered, "errors": errors, "warnings": warnings}, "\n".join(lines)
    )
    return 1 if errors else 0


def evaluate(context: Context, arguments: Namespace) -> int:
    submission = load_submission(Path(arguments.file))
    world = choose_world(context.workspace.root, arguments.split, arguments.world, submission)
    card = scorecard.evaluate(submission, world, arguments.track)
    for remark in _first(submission.remarks.errors + submission.remarks.warnings):
        console.warn(f"{arguments.file}: {remark}")
    text = RENDERERS[arguments.format](card).rstrip()
    if arguments.output:
        files.replace(context.workspace.output_path(arguments.output, arguments.file), text + "\n")
        console.note(f"{card.verdict}. Wrote {arguments.output}")
    else:
        console.say(text)
    return 0
