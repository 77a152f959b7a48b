"""`verify`: say what was checked, what was not, and PASS or FAIL."""

from __future__ import annotations

from argparse import Namespace

from benchcore import console
from benchcore.commands.context import Context
from benchcore.console import plural
from benchcore.receipts import verify as receipts
from benchcore.receipts.verify import Verdict

SHOWN_PROBLEMS = 200


def verify(context: Context, arguments: Namespace) -> int:
    return report_verdict(context, receipts.verify(context.root, context.catalog))


def report_verdict(context: Context, verdict: Verdict) -> int:
    history, problems = verdict.chain.history, verdict.problems
    answers = {name: getattr(verdict, name) for name in ("rescored", "sealed", "older_scorer", "unfinished")}
    data = {
        "passed": not problems,
        "problems": [vars(problem) for problem in problems],
        "unchecked": verdict.unchecked,
        "receipts": len(verdict.chain.leaves),
        "answers": answers,
    }
    lines = [f"{problem.place}: {problem.cause}" for problem in problems[:SHOWN_PROBLEMS]]
    if len(problems) > SHOWN_PROBLEMS:
        lines.append(f"... and {len(problems) - SHOWN_PROBLEMS:,} more; --format json lists them")
    lines += [f"not checked: {reason}" for reason in verdict.unchecked]
    lines += [
        f"ledger: {plural(len(verdict.chain.leaves), 'receipt')}, {plural(len(history.datasets), 'data set')}, "
        f"{plural(len(history.runs), 'run')}",
        f"answers: {verdict.rescored:,} re-scored to the recorded scores; {verdict.sealed:,} sealed and not re-scored; "
        f"{verdict.older_scorer:,} from another scorer version; {verdict.unfinished:,} in unfinished runs",
    ]
    context.emit(data, "\n".join(f"[verify] {line}" for line in lines))
    if not context.as_json:
        if problems:
            console.say(f"[verify] FAIL: {plural(len(problems), 'problem')}, the first at {problems[0].place}", "red")
        else:
            console.say("[verify] PASS", "green")
    return 1 if problems else 0
