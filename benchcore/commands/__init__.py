"""Commands that both `prbench` and `strata-bench` offer."""
