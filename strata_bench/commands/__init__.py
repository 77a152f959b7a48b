"""The commands that only `strata-bench` has. `strata_bench/cli.py` lists them with their flags.

Each takes the context and the parsed arguments, and returns the exit status. They may import any other part of
`strata_bench`, and none imports them.
"""
