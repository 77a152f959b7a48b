"""The frontier tier: raw extracts that must be joined, with traps, decoys and prices to correct.

`generator` follows one of the `recipes`. It fills a `case` with `records` of sales, among them `traps` and `decoys`,
and `prompt` sets the assignment below the `extracts` that report them. This package imports only `benchcore`, the
shared modules of `prbench.parcel`, and the comp ids and answer format of `standard.prompt`.
"""
