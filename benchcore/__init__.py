"""The core that the benchmarks share. It knows no parcel and no rent.

Nothing here is public: programs use `prbench` and `strata_bench`.
"""

__version__ = "1.2.0"
__all__: "list[str]" = []
