"""The ledger and all that rests on it: commitments, checkpoints, verification. See docs/audit.md."""
