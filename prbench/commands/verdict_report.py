"""A verdict in words and as JSON, for `verify` and for the commands that verify before they publish."""

from __future__ import annotations

from collections.abc import Sequence

from benchcore.audit.verdict import Verdict
from benchcore.base import console
from benchcore.base.console import plural
from benchcore.cli.context import Context
from benchcore.schema import JsonObject

SHOWN_LINES = 200
NO_CHECKPOINT = "outside checkpoint: none given, so a ledger that was cut or rewritten whole would not show"


def report_verdict(
    context: Context, verdict: Verdict, facts: Sequence[str] = (), *, strict: bool = False, anchored: bool = False
) -> int:
    """Print it, and give the exit status. A verdict is `anchored` where it was held to an outside checkpoint."""
    passed = not verdict.problems and not (strict and verdict.unchecked)
    notes = list(facts) if anchored else [*facts, NO_CHECKPOINT]
    data = {"passed": passed, **_findings_json(verdict), "outside_checkpoint": anchored, "notes": notes}
    problems = [f"{problem.place}: {problem.cause}" for problem in verdict.problems]
    context.emit(data, "\n".join(map(_line, [*_first(problems), *_extent(verdict), *notes])))
    if not context.as_json:
        for warning in _warnings(verdict):
            console.say(_line(warning), "yellow")
        console.say(_line("PASS" if passed else _failure(verdict)), "green" if passed else "red")
    return 0 if passed else 1


def passing_lines(verdict: Verdict) -> list[str]:
    return [_line(text) for text in (*_extent(verdict), *_warnings(verdict), "PASS")]


def _findings_json(verdict: Verdict) -> JsonObject:
    return {
        "problems": [problem.to_json() for problem in verdict.problems],
        "unchecked": verdict.unchecked,
        "warnings": verdict.warnings,
        "corrections": [correction.to_json() for correction in verdict.corrections],
        "receipts": len(verdict.chain.leaves),
        "answers": {
            "rescored": verdict.rescored,
            "sealed": verdict.sealed,
            "older_scorer": verdict.older_scorer,
            "unfinished": verdict.unfinished,
        },
    }


def _line(text: str) -> str:
    """One line, whatever a name in it holds, so that nobody's text can pass for a verdict."""
    return f"[verify] {' '.join(text.split())}"


def _first(lines: Sequence[str]) -> list[str]:
    if len(lines) <= SHOWN_LINES:
        return list(lines)
    return [*lines[:SHOWN_LINES], f"... and {len(lines) - SHOWN_LINES:,} more; --format json lists them"]


def _extent(verdict: Verdict) -> list[str]:
    """The routine lines: what was checked, and which sealed sets were not."""
    history = verdict.chain.history
    # Those that a cut list drops should be the smallest.
    corrections = sorted(verdict.corrections, key=lambda correction: -correction.size)
    return [
        *_first([f"correction: {correction}" for correction in corrections]),
        *(f"not checked: {reason}" for reason in verdict.withheld),
        f"ledger: {plural(len(verdict.chain.leaves), 'receipt')}, {plural(len(history.datasets), 'data set')}, "
        f"{plural(len(history.runs), 'run')}",
        f"answers: {verdict.rescored:,} re-scored to the recorded scores; {verdict.sealed:,} sealed and not re-scored; "
        f"{verdict.older_scorer:,} from another scorer version; {verdict.unfinished:,} in unfinished runs",
    ]


def _warnings(verdict: Verdict) -> list[str]:
    """These stand last, right above the verdict."""
    warnings = _first(verdict.warnings)
    if verdict.corrections:
        count = plural(len(verdict.corrections), "correction")
        warnings.append(f"{count} above: today's scorer gives other figures than an older one recorded")
    return [f"WARNING: {warning}" for warning in warnings]


def _failure(verdict: Verdict) -> str:
    if not verdict.problems:
        return "FAIL: --strict allows nothing that is not checked"
    return f"FAIL: {plural(len(verdict.problems), 'problem')}, the first at {verdict.problems[0].place}"
