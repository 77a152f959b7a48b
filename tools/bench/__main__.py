"""Usage: python3 -m tools.bench [SECTION]... Exits with 1 if a speed target is missed."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tools.bench import caching, commands, county, problems, speed, trial, validity

SECTIONS = {
    name: section
    for module in (speed, commands, problems, caching, validity, county, trial)
    for name, section in module.SECTIONS.items()
}


def main(names: list[str]) -> int:
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are: {', '.join(SECTIONS)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for name in names or SECTIONS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            for line in SECTIONS[name](Path(folder)):
                print(f"  {line}", flush=True)
                missed |= speed.MISSED in line
    return int(missed)


if __name__ == "__main__":  # Worker processes import this module too.
    sys.exit(main(sys.argv[1:]))
