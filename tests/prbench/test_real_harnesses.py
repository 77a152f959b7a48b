"""The real Inspect and the real Harbor give the scores of `run`, and their results come back through `submit`."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fake_api import Say, solved
from helpers import REPOSITORY, SALT
from strata_helpers import answers

import prbench

pytestmark = pytest.mark.harness


def harness(workspace, line, **variables):
    program, *words = line.split()
    environment = {**os.environ, "HARBOR_TELEMETRY": "0", "LITELLM_LOCAL_MODEL_COST_MAP": "True", **variables}
    command = [Path(sys.executable).with_name(program), *words]
    done = subprocess.run(command, cwd=workspace.root, env=environment, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr


def metrics_in(log):
    return {name: metric for score in log["results"]["scores"] for name, metric in score["metrics"].items()}


def reads_documents(request):
    if len(request.results) < 2:
        return Say(calls=[("read_file", {"path": "protocol.md"}) if request.results else ("list_files", {})])
    assert not any(result.startswith("Error") for result in request.results)
    return Say(json.dumps(answers()[request.item] if request.item < "SRC" else {"series": []}))


def queries_the_sales(request):
    if not request.results:
        return Say(calls=[("sql", {"query": "SELECT round(avg(price)) FROM sales"})])
    assert "2 queries left" in request.results[0]
    mean = float(request.results[0].splitlines()[1])
    return Say(json.dumps({"estimate": mean, "p10": 0.8 * mean, "p90": 1.2 * mean}))


@pytest.mark.parametrize(
    ("task", "split", "options", "flags", "respond", "track"),
    [
        ("parcel", "public_hard", "", "", solved, None),
        ("strata", "strata_classic", "-T tools=true", "--scaffold tools", reads_documents, None),
        ("county", "county_public", "-T queries=3", "--queries 3", queries_the_sales, "3 queries"),
    ],
)
def test_inspect_gives_the_scores_of_run(empty, api, task, split, options, flags, respond, track):
    api.respond = respond
    empty.ok(f"generate --split {split} --public-n 2")
    ours = empty.json(f"run --solver local:m --split {split} {flags}")
    harness(
        empty, f"inspect eval prbench/{task} -T split={split} {options} --model openai-api/local/m --log-format json"
    )
    (path,) = (empty / "logs").glob("2*.json")
    log = json.loads(path.read_text())
    assert log["status"] == "success", log.get("error")
    metrics = metrics_in(log)
    assert metrics["composite"]["value"] == ours["composite"] > 0
    assert math.isnan(metrics["stderr"]["value"]) == (split == "strata_classic")  # That split is one world.

    back = empty.json(f"submit --split {split} --name via-inspect", path)
    assert back["items"] == ours["items"] and back["usage"]["input_tokens"] > 0
    (entry,) = (each for each in empty.json("leaderboard")["boards"][0]["ranked"] if each["solver"] == "via-inspect")
    assert (entry["track"], entry["marks"], entry["settings"]["harness"]) == (track, ["submitted"], "inspect")
    empty.ok("verify --strict")
    used = {json.loads(line)["queries_used"] for line in empty.ok("table --format json").out.splitlines()}
    assert used == {1 if track else None}


def test_one_county_has_no_standard_error_and_the_rest_can_follow(empty, api):
    api.respond = queries_the_sales
    empty.ok("generate --split county_public --public-n 2")
    for part, items, status in [("first", "3", 1), ("rest", "4-6", 0)]:
        options = f"-T queries=3 --limit {items} --log-format json --log-dir {part}"
        harness(empty, f"inspect eval prbench/county --model openai-api/local/m {options}")
        (path,) = (empty / part).glob("2*.json")
        assert math.isnan(metrics_in(json.loads(path.read_text()))["stderr"]["value"])
        assert empty.run("submit --split county_public --name parts", path).status == status
    empty.ok("verify --strict")


def test_a_log_of_fresh_problems_is_scored_and_cannot_be_submitted(season, api):
    harness(season, "inspect eval prbench/parcel -T seed=7 -T count=3 --model openai-api/local/m --log-format json")
    (path,) = (season / "logs").glob("2*.json")
    assert metrics_in(json.loads(path.read_text()))["composite"]["value"] > 80
    assert "is no item of" in season.refused("submit --split public --name fresh", path)


def harbor(workspace, agent, limit):
    line = f"harbor run -p tasks -a {agent} --env local_environment:LocalEnvironment -o jobs --job-name job -l {limit}"
    harness(workspace, line, PYTHONPATH=str(REPOSITORY / "tests"))
    return sorted((workspace / "jobs/job").glob("*/verifier"))


@pytest.mark.parametrize(("split", "size"), [("public_frontier", 3), ("strata_classic", 1), ("county_public", 1)])
def test_harbors_oracle_earns_our_scores(empty, split, size):
    empty.ok(f"generate --split {split} --public-n {size}")
    empty.ok(f"export --split {split} --format harbor -o", empty / "tasks")
    trials = harbor(empty, "oracle", 3)
    assert len(trials) == 3
    for trial in trials:
        item = json.loads((trial / "item.json").read_text())["id"]
        ours = prbench.grade(split, item, (trial / "answer.txt").read_text(), root=empty.root)
        rewards = json.loads((trial.parent / "result.json").read_text())["verifier_result"]["rewards"]
        assert rewards == {"reward": ours.reward, "composite": ours.composite} and ours.composite > 70
    back = empty.run(f"submit --split {split} --name via-harbor --format json", empty / "jobs/job").json
    assert (back["answered"], back["settings"]["harness"]) == (3, "harbor")
    empty.ok("verify")


def test_a_sealed_job_is_only_collected_and_graded_by_submit(season):
    season.ok("export --split holdout --sealed --format harbor -o", season / "tasks")
    assert len(harbor(season, "nop", 3)) == 3
    assert season.json("submit --split holdout --name idle", season / "jobs/job")["composite"] == 0
    season.ok("reveal --salt", SALT)
    season.ok("verify --strict")
