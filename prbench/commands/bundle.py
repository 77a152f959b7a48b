"""`bundle`: one zip for an auditor or a new operator, chosen by allow-list."""

from __future__ import annotations

import io
import zipfile
from argparse import Namespace
from collections.abc import Iterator

from benchcore.audit.verify import verify
from benchcore.base import console, files
from benchcore.cli.context import Context
from benchcore.receipts.checkpoint import checkpoint_of
from benchcore.receipts.history import History
from benchcore.receipts.ledger import LEDGER
from benchcore.workspace import lifecycle
from benchcore.workspace.config import CONFIG_FILE
from benchcore.workspace.datasets import META, SECRET
from prbench import kit
from prbench.commands.verify import report_verdict

FROM_THE_WORKSPACE = (CONFIG_FILE, "submissions/community/*.json")


def bundle(context: Context, arguments: Namespace) -> int:
    target = context.workspace.output_path(arguments.output)
    _ = context.workspace.config  # A config that holds a key by mistake is refused here, before it is shipped.
    verdict = verify(context.workspace.root, context.workspace.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    history = verdict.chain.history
    for state in history.current().values():
        lifecycle.require_committed(context.workspace.open(state))
    chosen = {**kit.product_files(), **kit.matching(context.workspace.root, FROM_THE_WORKSPACE)}
    chosen.update(
        {
            name: context.workspace.root / name
            for name in _open_to_all(context, history)
            if (context.workspace.root / name).is_file()
        }
    )
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, path in sorted(chosen.items()):
            # Stored, with a fixed date, system and mode: compression differs between zlib builds.
            entry = zipfile.ZipInfo(f"prbench/{name}", (2026, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            writer.writestr(entry, path.read_bytes())
    files.replace(target, archive.getvalue())
    digest, current = files.sha256(archive.getvalue()), checkpoint_of(verdict.chain)
    text = f"Wrote {target}: {console.plural(len(chosen), 'file')}, SHA-256 {digest}\n"
    text += f"Send its checkpoint by another way:\n{current}"
    context.emit(
        {"file": str(target), "files": len(chosen), "sha256": digest, "checkpoint": vars(current)}, text.rstrip()
    )
    return 0


def _open_to_all(context: Context, history: History) -> Iterator[str]:
    """The ledger, and what it binds of every set that is not secret."""
    yield LEDGER
    for state in history.datasets.values():
        if not state.secret:
            yield from (f"{state.folder}/{name}" for name in (META, SECRET, *context.workspace.open(state).meta.files))
            for run in history.runs_on(state):
                yield run.replies_file
                yield from (run.grades_file(scored.scorer) for scored in run.scores)
