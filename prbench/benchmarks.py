"""The benchmarks on offer. No other module of prbench imports strata_bench."""

from __future__ import annotations

from pathlib import Path

import strata_bench
from benchcore.catalog import Catalog
from benchcore.schema import Benchmark


def _parcel() -> Benchmark:
    from prbench.parcel.benchmark import PARCEL

    return PARCEL


def _strata() -> Benchmark:
    from strata_bench.benchmark import STRATA

    return STRATA


CATALOG = Catalog({"parcel": _parcel, "strata": _strata})


def score_community_entry(path: Path) -> tuple[str, float, int, int]:
    """The model, headline, tasks answered and hard fails of a run on STRATA's classic world."""
    card = strata_bench.evaluate_submission(path, split="strata_classic", track="sandbox")
    return card["model"], card["headline_score"], card["n_answered"], card["n_hard_fails"]
