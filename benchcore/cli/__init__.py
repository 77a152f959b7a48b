"""The frame of both command lines: their flags, and how a command is called.

It may import anything in benchcore. Only command lines import it.
"""
