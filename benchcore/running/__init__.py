"""A run from its first call to its score: dispatching, the budget, scoring it, and correcting it later.

It may import `solvers/` and what that does.
"""
