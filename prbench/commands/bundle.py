"""`bundle`: one zip for an auditor or a new operator, chosen by allow-list."""

from __future__ import annotations

import io
import stat
import zipfile
from argparse import Namespace
from itertools import islice
from pathlib import Path

from benchcore.audit.verify import verify
from benchcore.base import console, files
from benchcore.cli.context import Context
from benchcore.receipts.checkpoint import checkpoint_of
from benchcore.receipts.ledger import LEDGER, Chain
from benchcore.workspace import lifecycle
from benchcore.workspace.config import CONFIG_FILE, load_config
from benchcore.workspace.packing import META, SECRET
from benchcore.workspace.workspace import Workspace
from prbench import kit
from prbench.commands.verdict_report import report_verdict

FROM_THE_WORKSPACE = (CONFIG_FILE, "submissions/community/*.json")

# Every entry has the same date, system and mode, so that the zip is the same bytes wherever it is made.
ENTRY_DATE = (2026, 1, 1, 0, 0, 0)
UNIX_SYSTEM = 3
# A zip keeps the Unix mode in the upper 16 bits of an entry's attributes.
PLAIN_FILE_ATTRIBUTES = (stat.S_IFREG | 0o644) << 16


def bundle(context: Context, arguments: Namespace) -> int:
    workspace = context.workspace
    target = workspace.output_path(arguments.output)
    # Loading refuses a config that holds an API key by mistake, before it can be shipped.
    load_config(workspace.root)
    verdict = verify(workspace.root, workspace.catalog)
    if verdict.problems:
        return report_verdict(context, verdict)
    history = verdict.chain.history
    for state in history.current().values():
        lifecycle.require_committed(workspace.open(state))

    contents = _contents(workspace, verdict.chain)
    archive = _zip(contents)
    files.replace(target, archive)

    digest = files.sha256(archive)
    checkpoint = checkpoint_of(verdict.chain)
    data = {"file": str(target), "files": len(contents), "sha256": digest, "checkpoint": checkpoint.to_json()}
    lines = [
        f"Wrote {target}: {console.plural(len(contents), 'file')}, SHA-256 {digest}",
        "Send its checkpoint by another way:",
        str(checkpoint).rstrip(),
    ]
    context.emit(data, "\n".join(lines))
    return 0


def _contents(workspace: Workspace, chain: Chain) -> dict[str, bytes]:
    """By name in the bundle: the product, the ledger, and what it binds of every set that is not secret."""
    root = workspace.root
    paths = kit.product_files() | kit.matching(root, FROM_THE_WORKSPACE)
    contents = {LEDGER: _first_lines(root / LEDGER, len(chain.leaves))}
    for state in chain.history.datasets.values():
        if state.secret:
            continue
        names = [f"{state.folder}/{name}" for name in (META, SECRET, *workspace.open(state).meta.files)]
        for run in chain.history.runs_on(state):
            names += [run.grades_file(scored.scorer) for scored in run.scores]
            if run.answers:
                contents[run.replies_file] = _first_lines(root / run.replies_file, len(run.answers))
        paths.update({name: root / name for name in names if (root / name).is_file()})
    return contents | {name: path.read_bytes() for name, path in paths.items()}


def _first_lines(path: Path, count: int) -> bytes:
    """Those that were verified. A run that is under way may have added more since."""
    with path.open("rb") as file:
        return b"".join(islice(file, count))


def _zip(contents: dict[str, bytes]) -> bytes:
    """Nothing is compressed, as the compressed bytes differ between builds of zlib."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = zipfile.ZipInfo(f"prbench/{name}", ENTRY_DATE)
            entry.create_system = UNIX_SYSTEM
            entry.external_attr = PLAIN_FILE_ATTRIBUTES
            archive.writestr(entry, content)
    return buffer.getvalue()
