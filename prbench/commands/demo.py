"""`demo`: the whole job offline, with the baselines standing in for models."""

from __future__ import annotations

import os
import secrets
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from benchcore.base import console, files
from benchcore.base.errors import BenchError
from benchcore.cli.context import Context
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.catalog import Catalog
from benchcore.workspace.workspace import Workspace
from prbench.autopilot.work import run_baselines
from prbench.commands.leaderboard import leaderboard

MARKER = "DEMO.txt"
# Smaller than the real splits, so that the demo ends within seconds.
LARGEST_SIZES = {"parcel": 24, "strata": 1, "county": 1}
# A county takes seconds to make and to solve, so there is time for the public one only.
LEFT_OUT = ("county_holdout",)


def demo(context: Context, arguments: Namespace) -> int:
    folder = context.workspace.root / os.path.expanduser(arguments.folder)
    _claim(folder)
    workspace = replace(context.workspace, root=folder)
    play_season(workspace, _small_sizes(workspace.catalog))
    console.note("4. Verifying every receipt and building the site")
    return leaderboard(replace(context, workspace=workspace), arguments)


def _claim(folder: Path) -> None:
    """Mark the folder as the demo's, unless it holds someone's files."""
    marker = folder / MARKER
    if files.walk(folder) and not marker.is_file():
        raise BenchError(folder, "holds files that are not the demo's", "Name a new or empty folder.")
    files.replace(marker, "`prbench demo` made this workspace. Delete it whenever you like.\n")


def _small_sizes(catalog: Catalog) -> dict[str, int]:
    sizes = {}
    for benchmark in catalog.benchmarks:
        for split in benchmark.splits:
            if split.name not in LEFT_OUT:
                sizes[split.name] = min(split.size, LARGEST_SIZES[benchmark.name])
    return sizes


def play_season(workspace: Workspace, sizes: dict[str, int]) -> str:
    """Generate, commit and run the baselines, as far as that is not done. Gives the salt."""
    salt = secrets.token_hex(16)
    with files.disposable(), writing(workspace.root) as writer:
        console.note(f"1. Generating {console.plural(len(sizes), 'split')}")
        states = []
        for split, size in sizes.items():
            request = lifecycle.DatasetRequest(split, size)
            states.append(lifecycle.generate(writer, workspace.catalog, request).dataset)
        console.note("2. Committing to the holdouts' keys")
        lifecycle.commit(writer, workspace.catalog, salt)
        console.note("3. Running the baselines, with a receipt for each answer")
        run_baselines(writer, [workspace.open(state) for state in states], workspace.config)
    return salt
