"""tests/frozen/ was written by release 1.0.0, with mocks for models. Every later release must open it whole.

Never rebuild or edit it. If this fails, the change breaks what users have stored.
"""

import inspect

from helpers import REPOSITORY, Workspace

import prbench
import strata_bench
from prbench.parcel.real.column_map import load_map

FROZEN = Workspace(REPOSITORY / "tests/frozen")


def test_it_verifies_and_can_be_worked_on(tmp_path):
    FROZEN.ok("verify --reproduce --checkpoint", FROZEN / "checkpoint.txt")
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
