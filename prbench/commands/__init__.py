"""The commands that only `prbench` has."""
