"""The tables of tasks, catalysts and publishers may grow, and no released tier notices."""

import json
from dataclasses import replace

import pytest
from helpers import REPOSITORY, Workspace

from benchcore.schema import Split
from strata_bench.agents.honest import ANSWERS
from strata_bench.benchmark import STRATA, readable_files
from strata_bench.scoring.hard_fails import CODES
from strata_bench.tasks import PROBES, TASKS
from strata_bench.world.catalysts import CATALYSTS
from strata_bench.world.corpus import PUBLISHERS, Publisher
from strata_bench.world.tiers import RECIPES

FROZEN = Workspace(REPOSITORY / "tests/frozen")


@pytest.fixture
def grow_tables(monkeypatch):
    def grow():
        monkeypatch.setitem(TASKS, "GEO-99", replace(TASKS["GEO-02"], id="GEO-99"))
        monkeypatch.setitem(ANSWERS, "GEO-99", ANSWERS["GEO-02"])
        monkeypatch.setitem(PROBES, "LIVE-99", replace(PROBES["LIVE-01"], id="LIVE-99"))
        monkeypatch.setitem(CATALYSTS, "rent_control", "The province has capped yearly increases.")
        monkeypatch.setitem(PUBLISHERS, "gazette", Publisher("Gazette", "The Meridian Gazette"))
        monkeypatch.setitem(CODES, "STALE", "An old figure presented as the latest")

    return grow


def test_the_frozen_workspace_reproduces_after_the_tables_grow(grow_tables):
    grow_tables()
    FROZEN.ok("verify --reproduce --checkpoint", FROZEN / "checkpoint.txt")


@pytest.mark.parametrize("split", ["strata_public", "strata_frontier"])
def test_a_data_set_made_before_the_tables_grow_reproduces_after(empty, grow_tables, split):
    empty.ok(f"generate --split {split}")
    empty.ok(f"run --solver econometrician --split {split}")
    before = empty.ok("verify --reproduce").out
    grow_tables()
    assert empty.ok("verify --reproduce").out == before


def test_a_new_task_reaches_a_new_tier_that_lists_it(grow_tables, monkeypatch):
    grow_tables()
    recipe = replace(RECIPES["seeded"], task_ids=("GEO-01", "GEO-99"), probe_ids=("LIVE-99",))
    monkeypatch.setitem(RECIPES, "later", recipe)

    made = STRATA.generate(Split("strata_later", "later", 1, "seed"), "seed", "later", 1)
    assert [item.id for item in made.items] == ["later-01/GEO-01", "later-01/GEO-99"]

    world = STRATA.read_key(made.keys[0]).world
    listed = json.loads(readable_files(world)["public/tasks.json"])
    assert [task["id"] for task in listed] == ["GEO-01", "GEO-99", "LIVE-99"]
