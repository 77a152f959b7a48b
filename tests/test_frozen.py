"""Workspaces that releases wrote, with mocks for models. Every later release must open them whole.

tests/frozen/ has every kind of record. tests/frozen_midseason/ has a sealed holdout with its key, an unfinished run
and a site. Both are from 1.0.0. tests/frozen_1_1/ uses all that 1.1.0 added to what is stored, and
tests/frozen_1_1_county/ has its sealed county set, with a conversation under way. tests/frozen_1_2/ has a sealed
county set with a budget, three tracks, a confined program, a resumed run and a late submission. Never rebuild or edit
any of them. If this fails, the change breaks what users have stored.
"""

import inspect
import json

import pytest
from fake_api import Say
from helpers import REPOSITORY, SALT, Workspace

import prbench
import strata_bench
from prbench.parcel.real.column_map import load_map

FROZEN = Workspace(REPOSITORY / "tests/frozen")
MIDSEASON = Workspace(REPOSITORY / "tests/frozen_midseason")
SECOND_RELEASE = Workspace(REPOSITORY / "tests/frozen_1_1")
COUNTY_SEASON = Workspace(REPOSITORY / "tests/frozen_1_1_county")
THIRD_RELEASE = Workspace(REPOSITORY / "tests/frozen_1_2")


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


def test_all_that_the_second_release_stored_verifies_and_can_be_worked_on(tmp_path, api):
    copy = SECOND_RELEASE.copy(tmp_path / "copy")
    assert "site" in copy.ok("verify --checkpoint", SECOND_RELEASE / "checkpoint.txt").out
    copy.run("rescore")

    # The config's settings, system prompt included, still name the runs that were made.
    samples = copy.json("run --solver anthropic:mock-careful --samples 2 --split public")
    assert (samples["name"], samples["samples"]["runs"], api.requests) == ("careful", [6, 7], [])
    assert (samples["usage"]["cache_read_tokens"], samples["usage"]["cost_usd"]) == (240, 0.003852)
    assert copy.json("run --solver local:mock-unpriced --split public")["usage"]["price_added_later"]
    assert "Looked at the sales." in copy.ok("show public-0001 --solver mock-agent").out

    api.respond = lambda request: Say('{"series": []}')
    copy.ok("run --solver local:mock-unfinished --split strata_classic --scaffold tools --limit 1")
    assert [len(request.results) for request in api.requests] == [1]
    copy.ok("import", copy / "sales.csv", "--map", copy / "map.json", "--name", "again", "--n", 2)
    copy.ok("reveal --salt", SALT)
    copy.ok("leaderboard")
    copy.ok("verify --strict --checkpoint", SECOND_RELEASE / "checkpoint.txt")


@pytest.mark.slow
def test_a_county_season_of_the_second_release_resumes_with_its_budget_and_buys_nothing_again(tmp_path, api):
    copy = COUNTY_SEASON.copy(tmp_path / "copy")
    assert "site" in copy.ok("verify --checkpoint", COUNTY_SEASON / "checkpoint.txt").out
    copy.ok("rescore")
    api.respond = lambda request: Say('{"estimate": 1.3}')
    assert copy.json("run --solver local:mock-finished --split county_holdout")["run"] == 3 and not api.requests
    resumed = copy.json("run --solver anthropic:mock-unfinished --split county_holdout")
    (request,) = api.requests
    assert resumed["complete"] and request.prompt == (COUNTY_SEASON / "opening.txt").read_text()
    assert request.results[-1].endswith("[38 queries left.]")
    copy.ok("reveal --salt", SALT)
    assert copy.json("leaderboard")["boards"][0]["tracks"] == ["40 queries", "files"]
    assert (
        "1 of 1 data set" in copy.ok("verify --strict --reproduce --checkpoint", COUNTY_SEASON / "checkpoint.txt").out
    )


@pytest.mark.slow
def test_the_second_releases_sets_are_made_again():
    """The sixth is an import."""
    assert "reproduced: 5 of 6 data sets" in SECOND_RELEASE.ok("verify --reproduce").out


def test_the_third_releases_budget_tracks_and_confinement_are_kept(tmp_path):
    copy = THIRD_RELEASE.copy(tmp_path / "copy")
    assert "site" in copy.ok("verify --checkpoint", THIRD_RELEASE / "checkpoint.txt").out
    copy.ok("rescore")
    assert all(
        row["source_row"] for row in map(json.loads, copy.ok("table --split cass --format json").out.splitlines())
    )
    (board,) = [board for board in copy.json("leaderboard")["boards"] if board["split"] == "county_holdout"]
    assert (board["queries"], board["tracks"]) == (6, ["6 queries", "12 queries", "files"])
    assert {(entry["solver"], entry["track"], entry["rank"], *entry["marks"]) for entry in board["ranked"]} == {
        ("hedged", None, None),
        ("local:mock", "6 queries", 1),
        ("local:mock", "12 queries", 1),
        ("cmd:mock-agent", "files", 1),
        ("mock-first", "files", None, "submitted"),
    }


@pytest.mark.slow
def test_a_season_of_the_third_release_resumes_and_reveals(tmp_path, api):
    copy = THIRD_RELEASE.copy(tmp_path / "copy")
    copy.ok("rescore")
    api.respond = lambda request: Say('{"estimate": 1.3}')
    assert copy.json("run --solver local:mock-unfinished --split county_holdout")["complete"]
    (request,) = api.requests
    assert request.results[-1].endswith("[4 queries left.]")
    copy.ok("reveal --salt", SALT)
    (board,) = [board for board in copy.json("leaderboard")["boards"] if board["split"] == "county_holdout"]
    restarts = {entry["solver"]: entry["resumed"] for entry in board["ranked"]}
    assert (restarts["local:mock-unfinished"], restarts["mock-late"]) == (2, 0)
    copy.ok("verify --strict --reproduce --checkpoint", THIRD_RELEASE / "checkpoint.txt")


def test_the_public_api_keeps_its_names_and_arguments():
    promised = {
        prbench.load_items: "split root",
        prbench.grade: "split item_id reply root",
        prbench.run: "solver split name root limit concurrency",
        prbench.problem: "split seed index",
        prbench.Reply: "response input_tokens output_tokens cut_off",
        prbench.Item: "id task documents",
        prbench.Score: "composite outcome components traps notes",
        strata_bench.evaluate_submission: "path_or_dict split world track root",
    }
    for public, names in promised.items():
        assert list(inspect.signature(public).parameters)[: len(names.split())] == names.split()
    assert prbench.BenchError is strata_bench.BenchError
