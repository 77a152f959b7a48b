"""`make workspace`: rebuild the demo workspace that the repository ships."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from benchcore.base import files
from benchcore.receipts.history import History
from benchcore.receipts.ledger import BOUND_FOLDERS
from benchcore.receipts.writer import writing
from benchcore.workspace import lifecycle
from benchcore.workspace.workspace import Workspace
from prbench.benchmarks import CATALOG
from prbench.commands.demo import play_season

ROOT = Path(__file__).resolve().parent.parent
MOST_BYTES = 4_000_000
# Public splits have their usual size, since `generate` in a clone keeps them.
SIZES = {"public": 60, "public_hard": 60, "holdout": 40, "holdout_hard": 40, "strata_classic": 1, "strata_holdout": 2}


def main() -> None:
    workspace = Workspace(ROOT, CATALOG)
    if _holds_real_work(workspace.history()):
        sys.exit("This workspace has a model's run or an unrevealed holdout, so it is not the demo's. Nothing changed.")
    for folder in BOUND_FOLDERS:
        shutil.rmtree(ROOT / folder, ignore_errors=True)

    salt = play_season(workspace, SIZES)
    with writing(ROOT) as writer:
        sealed = [dataset for dataset in writer.history.datasets.values() if dataset.sealed]
        lifecycle.reveal(writer, CATALOG, salt, sealed)

    size = sum(_bytes_in(ROOT / folder) for folder in BOUND_FOLDERS)
    if size > MOST_BYTES:
        sys.exit(f"The workspace has {size:,} bytes, more than {MOST_BYTES:,}.")
    print(f"Rebuilt the workspace: {size:,} bytes.")


def _holds_real_work(history: History) -> bool:
    has_paid_run = any(run.start.kind != "baseline" for run in history.runs.values())
    has_secret = any(dataset.secret for dataset in history.datasets.values())
    return has_paid_run or has_secret


def _bytes_in(folder: Path) -> int:
    return sum((folder / name).stat().st_size for name in files.walk(folder))


if __name__ == "__main__":
    main()
