"""The static site. All of it is derived from the ledger and the files that it binds."""
