"""`verify` loads little code and no network module, and docs/audit.md names all of it."""

import json
import re

import pytest
from helpers import REPOSITORY, Workspace, process

from prbench.benchmarks import CATALOG

LOADED_BY_VERIFY = """
import json, sys
from prbench.cli import main
assert main(["verify", "--root", sys.argv[1]]) == 0
print(json.dumps({name: getattr(module, "__file__", "") for name, module in sys.modules.items()}))
"""
OURS = ("benchcore", "prbench", "strata_bench")


def loaded_by_verify(workspace):
    """Our files, each with its number of lines."""
    modules = json.loads(process("-S", "-c", LOADED_BY_VERIFY, workspace.root).out.splitlines()[-1])
    assert not {"ssl", "socket", "http", "urllib.request"} & set(modules)
    paths = [REPOSITORY / path for name, path in modules.items() if name.partition(".")[0] in OURS]
    return {path.relative_to(REPOSITORY).as_posix(): path.read_bytes().count(b"\n") for path in paths}


def test_a_parcel_workspace_loads_the_core_and_one_scorer(season):
    loaded = loaded_by_verify(season)
    assert sum(loaded.values()) <= 7_500
    assert not [path for path in loaded if re.search("strata|county|solvers|site|baselines|generator", path)]


def test_three_benchmarks_load_only_what_the_docs_list(tmp_path):
    workspace = Workspace(REPOSITORY / "tests/frozen_1_1_county").copy(tmp_path / "copy")
    (workspace / "site").rename(tmp_path / "site")
    workspace.ok("run --solver naive --split public")
    workspace.ok("run --solver extractor --split strata_classic")
    loaded = loaded_by_verify(workspace)
    assert len({each["benchmark"] for each in workspace.receipts("dataset")}) == 3
    assert sum(loaded.values()) <= 14_000

    section = (
        (REPOSITORY / "docs/audit.md").read_text().partition("## The code that you trust")[2].partition("\n## ")[0]
    )
    listed = set()
    for folder, names in re.findall(r"`([\w/]+/)`: ([^;|]+)", section):
        listed.update(f"{folder}{name}.py" for name in re.findall(r"`(\w+)`", names))
        listed.update(path for path in loaded if names.strip() == "all" and path.startswith(folder))
    assert {path for path in listed ^ set(loaded) if not path.endswith("__init__.py")} == set()


@pytest.mark.parametrize("benchmark_name", [listing.name for listing in CATALOG.listings])
def test_a_scorer_knows_its_benchmarks_baselines(benchmark_name):
    (listing,) = (each for each in CATALOG.listings if each.name == benchmark_name)
    assert isinstance(listing.benchmark, type(listing.scorer)) and listing.scorer.name == listing.name
    for tier in listing.scorer.tiers:
        assert set(listing.scorer.baseline_names(tier)) == set(listing.benchmark.baselines(tier))
