"""What is stored, and how it is bound: the ledger, its records, a run's result files, commitments and checkpoints.

`records.py` has every kind of ledger line, and `history.py` the rules for their order. docs/audit.md specifies the
formats. It may import `base/` and the top level.
"""
