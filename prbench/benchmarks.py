"""The benchmarks on offer. They are only named here, and each is loaded when a command needs it."""

from __future__ import annotations

from benchcore.workspace.catalog import Catalog, Listing

CATALOG = Catalog(
    [
        Listing("parcel", "prbench.parcel.benchmark:PARCEL", "prbench.parcel.scoring.scorer:ParcelScorer"),
        Listing("strata", "strata_bench.benchmark:STRATA", "strata_bench.tasks.scorer:StrataScorer"),
        Listing("county", "prbench.county.benchmark:COUNTY", "prbench.county.scorer:CountyScorer"),
    ]
)
