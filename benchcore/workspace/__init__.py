"""A user's folder: its config, its data sets, and their life from `generate` to `reveal`.

It may import `receipts/`, `scoring/` and what those do.
"""
