"""Catch a mistyped name among the config's prices, which would let a model slip under a cap in dollars."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from fnmatch import fnmatchcase

from benchcore.base.errors import BenchError
from benchcore.receipts.history import History
from benchcore.workspace.config import CONFIG_FILE, Config

# The likeness, from 0 to 1, from which two ids of models nearly match.
NEARLY = 0.75


def require_no_typo(config: Config, history: History, solvers: Sequence[str]) -> None:
    """`solvers` are the models that are about to be called. A price that fits any real model is no typo."""
    if config.spending_cap.usd is None:
        return
    listed = [f"{provider}:{model}" for provider, models in history.known_models.items() for model in models]
    answered = [run.start.solver for run in history.runs.values() if run.answers]
    real = [*solvers, *config.pinned_models, *listed, *answered]
    specific = [name for name in config.prices if _model_id(name)]
    unused = [name for name in specific if not any(_fits(name, solver) for solver in real)]
    for solver in solvers:
        if any(_fits(name, solver) for name in specific):
            continue
        for name in unused:
            if _nearly_fits(name, solver):
                raise BenchError(
                    f"{CONFIG_FILE}: prices",
                    f"{name!r} is no known model, and nearly matches {solver}, which has no price of its own",
                    f"Correct that name, or give {solver} its own price. No call was made.",
                )


def _fits(name: str, solver: str) -> bool:
    return name == solver or fnmatchcase(solver, name)


def _model_id(name: str) -> str:
    """Without the provider. It is empty for a name that stands for all models, or for all of one provider."""
    return name.split(":", 1)[-1].strip("* ").casefold()


def _nearly_fits(name: str, solver: str) -> bool:
    written, meant = _model_id(name), _model_id(solver)
    if name.endswith("*"):
        meant = meant[: len(written)]
    return written in meant or meant in written or SequenceMatcher(None, written, meant).ratio() >= NEARLY
