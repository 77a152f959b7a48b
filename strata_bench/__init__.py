"""STRATA-Bench."""
