"""Parcel Reality Bench, and the operator's front door to all three benchmarks.

Each row imports only `benchcore` and the rows above it:

    parcel/, county/      The parcel benchmark, and the county study.
    release_files.py      The files that a bundle carries beside the code.
    benchmarks.py         The catalog, which names the benchmarks.
    standings/            Rankings with their ties and gaps.
    harnesses/            Inspect's and Harbor's tasks.
    site/                 The published pages.
    autopilot/            The daily job.
    api.py, commands/     The public functions, and what each command does.
    cli.py                The commands' names and flags.

Only `commands/` and `cli.py` import `benchcore.cli`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchcore.base.errors import BenchError
    from benchcore.schema import Item
    from prbench.api import Problem, Reply, Score, grade, load_items, problem, run

__all__ = ["BenchError", "Item", "Problem", "Reply", "Score", "grade", "load_items", "problem", "run"]


def __getattr__(name: str) -> object:
    """Load the public functions on first use, so that `--help` doesn't wait for the benchmarks."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from prbench import api

    return getattr(api, name)
