"""What a reader can download: the results, the ledger and the bundle."""
