"""`demo`: the whole job offline, with the baselines standing in for models."""

from __future__ import annotations

import os
import secrets
from argparse import Namespace
from dataclasses import replace

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.workspace import Workspace
from prbench.autopilot.work import run_baselines
from prbench.commands.leaderboard import leaderboard

MARKER = "DEMO.txt"
# Smaller than the real splits, so that the demo ends within seconds.
LARGEST_SIZES = {"parcel": 24, "strata": 1}


def demo(context: Context, arguments: Namespace) -> int:
    workspace = replace(context.workspace, root=context.workspace.root / os.path.expanduser(arguments.folder))
    context = replace(context, workspace=workspace)
    if files.walk(context.workspace.root) and not (context.workspace.root / MARKER).is_file():
        raise BenchError(context.workspace.root, "holds files that are not the demo's", "Name a new or empty folder.")
    files.replace(context.workspace.root / MARKER, "`prbench demo` made this workspace. Delete it whenever you like.\n")
    benchmarks = context.workspace.catalog.benchmarks
    play_season(
        workspace, {split.name: min(split.size, LARGEST_SIZES[b.name]) for b in benchmarks for split in b.splits}
    )
    console.note("4. Verifying every receipt and building the site")
    return leaderboard(context, arguments)


def play_season(workspace: Workspace, sizes: dict[str, int]) -> str:
    """Generate, commit and run the baselines, as far as that is not done. Gives the salt."""
    salt = secrets.token_hex(16)
    with files.disposable(), writing(workspace.root) as writer:
        console.note(f"1. Generating {console.plural(len(sizes), 'split')}")
        made = [
            lifecycle.generate(writer, workspace.catalog, lifecycle.DatasetRequest(*each)).dataset
            for each in sizes.items()
        ]
        console.note("2. Committing to the holdouts' keys")
        lifecycle.commit(writer, workspace.catalog, salt)
        console.note("3. Running the baselines, with a receipt for each answer")
        run_baselines(writer, [workspace.open(state) for state in made], workspace.config)
    return salt
