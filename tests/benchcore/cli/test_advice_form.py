"""Advice names a program in the form in which the user called one."""

import sys

import pytest
from helpers import REPOSITORY, snapshot


@pytest.mark.parametrize(
    ("called", "package", "form"),
    [
        ("/venv/bin/prbench", "prbench", "prbench"),
        ("/venv/bin/strata-bench.exe", "strata_bench", "prbench"),
        ("/code/strata_bench/__main__.py", "strata_bench", "python3 -m prbench"),
    ],
)
def test_advice_can_be_typed_as_it_stands(empty, monkeypatch, called, package, form):
    monkeypatch.setattr(sys, "argv", [called])
    made = empty.ok("generate --split strata_classic --split strata_holdout --holdout-n 3", program=package)
    assert f": {form} commit" in made.text
    assert f"`{form} commit`" in empty.refused("run --solver literalist --split strata_holdout", program=package)
    ran = empty.ok("run --solver literalist --split strata_classic --limit 1", program=package)
    assert f": {form} show" in ran.out


def test_the_site_is_the_same_whoever_builds_it(season, monkeypatch):
    season.ok("leaderboard")
    from_source = snapshot(season / "site")
    monkeypatch.setattr(sys, "argv", ["/venv/bin/prbench"])
    season.ok("leaderboard")
    assert snapshot(season / "site") == from_source


def test_only_what_is_published_spells_the_command_out():
    sources = [path for name in ("benchcore", "prbench", "strata_bench") for path in (REPOSITORY / name).rglob("*.py")]
    spelling = {path.name for path in sources if "python3 -m " in path.read_text("utf-8")}
    assert spelling <= {"invocation.py", "context.py", "audit_page.py", "item_pages.py", "saturation_draft.py"}
