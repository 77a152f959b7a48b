"""Parcel Reality Bench, and the operator's front door to both benchmarks."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would slow every `--help`.
if TYPE_CHECKING:
    from benchcore.base.errors import BenchError
    from benchcore.schema import Item
    from prbench.api import Score, grade, load_items, run

__all__ = ["BenchError", "Item", "Score", "grade", "load_items", "run"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from prbench import api

    return getattr(api, name)
