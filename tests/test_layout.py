"""Imports run one way. docs/architecture.md has the same order in words."""

import ast

import pytest
from helpers import REPOSITORY

# A part may import the parts in the rows above its own.
LAYERS = {
    "benchcore": [
        {"__init__", "base"},
        {"schema"},
        {"rng", "stats"},
        {"scoring", "receipts"},
        {"workspace"},
        {"solvers"},
        {"running"},
        {"audit"},
        {"cli"},
    ],
    "strata_bench": [
        {"world"},
        {"answers"},
        {"scoring"},
        {"tasks"},
        {"agents", "submissions"},
        {"benchmark"},
        {"lookup"},
        {"api", "commands", "cli"},
        {"__init__", "__main__"},
    ],
    "prbench": [
        {"kit", "parcel", "county"},
        {"benchmarks"},
        {"standings"},
        {"site"},
        {"autopilot"},
        {"api", "commands", "cli"},
        {"__init__", "__main__"},
    ],
}
# These load a command, or the API, only when it is asked for, so that `--help` is instant.
DISPATCHERS = {"benchcore/cli/frame.py", "prbench/__init__.py", "strata_bench/__init__.py"}
SOURCES = sorted(path.relative_to(REPOSITORY) for name in LAYERS for path in (REPOSITORY / name).rglob("*.py"))


def imports(node):
    """Each of our own modules that is imported below a node, as its package and its part."""
    for statement in ast.walk(node):
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            start = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                package, part, *_ = f"{start}{alias.name}.__init__".split(".")
                if package in LAYERS:
                    yield package, "__init__" if part == "__version__" else part


def row(package, part):
    return next(number for number, parts in enumerate(LAYERS[package]) if part in parts)


def may_import(importer, imported):
    if importer[0] == imported[0]:
        return importer == imported or row(*imported) < row(*importer)
    if imported == ("benchcore", "cli"):
        return importer[1] in ("commands", "cli")
    return imported[0] == "benchcore" or importer == ("prbench", "benchmarks")


def parsed(path):
    return ast.parse((REPOSITORY / path).read_text("utf-8"))


def test_imports_run_one_way():
    wrong = [
        f"{path} imports {'.'.join(imported)}"
        for path in SOURCES
        for imported in imports(parsed(path))
        if not may_import((path.parts[0], path.parts[1].removesuffix(".py")), imported)
    ]
    assert not wrong


def test_imports_stand_on_top():
    late = [
        f"{path}:{statement.lineno}"
        for path in SOURCES
        if path.as_posix() not in DISPATCHERS
        for function in ast.walk(parsed(path))
        if isinstance(function, ast.FunctionDef)
        for statement in ast.walk(function)
        if isinstance(statement, (ast.Import, ast.ImportFrom))
    ]
    assert not late


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_has_few_loose_modules_and_each_folder_says_what_it_is_for(package):
    assert len(list((REPOSITORY / package).glob("*.py"))) <= 6
    folders = {path.parent for path in SOURCES if path.parts[0] == package}
    assert not [folder for folder in folders if not ast.get_docstring(parsed(folder / "__init__.py"))]
