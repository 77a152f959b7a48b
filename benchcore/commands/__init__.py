"""The commands that work on any benchmark, which both programs share."""
