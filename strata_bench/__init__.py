"""STRATA-Bench: compile five years of rents without relabelling, inventing or hiding gaps.

Each part imports only parts that stand above it here:

    world/        the facts of a rental market, and the documents that are printed about it
    answers/      one task's answer, and how it is read from JSON
    scoring/      the audit of an answer against what the documents print
    tasks/        what is asked, and the checks that earn its marks
    agents/       reference agents, which answer from the documents alone
    submissions/  a whole run as someone hands it in, and its scorecard
    benchmark.py  all of that, as the core sees it
    lookup.py     finds the worlds of a split
    api.py        the public functions
    commands/     the commands that `cli.py` lists
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchcore.base.errors import BenchError
    from strata_bench.api import evaluate_submission

__all__ = ["BenchError", "evaluate_submission"]


def __getattr__(name: str) -> object:
    """The public names are loaded on first use, so that `--help` need not load the whole benchmark."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from strata_bench import api

    return getattr(api, name)
