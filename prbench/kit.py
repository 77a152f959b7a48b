"""The files beside the code that a bundle needs. A wheel carries them in `prbench/_kit/`; see setup.py."""

from __future__ import annotations

from pathlib import Path

PACKAGES = ("benchcore", "prbench", "strata_bench")
KIT = (
    "README.md", "START-HERE.md", "LICENSE", "pyproject.toml", "setup.py", "bench.config.json", ".gitignore",
    ".gitattributes", ".github/workflows/bench.yml", ".github/workflows/community*.yml", "docs/*.md", "docs/*.png",
    "submissions/*.md", "submissions/*.json", "submissions/examples/*.json", "submissions/community/*.md",
)  # fmt: skip


def matching(folder: Path, patterns: tuple[str, ...]) -> dict[str, Path]:
    """By relative path. Links are left out, as one could lead to a secret; so is macOS's litter."""
    found = sorted(path for pattern in patterns for path in folder.glob(pattern))
    plain = [path for path in found if path.is_file() and not path.is_symlink() and not path.name.startswith("._")]
    return {path.relative_to(folder).as_posix(): path for path in plain}


def product_files() -> dict[str, Path]:
    package = Path(__file__).resolve().parent
    endings = ("*.py", "*.css", "*.js", "py.typed")
    code = matching(package.parent, tuple(f"{name}/**/{ending}" for name in PACKAGES for ending in endings))
    kit = package / "_kit" if (package / "_kit").is_dir() else package.parent
    return {**{name: path for name, path in code.items() if "/_kit/" not in name}, **matching(kit, KIT)}
