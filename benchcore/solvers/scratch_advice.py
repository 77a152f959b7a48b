"""Tell from a program's error that it missed something of the user's folder, because it runs in a scratch folder."""

from __future__ import annotations

import os
import re

from benchcore.base.errors import excerpt

_MISSING_MODULE = re.compile(r"No module named '?(\w+)")
_MISSING_FILE = re.compile(r"no such file|not found|not exist|(cannot|can't|could not) (find|open)", re.IGNORECASE)
_QUOTED = re.compile(r"""['"]([^'"]+)['"]""")
_BARE = re.compile(r"""[^\s'":,()]+""")
_WHY = "is in your current folder, but the program runs in a scratch folder"


def advice_for(error: str, scratch: str) -> str:
    """Empty unless the error names something that is here, and not there."""
    for module in _MISSING_MODULE.findall(error):
        if os.path.isfile(f"{module}.py") or os.path.isdir(module):
            return f"The module {excerpt(module)} {_WHY}. Set PYTHONPATH to {os.getcwd()}."
    # Some programs name a missing file by its full path.
    error = error.replace(os.path.realpath(scratch) + os.sep, "")
    for line in filter(_MISSING_FILE.search, error.splitlines()):
        for name in _QUOTED.findall(line) + _BARE.findall(line):
            # A file that was to be written is missing in both places; then its folder tells.
            for path in (name, os.path.dirname(name)):
                if os.path.exists(path) and not os.path.exists(os.path.join(scratch, path)):
                    return f"{excerpt(path)} {_WHY}. Use its full path, {os.path.abspath(path)}."
    return ""
