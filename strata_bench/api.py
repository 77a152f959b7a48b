"""The public functions. docs/python-api.md describes them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchcore.base.errors import BenchError
from benchcore.workspace.workspace import checked_root
from strata_bench.lookup import choose_world
from strata_bench.submissions.scorecard import as_json, evaluate
from strata_bench.submissions.submission import load_submission, read_submission

__all__ = ["BenchError", "evaluate_submission"]


def evaluate_submission(
    path_or_dict: str | os.PathLike[str] | Mapping[str, Any],
    *,
    split: str | None = None,
    world: str | None = None,
    track: str | None = None,
    root: str | os.PathLike[str] = ".",
) -> dict[str, Any]:
    """The scorecard that `evaluate --format json` prints. Raises BenchError for what is no submission."""
    if isinstance(path_or_dict, Mapping):
        submission = read_submission(dict(path_or_dict), "submission")
    else:
        submission = load_submission(Path(path_or_dict))
    chosen_world = choose_world(checked_root(root), split, world, submission)
    return as_json(evaluate(submission, chosen_world, track))
