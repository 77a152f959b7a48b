"""An output never lands on an input, or on a part of the workspace."""

import os
import shutil

import pytest
from helpers import REPOSITORY, snapshot


def test_no_spelling_of_a_protected_name_is_written(season):
    for package in ("benchcore", "prbench"):
        (season / package).mkdir()
        (season / package / "__init__.py").write_text("")
    season.configure()
    before = snapshot(season.root)
    names = (
        "bench.config.json", "Bench.Config.JSON", "RECEIPTS/ledger.jsonl", "Data/new", "drafts/../results/new",
        "site/new", ".gitignore", ".GIT/config", ".prbench.lock", "PRbench/__init__.py", "setup.py", "../SEASON/data/x",
    )  # fmt: skip
    for name in names:
        for command in ("bundle", "checkpoint", "export --split public"):
            assert "Name another place" in season.refused(f"{command} -o", season / name)
    assert "workspace itself" in season.refused("export", season.root, program="strata_bench")
    assert snapshot(season.root) == before
    for name in ("prbench.zip", "database.txt", "drafts/bench.config.json"):
        season.ok("checkpoint -o", season / name)


@pytest.mark.skipif(os.name != "posix", reason="links need rights on Windows")
def test_a_link_hides_nothing(season, tmp_path):
    season.configure()
    (tmp_path / "soft").symlink_to(season / "receipts")
    os.link(season / "bench.config.json", tmp_path / "hard")
    (season / "data/out").symlink_to(tmp_path / "elsewhere")
    for path in (tmp_path / "soft/ledger.jsonl", tmp_path / "hard", season / "data/out"):
        season.refused("checkpoint -o", path)


def test_an_input_is_known_by_any_spelling(empty):
    shutil.copy(REPOSITORY / "submissions/examples/extractor.json", empty / "caf\u00e9.json")
    said = empty.refused("evaluate", empty / "caf\u00e9.json", "-o", empty / "CAFE\u0301.json", program="strata_bench")
    assert "input too" in said
