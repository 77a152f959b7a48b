"""From a reply's text to grades and totals, and from totals to differences. All of it is pure.

It may import `base/` and the top level.
"""
