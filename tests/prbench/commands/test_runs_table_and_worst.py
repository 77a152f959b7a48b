"""Looking at what was run: `runs`, `table`, and `show` without an item."""

import csv
import io
import json
import zipfile

import pytest
from fake_api import Fail, Say, solved
from helpers import REPOSITORY, SALT, Workspace, write_rows

from prbench.parcel.scoring.scorer import ParcelScorer

PRICES = {"anthropic:m": {"input": 3, "output": 15}}


def table(workspace, flags=""):
    return list(csv.DictReader(io.StringIO(workspace.ok(f"table {flags}").out)))


def states(workspace):
    return [run["state"] for run in workspace.json("runs")["runs"]]


def fail_on_the_last(request):
    return Fail(500) if request.item.endswith("3") else solved(request)


def test_runs_gives_each_state(season, api, monkeypatch):
    season.ok("run --solver rules --split public --again")
    season.ok("run --solver blind --split public --limit 2")
    season.ok("retract 10 --reason wrong")
    season.configure(prices=PRICES)
    api.respond = fail_on_the_last
    season.refused("run --solver anthropic:m --split public", status=1)
    assert states(season) == ["complete", "retracted", "complete", "repeat", "limited", "incomplete"]
    lines = season.ok("runs").out.splitlines()
    assert lines[1].split()[:5] == ["4", "rules", "1/1", "public", "complete"] and "of 100" in lines[1]
    assert "limited (2 of 4)" in lines[5] and "incomplete (3 of 4)" in lines[6] and "$" in lines[6]
    assert [row["state"] for row in table(season)].count("incomplete") == 3

    assert [run["run"] for run in season.json("runs --split holdout")["runs"]] == [16]
    assert "Did you mean 'public'" in season.refused("runs --split pubic")
    monkeypatch.setattr(ParcelScorer, "scorer_version", 99)
    assert states(season)[0] == "needs rescore"


def test_runs_works_on_a_bundle_that_lacks_an_unfinished_sealed_run(season, api, tmp_path):
    season.configure(prices=PRICES)
    api.respond = fail_on_the_last
    season.refused("run --solver anthropic:m --split holdout", status=1)
    assert season.json("runs")["runs"][-1]["cost_usd"] > 0
    season.ok("bundle -o", tmp_path / "audit.zip")
    zipfile.ZipFile(tmp_path / "audit.zip").extractall(tmp_path)
    last = Workspace(tmp_path / "prbench").json("runs")["runs"][-1]
    assert (last["state"], last["answered"], last["cost_usd"]) == ("incomplete", 2, None)


def test_a_workspace_without_runs(empty):
    assert "No runs yet" in empty.ok("runs").out
    assert empty.ok("table").out.startswith("run,name,") and table(empty) == []
    assert empty.ok("table --format json").out == ""


def test_the_rows_add_up_to_the_run(season, api):
    season.configure(prices=PRICES)
    run = season.json("run --solver anthropic:m --split public")
    rows = table(season, f"--run {run['run']}")
    assert [(row["item"], float(row["composite"])) for row in rows] == [
        (item["id"], item["composite"]) for item in run["items"]
    ]
    for column in ("input_tokens", "output_tokens", "cost_usd"):
        assert sum(float(row[column]) for row in rows) == pytest.approx(run["usage"][column], abs=1e-5)
    assert season.json("runs")["runs"][-1]["cost_usd"] == run["usage"]["cost_usd"] > 0
    assert json.loads(rows[0]["settings"]) == run["settings"]

    baseline = table(season, "--run 10")[0]
    assert baseline["input_tokens"] == baseline["cost_usd"] == baseline["component_estimate"] == ""


def test_json_lines_and_a_file_hold_the_same_table(season, tmp_path):
    rows = table(season)
    lines = [json.loads(line) for line in season.ok("table --format json").out.splitlines()]
    assert len(lines) == 8 and [list(line) for line in lines] == [list(row) for row in rows]
    assert [line["traps_missed"] for line in lines] == [row["traps_missed"].split() for row in rows]
    assert table(season, "--run 10 --run 4 --run 4") == table(season, "--split public --split public") == rows
    assert season.ok("table -o", tmp_path / "a.csv").out == ""
    assert (tmp_path / "a.csv").read_text() == season.ok("table").out
    assert "ledger binds" in season.refused("table -o", season / "results/a.csv")


