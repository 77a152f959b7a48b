"""What a command prints about a run, as text and as JSON."""
