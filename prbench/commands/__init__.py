"""The commands that only `prbench` has. Their flags are in `prbench/cli.py`.

A command takes a `Context` and the parsed arguments, prints its result with `Context.emit`, and gives the exit status.
It may import anything in `prbench` and `benchcore`; no other folder imports this one.
"""
