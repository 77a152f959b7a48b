"""Imports run one way. Within a package, each layer imports only those before it."""

import ast

from helpers import REPOSITORY

# A part may import the parts in the rows above its own.
LAYERS = {
    "benchcore": [
        {"__init__", "base"},
        {"schema"},
        {"rng", "stats"},
        {"scoring"},
        {"receipts", "benchmark"},
        {"workspace"},
        {"solvers"},
        {"running"},
        {"audit", "reports"},
        {"cli"},
        {"commands"},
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
        {"release_files", "parcel", "county"},
        {"benchmarks"},
        {"standings", "harnesses"},
        {"site"},
        {"autopilot"},
        {"api", "commands", "cli"},
        {"__init__", "__main__"},
    ],
}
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
    if imported in (("benchcore", "cli"), ("benchcore", "commands")):
        return importer[1] in ("commands", "cli")
    return imported[0] == "benchcore" or importer == ("prbench", "standings")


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
