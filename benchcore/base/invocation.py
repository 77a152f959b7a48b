"""How the user called us, so that advice can be typed as it stands.

Pages and drafts never use this: their bytes must not depend on who built them.
"""

from __future__ import annotations

import os
import shlex
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` needs this module, and pathlib would slow its start.
    from pathlib import Path

_SCRIPTS = {"prbench": "prbench", "strata_bench": "strata-bench"}


def program(package: str = "prbench") -> str:
    """The words that start a package's command line. The scripts are installed together, so one implies the other."""
    called = os.path.basename(sys.argv[0]).removesuffix(".exe")
    return _SCRIPTS[package] if called in _SCRIPTS.values() else f"python3 -m {package}"


def command(words: str, root: Path) -> str:
    """A whole line of prbench that works on the same workspace."""
    root_flag = "" if str(root) == "." else f" --root {shlex.quote(str(root))}"
    return f"{program()} {words}{root_flag}"
