"""From a model's answer and a packet's key to marks.

`answer` reads the answer, `screening` judges what it did with the comps, `score` gives the marks, and `explain` puts
them in words. Of `prbench` they import only the key, so a score never depends on a generator or a baseline.
"""
