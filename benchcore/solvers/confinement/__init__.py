"""Keep a `cmd:` program away from the keys and the records, with what the system has.

`places.py` finds what to protect. `landlock.py` protects it on Linux, and `seatbelt.py` on a Mac. `confine.py` chooses
between them, and trusts neither until a confined probe has failed to read a key.
"""
