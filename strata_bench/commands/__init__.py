"""The commands that only `strata-bench` has."""
