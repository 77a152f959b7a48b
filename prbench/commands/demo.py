"""`demo`: the whole job offline, with the baselines standing in for models."""

from __future__ import annotations

import os
import secrets
from argparse import Namespace
from dataclasses import replace

from benchcore import console, files, lifecycle
from benchcore.commands.context import Context
from benchcore.errors import BenchError
from benchcore.receipts.writer import writing
from prbench.autopilot.work import run_baselines
from prbench.commands.leaderboard import leaderboard

MARKER = "DEMO.txt"
# Smaller than the real splits, so that the demo ends within seconds.
LARGEST_SIZES = {"parcel": 24, "strata": 1}


def demo(context: Context, arguments: Namespace) -> int:
    context = replace(context, root=context.root / os.path.expanduser(arguments.folder))
    if files.walk(context.root) and not (context.root / MARKER).is_file():
        raise BenchError(context.root, "holds files that are not the demo's", "Name a new or empty folder.")
    files.replace(context.root / MARKER, "`prbench demo` made this workspace. Delete it whenever you like.\n")
    benchmarks = context.catalog.benchmarks
    play_season(context, {split.name: min(split.size, LARGEST_SIZES[b.name]) for b in benchmarks for split in b.splits})
    console.note("4. Verifying every receipt and building the site")
    return leaderboard(context, arguments)


def play_season(context: Context, sizes: dict[str, int]) -> str:
    """Generate, commit and run the baselines, as far as that is not done. Gives the salt."""
    salt = secrets.token_hex(16)
    with files.disposable(), writing(context.root) as writer:
        console.note(f"1. Generating {console.plural(len(sizes), 'split')}")
        made = [lifecycle.generate(writer, context.catalog, lifecycle.Order(*each)).dataset for each in sizes.items()]
        console.note("2. Committing to the holdouts' keys")
        lifecycle.commit(writer, context.catalog, salt)
        console.note("3. Running the baselines, with a receipt for each answer")
        run_baselines(writer, [context.open(state) for state in made], context.config)
    return salt
