"""`verify` and `checkpoint`: say what was checked, what was not, and PASS or FAIL."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from benchcore.audit import verify as receipts
from benchcore.audit.verdict import Verdict
from benchcore.base import files, invocation
from benchcore.base.console import plural
from benchcore.base.errors import BenchError
from benchcore.base.loading import load
from benchcore.cli.context import Context
from benchcore.receipts import signatures
from benchcore.receipts.checkpoint import Checkpoint, checkpoint_of, conflict, read_checkpoint
from benchcore.receipts.ledger import LEDGER, read_chain
from prbench.commands.verdict_report import report_verdict

# Each of these is loaded only where it is needed, so that an auditor has less code to trust.
REPRODUCE = "benchcore.audit.reproduce:reproduce"
CHECK_SITE = "prbench.site.check.site:check_site"


def verify(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    if arguments.signers and not arguments.checkpoint:
        raise BenchError("--signers", "there is nothing signed to check", "Add --checkpoint FILE.")
    outside = {name: read_checkpoint(Path(name)) for name in arguments.checkpoint or ()}
    verdict = receipts.verify(workspace.root, workspace.catalog)
    if arguments.reproduce:
        load(REPRODUCE)(workspace, verdict)
    facts = [f"workspace: {workspace.root.resolve()}"]
    if files.walk(workspace.root / "site"):
        facts += load(CHECK_SITE)(workspace, verdict)
    else:
        facts.append("no website was compared, as there is no folder site/ here")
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


def checkpoint(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    if arguments.sign and not arguments.output:
        raise BenchError("--sign", "the signature goes beside a file", "Add -o FILE.")
    chain = read_chain(workspace.root).require_sound()
    if not chain.leaves:
        raise BenchError(
            workspace.root / LEDGER,
            "is missing or empty",
            f"Run `{invocation.command('generate', workspace.root)}` first.",
        )
    current = checkpoint_of(chain)
    if arguments.output:
        inputs = [arguments.sign] if arguments.sign else []
        path = workspace.output_path(arguments.output, *inputs)
        if arguments.sign:
            files.replace(workspace.output_path(f"{path}.sig", *inputs), signatures.sign(current, Path(arguments.sign)))
        files.replace(path, str(current))
    context.emit(current.to_json(), str(current).rstrip())
    return 0
