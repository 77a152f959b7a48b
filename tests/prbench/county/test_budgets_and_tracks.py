"""The budget of queries belongs to a data set, and runs are ranked only among those with the same means."""

import json
import re

import pytest
from fake_api import Say
from fake_tables import asking
from helpers import REPOSITORY, SALT, rows, write_rows
from tiny_counties import TRUTH, use_tiny_counties

GENERATE = "generate --split county_public"


@pytest.fixture(autouse=True)
def tiny(monkeypatch, api):
    use_tiny_counties(monkeypatch)
    api.respond = as_far_off_as_named


def as_far_off_as_named(request):
    """The model `off-3` asks one query, and is then 3% off."""
    if not request.results:
        return asking("SELECT count(*) FROM sales")
    estimate = TRUTH * (1 + int(request.model.partition("-")[2]) / 100)
    return Say(json.dumps({"estimate": estimate, "p10": estimate * 0.999, "p90": estimate * 1.001}))


def run(workspace, model, flags="", split="county_public"):
    return workspace.json(f"run --solver local:{model} --split {split} {flags}")


def test_a_new_set_has_ten_queries_and_a_run_may_try_another_budget(empty, api):
    assert "10 queries each" in empty.ok(GENERATE).out and empty.receipts("dataset")[0]["queries"] == 10
    assert run(empty, "off-1", "--limit 1")["settings"]["queries"] == "10"
    assert "You have 10 queries" in api.requests[0].prompt and api.requests[1].results[0].endswith("[9 queries left.]")
    assert run(empty, "off-1", "--limit 1 --queries 1")["settings"]["queries"] == "1"
    assert "No queries are left" in api.requests[-1].results[0]
    assert "For another budget, add: --replace" in empty.ok(f"{GENERATE} --queries 5").out


@pytest.mark.parametrize(
    "line",
    [
        "generate --split public --queries 5",
        "generate --split county_public --queries 0",
        "run --solver naive --split county_public --queries 5",
        "run --solver local:m --split public --queries 5",
    ],
)
def test_a_budget_that_would_mean_nothing_is_refused(empty, line):
    assert "--queries" in empty.refused(line)


def test_public_items_can_get_another_budget_and_a_holdouts_cannot(empty):
    empty.ok(GENERATE)
    empty.ok(f"{GENERATE} --queries 5 --replace")
    first, second = empty.receipts("dataset")
    assert first["key_sha256"] == second["key_sha256"] and first["id"] != second["id"]
    assert run(empty, "off-1")["settings"]["queries"] == "5"
    assert "2 of 2 data sets" in empty.ok("verify --reproduce").out

    holdout = ("generate --split county_holdout --holdout-n 2 --holdout-seed", SALT)
    empty.ok(*holdout)
    empty.commit()
    assert empty.json(*holdout, "--queries", 5, "--replace")["datasets"][0]["queries"] == 10


def test_each_track_has_its_own_ranks_and_the_sets_own_budget_leads(empty, tmp_path):
    empty.ok(GENERATE)
    run(empty, "off-3")
    run(empty, "off-4")
    run(empty, "off-0", "--queries 40")
    empty.ok("run --solver naive --split county_public")
    items = rows(empty / "data/county_public/items.jsonl")
    answers = write_rows(tmp_path / "a.jsonl", [{"id": item["id"], "estimate": TRUTH} for item in items])
    empty.ok("submit --split county_public --name mine", answers)

    (board,) = empty.json("leaderboard")["boards"]
    assert (board["queries"], board["tracks"]) == (10, ["10 queries", "40 queries", "files"])
    assert {entry["solver"]: (entry["track"], entry["rank"], entry["tied_with"]) for entry in board["ranked"]} == {
        "local:off-3": ("10 queries", 1, []),
        "local:off-4": ("10 queries", 2, []),
        "local:off-0": ("40 queries", 1, []),
        "mine": ("files", None, None),
        "naive": (None, None, None),
    }
    assert set(re.findall(r"best model [^<]*? is ([\w:-]+)", (empty / "site/index.html").read_text())) == {
        "local:off-3"
    }
    rankings = re.findall(
        r"Ranking on county_public, ([\w ]+)(.*?)</table>", (empty / "site/county.html").read_text(), re.S
    )
    assert [name for name, _ in rankings] == board["tracks"]
    assert all("naive" in table for _, table in rankings) and "off-0" not in rankings[0][1]
    empty.ok("verify --strict")

    across = empty.ok("compare local:off-0 local:off-3").out
    assert "means differ: 40 queries against 10 queries" in across and "is ahead" not in across
    assert not empty.json("compare mine local:off-3")["splits"][0]["same_means"]
    assert "is ahead" in empty.ok("compare local:off-4 local:off-3").out


def next_season(workspace, model):
    workspace.configure(splits=["county_public"], pinned_models=[f"local:{model}"])
    workspace.ok("auto")
    draft = (workspace / "drafts/saturation.md").read_text()
    commands = re.findall(r"^    python3 -m prbench (.*)", draft, re.MULTILINE)
    for command in commands:
        workspace.ok(command)
    newest = workspace.receipts("dataset")[-1]
    return newest["level"], newest["queries"]


def test_the_draft_lowers_the_budget_as_far_as_a_ceiling_was_shown_and_then_raises_the_level(empty):
    empty.ok(f"{GENERATE} --queries 40")
    assert next_season(empty, "off-4") == (8, 40)
    assert [next_season(empty, "off-0") for _ in range(3)] == [(8, 20), (8, 10), (12, 10)]
    run(empty, "off-0", "--queries 6")
    run(empty, "off-4", "--queries 2")
    assert next_season(empty, "off-0") == (12, 6)


def test_the_draft_leaves_a_budget_within_which_nobody_has_done_the_work(empty):
    empty.ok(f"{GENERATE} --queries 2")
    assert next_season(empty, "off-4") == (8, 10)


def test_the_shipped_config_makes_both_county_splits_and_a_plain_size_does_not_enlarge_them(empty):
    (empty / "bench.config.json").write_bytes((REPOSITORY / "bench.config.json").read_bytes())
    result = empty.ok("generate --public-n 20 --holdout-n 2")
    sizes = {each["split"]: each["size"] for each in empty.receipts("dataset")}
    assert (sizes["public"], sizes["county_public"], sizes["county_holdout"]) == (20, 6, 2)
    assert "only with --split" in result.err
    assert empty.json(f"{GENERATE} --public-n 7 --replace")["datasets"][0]["items"] == 21


def test_a_workspace_that_lists_no_splits_gets_no_county(empty):
    assert len(empty.json("generate --public-n 2 --holdout-n 2")["datasets"]) == 4


@pytest.mark.parametrize(("usd", "named"), [(0.1, "cap of $0.10"), (2, "cap of 500,000 tokens")])
def test_a_dry_run_counts_the_cache_and_names_the_cap_that_comes_first(empty, usd, named):
    empty.ok(GENERATE)
    prices = {"*": {"input": 3, "output": 15}}
    empty.configure(
        splits=["county_public"],
        pinned_models=["anthropic:m"],
        prices=prices,
        spending_cap={"tokens": 500_000, "usd": usd},
    )
    forecast = empty.json("run --solver anthropic:m --split county_public --dry-run")
    uncached = empty.json("run --solver local:m --split county_public --dry-run")
    assert forecast["calls"] == 18 * 11 and 0.7 < forecast["cache_read_tokens"] / forecast["input_tokens"] < 0.9
    assert usd < forecast["cost_usd"] < 0.6 * uncached["cost_usd"]
    assert named in forecast["cap"] and named in empty.ok("auto --dry-run").out
