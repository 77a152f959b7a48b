"""The benchmarks on offer. No other module of prbench imports strata_bench."""

from benchcore.catalog import Catalog
from prbench.parcel.benchmark import PARCEL

CATALOG = Catalog((PARCEL,))
