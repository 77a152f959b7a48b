"""`make bench`: every figure that the docs quote."""
