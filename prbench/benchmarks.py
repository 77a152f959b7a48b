"""The benchmarks on offer. No other module of prbench imports strata_bench."""

from benchcore.catalog import Catalog
from prbench.parcel.benchmark import PARCEL
from strata_bench.benchmark import STRATA

CATALOG = Catalog((PARCEL, STRATA))
