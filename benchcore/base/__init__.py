"""Plumbing that knows no benchmark: errors, the console, files, JSON and markup.

It imports nothing else of ours.
"""
