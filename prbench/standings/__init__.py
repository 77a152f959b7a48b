"""The rankings with their ties, gaps and saturation: what the site, the drafts and `compare` all speak from.

`standing` ranks the runs on one data set, `saturation` judges such a ranking, and `entries` reads one of its rows.
`tracks` says which runs had the same means. `levels` reads the scores at each level of a tier that has a dial, and
`mastery` says when to turn that dial. It may import benchcore, but not benchcore.cli.
"""
