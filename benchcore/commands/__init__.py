"""Commands that work on any benchmark."""
