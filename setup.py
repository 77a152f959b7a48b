"""Adds the docs and workflows to the wheel, so that an installed `prbench bundle` is complete."""

import runpy
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

release_files = runpy.run_path("prbench/release_files.py")
KIT_FILES = list(release_files["matching"](Path(), release_files["KIT"]))


class BuildWithKit(build_py):
    def run(self) -> None:
        super().run()
        for name in [] if self.editable_mode else KIT_FILES:
            target = Path(self.build_lib, "prbench", "_kit", name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(Path(name).read_bytes())

    def get_source_files(self) -> list[str]:
        return [*super().get_source_files(), *KIT_FILES]


setup(cmdclass={"build_py": BuildWithKit})
