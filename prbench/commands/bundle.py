"""`bundle`: one zip for an auditor or a new operator, chosen by allow-list."""

from __future__ import annotations

import io
from argparse import Namespace

from benchcore.audit.verify import verify
from benchcore.base import console, files
from benchcore.cli.context import Context
from benchcore.receipts.checkpoint import checkpoint_of
from benchcore.receipts.ledger import Chain
from benchcore.workspace import lifecycle
from benchcore.workspace.config import CONFIG_FILE, load_config
from benchcore.workspace.workspace import Workspace
from prbench import release_files
from prbench.commands.verdict_report import report_verdict
from prbench.site.downloads.archive import Member, records, whole_files, write_zip

FROM_THE_WORKSPACE = (CONFIG_FILE, "submissions/community/*.json")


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
    buffer = io.BytesIO()
    write_zip(contents, buffer)
    archive = buffer.getvalue()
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


def _contents(workspace: Workspace, chain: Chain) -> dict[str, Member]:
    """By name in the bundle: the product, the ledger, and what it binds of every set that is not secret."""
    root = workspace.root
    paths = release_files.product_files() | release_files.matching(root, FROM_THE_WORKSPACE)
    datasets = {state.id: workspace.open(state) for state in chain.history.datasets.values()}
    return whole_files(paths) | records(root, chain.history, len(chain.leaves), datasets)
