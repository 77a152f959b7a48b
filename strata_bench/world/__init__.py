"""Invented rental markets, and the documents that are published about them.

`facts` draws a world, `register` lists every figure that is printed about it, and `corpus` and `frontier_corpus` write
the documents. `tiers` fixes which of these, and which tasks, each tier uses. `tools` lets a model read the documents.

This package imports `benchcore`, and no other part of `strata_bench`.
"""
