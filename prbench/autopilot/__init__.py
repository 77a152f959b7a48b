"""The daily job, `auto`: find new models, benchmark them, and publish. See docs/autopilot.md.

`discovery` asks the providers what they list, `planning` decides what is due, `work` runs it, and `drafts` writes the
posts, with `saturation_draft` and `draft_parts`. Start with `day`, which puts them in order. They may import `site`,
`standings`, and all of `benchcore` but its command line.
"""
