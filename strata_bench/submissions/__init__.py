"""A whole run as someone hands it in, and its scorecard.

`submission` reads the file, and `scorecard` scores it. `scorecard_text` and `scorecard_html` show the scores to
people, the latter with the charts of `drawing`.

Of `strata_bench`, this package may import `world`, `answers`, `scoring` and `tasks`.
"""
