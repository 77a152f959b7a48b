"""The rankings with their ties, gaps and saturation: what the site, the drafts and `compare` all speak from.

It may import benchcore.
"""
