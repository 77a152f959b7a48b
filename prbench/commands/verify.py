"""`verify` and `checkpoint`: say what was checked, what was not, and PASS or FAIL."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from benchcore.audit import verify as receipts
from benchcore.audit.verdict import Verdict
from benchcore.base import console, files
from benchcore.base.console import plural
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts import signatures
from benchcore.receipts.checkpoint import Checkpoint, checkpoint_of, conflict, read_checkpoint
from benchcore.receipts.ledger import LEDGER, read_chain
from prbench.site.check import check_site

SHOWN_PROBLEMS = 200
NO_CHECKPOINT = "outside checkpoint: none given, so a ledger that was cut or rewritten whole would not show"


def verify(context: Context, arguments: Namespace) -> int:
    if arguments.signers and not arguments.checkpoint:
        raise BenchError("--signers", "there is nothing signed to check", "Add --checkpoint FILE.")
    outside = {name: read_checkpoint(Path(name)) for name in arguments.checkpoint or ()}
    verdict = receipts.verify(context.workspace.root, context.workspace.catalog, reproduce=arguments.reproduce)
    facts = []
    if (context.workspace.root / "site").exists():
        facts = check_site(context.workspace, verdict)
    if arguments.reproduce:
        facts.append(
            f"reproduced: {verdict.regenerated} of {plural(len(verdict.chain.history.datasets), 'data set')} "
            f"from their seeds, and {plural(verdict.rerun, 'baseline run')}"
        )
    facts += [_check_outside(name, each, arguments.signers, verdict) for name, each in outside.items()]
    return report_verdict(context, verdict, facts, strict=arguments.strict, anchored=bool(outside))


def _check_outside(name: str, outside: Checkpoint, signers: str | None, verdict: Verdict) -> str:
    cause = conflict(verdict.chain, outside)
    signed = "no signature was checked"
    if signers and not cause:
        signer = signatures.signer_of(outside, Path(f"{name}.sig"), Path(signers))
        signed = f"signed by {signer}"
        cause = None if signer else f"{name}.sig is absent, or by no key in {signers}"
    if cause:
        verdict.fail(name, cause)
        return f"outside checkpoint: {name} fails"
    return f"outside checkpoint: {name} holds for {plural(outside.size, 'receipt')}; {signed}"


def report_verdict(
    context: Context, verdict: Verdict, facts: Sequence[str] = (), *, strict: bool = False, anchored: bool = False
) -> int:
    problems = verdict.problems
    passed = not problems and not (strict and verdict.unchecked)
    facts = [*facts, *([] if anchored else [NO_CHECKPOINT])]
    data = {
        "passed": passed,
        "problems": [problem.to_json() for problem in problems],
        "unchecked": verdict.unchecked,
        "receipts": len(verdict.chain.leaves),
        "answers": {
            "rescored": verdict.rescored,
            "sealed": verdict.sealed,
            "older_scorer": verdict.older_scorer,
            "unfinished": verdict.unfinished,
        },
        "outside_checkpoint": anchored,
        "notes": facts,
    }
    lines = [f"{problem.place}: {problem.cause}" for problem in problems[:SHOWN_PROBLEMS]]
    if len(problems) > SHOWN_PROBLEMS:
        lines.append(f"... and {len(problems) - SHOWN_PROBLEMS:,} more; --format json lists them")
    lines += [*_extent(verdict), *facts]
    context.emit(data, "\n".join(f"[verify] {' '.join(line.split())}" for line in lines))
    if not context.as_json:
        console.say(f"[verify] {'PASS' if passed else _failure(verdict)}", "green" if passed else "red")
    return 0 if passed else 1


def _extent(verdict: Verdict) -> list[str]:
    """What was checked, and what was not."""
    history = verdict.chain.history
    return [
        *(f"not checked: {reason}" for reason in verdict.unchecked),
        f"ledger: {plural(len(verdict.chain.leaves), 'receipt')}, {plural(len(history.datasets), 'data set')}, "
        f"{plural(len(history.runs), 'run')}",
        f"answers: {verdict.rescored:,} re-scored to the recorded scores; {verdict.sealed:,} sealed and not re-scored; "
        f"{verdict.older_scorer:,} from another scorer version; {verdict.unfinished:,} in unfinished runs",
    ]


def passing_lines(verdict: Verdict) -> list[str]:
    """For commands that verify before they publish."""
    return [f"[verify] {line}" for line in (*_extent(verdict), "PASS")]


def _failure(verdict: Verdict) -> str:
    if not verdict.problems:
        return "FAIL: --strict allows nothing that is not checked"
    return (
        f"FAIL: {plural(len(verdict.problems), 'problem')}, the first at {' '.join(verdict.problems[0].place.split())}"
    )


def checkpoint(context: Context, arguments: Namespace) -> int:
    if arguments.sign and not arguments.output:
        raise BenchError("--sign", "the signature goes beside a file", "Add -o FILE.")
    chain = read_chain(context.workspace.root).require_sound()
    if not chain.leaves:
        raise BenchError(
            context.workspace.root / LEDGER, "is missing or empty", f"Run `{context.program} generate` first."
        )
    current = checkpoint_of(chain)
    if arguments.output:
        path = context.workspace.output_path(arguments.output)
        if arguments.sign:
            files.replace(Path(f"{path}.sig"), signatures.sign(current, Path(arguments.sign)))
        files.replace(path, str(current))
    context.emit(current.to_json(), str(current).rstrip())
    return 0
