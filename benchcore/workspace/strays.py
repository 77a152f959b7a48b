"""What lies in data/ and results/ though the ledger doesn't know it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from benchcore.base import files
from benchcore.base.errors import BenchError
from benchcore.receipts.history import History, run_folder
from benchcore.receipts.results import journal_files
from benchcore.workspace.datasets import Dataset
from benchcore.workspace.stored_set import META, SECRET
from benchcore.workspace.workspace import Workspace


def unknown_sets_and_runs(root: Path, history: History) -> list[str]:
    """Their folders. A set is known by its contents, since a crash can leave it where it was before its reveal."""
    known_metas = {state.record.meta_sha256 for state in history.datasets.values()}
    known_runs = {root / run_folder(number) for number in history.runs}
    metas = [root / "data" / name for name in files.walk(root / "data") if Path(name).name == META]
    sets = [meta.parent for meta in metas if meta.is_file() and files.sha256(meta.read_bytes()) not in known_metas]
    runs = [folder for folder in sorted(root.glob("results/[0-9]*/")) if folder not in known_runs]
    return [folder.relative_to(root).as_posix() for folder in (*sets, *runs)]


def unknown_files(workspace: Workspace, history: History) -> list[str]:
    """The files that can be moved away without taking anything from a recorded set or run."""
    known: set[str] = set()
    for state in history.datasets.values():
        known.update(_files_of(workspace.open(state)))
    for run in history.runs.values():
        if run.answers:  # Else the file may be another ledger's, and the next command would adopt its replies.
            known.add(run.replies_file)
        if not run.end:
            known.update(path.relative_to(workspace.root).as_posix() for path in journal_files(workspace.root, run))
        known.update(run.grades_file(scored.scorer) for scored in run.scores)
    present = [*_files_in(workspace.root, "data"), *_files_in(workspace.root, "results")]
    return [name for name in present if name not in known]


def _files_of(dataset: Dataset) -> Iterator[str]:
    state = dataset.state
    if state.record.holdout:  # Nothing can rebuild one, so it is left alone wherever a crash may have left it.
        yield from _files_in(dataset.root, f"data/{state.record.split}")
        yield from _files_in(dataset.root, f"data/retired/{state.id}")
    try:
        names = [META, SECRET, *dataset.meta.files]
    except BenchError:  # Its list of files is lost, so any file in its folder may be its own.
        names = files.walk(dataset.root / state.folder)
    yield from (f"{state.folder}/{name}" for name in names)


def _files_in(root: Path, folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in files.walk(root / folder)]
