"""The standard and hard tiers, whose packets have one line for each comp.

`generator` follows one of the `recipes`: it draws a clean `packet`, plants `traps` in it, and writes the `prompt` and
the key. This package imports only `benchcore` and the shared modules of `prbench.parcel`.
"""
