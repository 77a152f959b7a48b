"""`auto`: find new models, benchmark them, and write the drafts. See docs/autopilot.md."""
