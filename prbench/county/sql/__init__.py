"""The `sql` tool, through which a model reads a county's tables.

`tool.py` is what the model sees. `databases.py` keeps one SQLite file for each county in use, which all conversations
about it share, and `processes.py` runs their queries in a few processes. `loading.py` and `querying.py` are the
scripts that those processes run.
"""