def test_a_table_holds_nothing_of_a_holdout_until_its_reveal(season):
    everything = season.ok("table")
    assert "holdout" not in everything.out and "Left out 1 run on sealed holdouts: holdout" in everything.err
    for flags in ("--split holdout", "--run 16", "--run 4 --run 16"):
        result = season.run(f"table {flags}")
        assert (result.status, result.out) == (2, "") and "not been revealed" in result.err
    season.ok("reveal --salt", SALT)
    assert len(table(season, "--split holdout")) == 3
    assert "Leave out --split" in season.refused("table --split holdout --run 4")


def test_a_name_is_no_formula(season, tmp_path):
    answers = write_rows(tmp_path / "a.jsonl", [{"id": "public-0001", "response": "no idea"}])
    season.run("submit --split public --name '=1+1,\"a\"'", answers)
    assert table(season)[-1]["solver"] == '\'=1+1,"a"'


def test_each_benchmark_has_its_own_scale_under_one_header(season):
    season.ok("generate --split strata_public --public-n 1")
    season.ok("run --solver literalist --split strata_public")
    rows = table(season, "--split strata_public")
    assert list(rows[0]) == list(table(season, "--run 4")[0])
    assert all(float(row["score"]) * 10 == pytest.approx(float(row["composite"])) for row in rows)
    assert {row["scale"] for row in rows} == {"10"}
    assert " of 10  answered" in season.ok("show --solver literalist").out


def test_runs_of_an_older_scorer_are_listed_with_todays_grades():
    frozen = Workspace(REPOSITORY / "tests/frozen")
    row = table(frozen)[0]
    assert float(row["composite"]) == frozen.json("show", row["item"], "--run", row["run"])["composite"]
    assert "needs rescore" in states(frozen)


def test_the_worst_items_of_a_run(season):
    worst = season.json("show --run 10")["items"]
    assert [item["composite"] for item in worst] == sorted(float(row["composite"]) for row in table(season, "--run 10"))
    assert worst[0]["notes"] == season.json("show --run 10", worst[0]["id"])["notes"]
    text = season.ok("show --run 10 -n 1").out
    assert "the worst 1 of 4 items" in text and worst[0]["notes"][0] in text and worst[1]["id"] not in text

    trap = worst[0]["traps_missed"][0]
    assert season.json("show --run 10 --trap", trap)["items"] == [
        item for item in worst if trap in item["traps_missed"]
    ]
    assert "no item with the outcome refused" in season.ok("show --run 10 --outcome refused").out


def test_the_worst_of_a_solver_has_each_item_once(workspace, api):
    for split in ("public", "public_hard", "holdout"):
        workspace.ok(f"run --solver anthropic:m --split {split}")
    api.respond = lambda request: Say("no idea") if request.item.endswith("2") else solved(request)
    again = workspace.json("run --solver anthropic:m --split public --again")["run"]

    result = workspace.ok("show --solver anthropic:m --format json")
    assert "Left out 1 run" in result.err and "holdout" not in result.out
    assert (len(result.json["items"]), result.json["matching"]) == (10, 20)
    (unparsed,) = workspace.json("show --solver anthropic:m --outcome unparsed")["items"]
    assert unparsed == result.json["items"][0] and (unparsed["id"], unparsed["run"]) == ("public-0002", again)
    assert workspace.json("show --solver anthropic:m --split public")["matching"] == 10
    assert workspace.json("show --solver anthropic:m --sealed")["matching"] == 26
    workspace.ok(f"retract {again} --reason wrong")
    assert again not in workspace.json("show --solver anthropic:m")["runs"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "Name an item"),
        ("--run 16", "Add --sealed"),
        ("--solver rules --split holdout", "Add --sealed"),
        ("--run 5", "no such run"),
        ("--run 4 --split holdout", "Leave out --split"),
        ("--solver rule", "Did you mean 'rules'"),
        ("--run 4 --trap outliers", "Did you mean 'outlier'"),
        ("--run 4 --outcome unparsd", "Did you mean 'unparsed'"),
        ("1 --run 4 --trap outlier", "Leave out the item"),
    ],
)
def test_show_says_what_is_wrong(season_template, flags, said):
    assert said in season_template.refused(f"show {flags}")
