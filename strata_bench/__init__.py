"""STRATA-Bench: compile five years of rents without relabelling, inventing or hiding gaps."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would slow every `--help`.
if TYPE_CHECKING:
    from benchcore.base.errors import BenchError
    from strata_bench.api import evaluate_submission

__all__ = ["BenchError", "evaluate_submission"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from strata_bench import api

    return getattr(api, name)
