"""`make workspace`: rebuild the demo workspace that the repository ships."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from benchcore.base import files
from benchcore.receipts.ledger import BOUND_FOLDERS
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG
from prbench.commands.demo import play_season

ROOT = Path(__file__).resolve().parent.parent
LIMIT = 4 * 10**6
# Public splits have their usual size, since `generate` in a clone keeps them.
SIZES = {"public": 60, "public_hard": 60, "holdout": 40, "holdout_hard": 40, "strata_classic": 1, "strata_holdout": 2}


def main() -> None:
    workspace = Workspace(ROOT, CATALOG)
    history = workspace.history()
    paid_for = any(run.start.kind != "baseline" for run in history.runs.values())
    if paid_for or any(dataset.secret for dataset in history.datasets.values()):
        sys.exit("This workspace has a model's run or an unrevealed holdout, so it is not the demo's. Nothing changed.")
    for folder in BOUND_FOLDERS:
        shutil.rmtree(ROOT / folder, ignore_errors=True)
    salt = play_season(workspace, SIZES)
    with writing(ROOT) as writer:
        lifecycle.reveal(writer, CATALOG, salt, [state for state in writer.history.datasets.values() if state.sealed])
    size = sum((ROOT / folder / name).stat().st_size for folder in BOUND_FOLDERS for name in files.walk(ROOT / folder))
    if size > LIMIT:
        sys.exit(f"The workspace has {size:,} bytes, more than {LIMIT:,}.")
    print(f"Rebuilt the workspace: {size:,} bytes.")


if __name__ == "__main__":
    main()
