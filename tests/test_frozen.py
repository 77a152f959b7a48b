"""Workspaces that release 1.0.0 wrote, with mocks for models. Every later release must open them whole.

tests/frozen/ has every kind of record. tests/frozen_midseason/ has a sealed holdout with its key, an unfinished run
and a site. Never rebuild or edit either. If this fails, the change breaks what users have stored.
"""

import inspect

from helpers import REPOSITORY, SALT, Workspace

import prbench
import strata_bench
from prbench.parcel.real.column_map import load_map

FROZEN = Workspace(REPOSITORY / "tests/frozen")
MIDSEASON = Workspace(REPOSITORY / "tests/frozen_midseason")


def test_every_set_with_a_seed_is_made_again():
    """The other two are an import, and a sealed holdout whose files are withheld."""
    said = FROZEN.ok("verify --reproduce --checkpoint", FROZEN / "checkpoint.txt").out
    assert "reproduced: 6 of 8 data sets" in said


def test_a_season_that_is_under_way_verifies_resumes_and_reveals(tmp_path, api):
    copy = MIDSEASON.copy(tmp_path / "copy")
    assert copy.json("verify")["answers"]["unfinished"] == 3
    assert copy.json("run --solver local:mock-unfinished --split holdout")["complete"] and len(api.requests) == 1
    copy.ok("reveal --salt", SALT)
    copy.ok("leaderboard")
    said = copy.ok("verify --strict --reproduce --checkpoint", MIDSEASON / "checkpoint.txt").out
    assert "reproduced: 2 of 2 data sets" in said


def test_it_can_be_worked_on(tmp_path):
    copy = FROZEN.copy(tmp_path / "copy")
    copy.run("rescore")
    copy.ok("run --solver blind --split public_hard")
    assert "left out" not in copy.ok("leaderboard").err
    answers = copy.json("verify --checkpoint", FROZEN / "checkpoint.txt")["answers"]
    assert (answers["rescored"], answers["sealed"], answers["older_scorer"]) == (64, 2, 0)
    assert list(copy.json("doctor")["parked"]) == ["local:mock-broken"]
    assert load_map(FROZEN / "map.json").county == "Cass"


def test_the_public_api_keeps_its_names_and_arguments():
    promised = {
        prbench.load_items: "split root",
        prbench.grade: "split item_id reply root",
        prbench.run: "solver split name root limit concurrency",
        prbench.Item: "id task documents",
        prbench.Score: "composite outcome components traps notes",
        strata_bench.evaluate_submission: "path_or_dict split world track root",
    }
    for public, names in promised.items():
        assert list(inspect.signature(public).parameters)[: len(names.split())] == names.split()
    assert prbench.BenchError is strata_bench.BenchError
