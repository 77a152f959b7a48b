"""The files beside the code that a bundle needs. A wheel carries them in `prbench/_kit/`; see setup.py."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
PACKAGES = ("benchcore", "prbench", "strata_bench")
CODE_FILES = ("*.py", "*.css", "*.js", "py.typed")
KIT = (
    "README.md",
    "START-HERE.md",
    "CHANGELOG.md",
    "LICENSE",
    "independent_checker.py",
    "pyproject.toml",
    "setup.py",
    "bench.config.json",
    ".gitignore",
    ".gitattributes",
    ".github/workflows/bench.yml",
    ".github/workflows/community*.yml",
    "docs/*.md",
    "docs/*.png",
    "submissions/*.md",
    "submissions/*.json",
    "submissions/examples/*.json",
    "submissions/community/*.md",
)


def matching(folder: Path, patterns: tuple[str, ...]) -> dict[str, Path]:
    """The plain files that match any of the patterns, by their path within `folder`."""
    found = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path for path in found if _is_plain_file(path)}


def _is_plain_file(path: Path) -> bool:
    """A link could lead to a secret, and a name that starts with `._` is macOS's litter."""
    return path.is_file() and not path.is_symlink() and not path.name.startswith("._")


def release_files(folder: Path) -> dict[str, Path]:
    """The code and the kit of another release, whose packages may hold kinds of file that this one doesn't know."""
    in_packages = matching(folder, tuple(f"{name}/**/*" for name in PACKAGES))
    code = {name: path for name, path in in_packages.items() if "/__pycache__/" not in name}
    return code | matching(folder, KIT)


def kit_folder() -> Path:
    """The top of a checkout, or the kit's own folder in an installed wheel."""
    installed = _PACKAGE / "_kit"
    return installed if installed.is_dir() else _PACKAGE.parent


def product_files() -> dict[str, Path]:
    """The code and the kit, by their path in a checkout, whether this is a checkout or an installed wheel."""
    patterns = tuple(f"{name}/**/{pattern}" for name in PACKAGES for pattern in CODE_FILES)
    code = {name: path for name, path in matching(_PACKAGE.parent, patterns).items() if "/_kit/" not in name}
    return code | matching(kit_folder(), KIT)
