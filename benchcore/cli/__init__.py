"""The frame of both command lines, and the commands that work on any benchmark.

It may import anything in benchcore. Only command lines import it.
"""
