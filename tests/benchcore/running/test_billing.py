"""All that is billed is stored, shown, priced and held against the cap, and caching lowers it."""

import csv
import json

import pytest
from fake_api import PROVIDERS, Fail, Raw, Say, solved
from fake_wires import THOUGHT
from helpers import rows

from tools.bench.vendor_caches import CachingServer, Pace


def completion(finish="stop", **usage):
    choice = {"message": {"content": '{"estimate_usd": 1}'}, "finish_reason": finish}
    return Raw(json.dumps({"choices": [choice], "usage": usage}), "application/json")


@pytest.mark.parametrize(
    "usage",
    [
        {"completion_tokens": 100, "total_tokens": 21_100},
        {"completion_tokens": 100, "completion_tokens_details": {"reasoning_tokens": 20_000}},
        {
            "completion_tokens": 20_100,
            "total_tokens": 21_100,
            "completion_tokens_details": {"reasoning_tokens": 20_000},
        },
    ],
)
def test_reasoning_counts_once_however_it_is_reported(workspace, api, usage):
    workspace.configure(prices={"*": {"input": 0, "output": 15}}, spending_cap={"usd": 1}, concurrency=1)
    api.respond = lambda request: completion(prompt_tokens=1000, **usage)
    report = workspace.run("run --solver local:m --split public --format json").json
    assert len(api.requests) == 4 and "spending cap" in report["stopped"]
    assert (report["usage"]["output_tokens"], report["usage"]["reasoning_tokens"]) == (80_400, 80_000)


def test_a_billed_fault_counts_against_the_cap(workspace, api):
    workspace.configure(spending_cap={"tokens": 50_000}, concurrency=1)
    api.respond = lambda request: completion("aborted", prompt_tokens=1000, completion_tokens=30_000)
    assert "spending cap" in workspace.refused("run --solver local:m --split public", status=1)
    assert len(api.requests) == 2


@pytest.mark.parametrize(("cache_prices", "cost"), [({}, 0.535), ({"cache_read": 500, "cache_write": 2000}, 1.0)])
def test_cache_reads_and_writes_have_prices_of_their_own(workspace, api, monkeypatch, cache_prices, cost):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{api.url}/local/v1")
    prices = {"*": {"input": 1000, "output": 0, **cache_prices}}
    workspace.configure(providers={"openai": {"api": "chat"}}, prices=prices)
    details = {"cached_tokens": 600, "cache_write_tokens": 300}
    api.respond = lambda request: completion(prompt_tokens=1000, completion_tokens=5, prompt_tokens_details=details)
    said = workspace.ok("run --solver openai:m --split public --limit 1").out
    assert workspace.json("run --solver openai:m --split public --limit 1")["usage"]["cost_usd"] == cost
    assert "1,000 in (600 read from the cache, 300 written to the cache)" in said
    workspace.ok("verify")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_reasoning_is_kept_apart_from_the_answer(workspace, api, provider):
    report = workspace.json(f"run --solver {provider}:m --split public --limit 1")
    (stored,) = rows(workspace.replies_file(report["run"]))
    assert (stored["reasoning"], stored["response"]) == (THOUGHT, solved(api.requests[0]).text)
    assert f"[reasoning] {THOUGHT}" in workspace.ok("show public-0001").out


def test_a_price_that_is_added_later_applies_and_is_marked(workspace, api):
    run = "run --solver local:m --split public"
    assert workspace.json(run)["usage"]["cost_usd"] is None
    workspace.configure(prices={"local:m": {"input": 1000, "output": 2000}})
    assert "$1.60 (price added later)" in workspace.ok(run).out
    workspace.ok("leaderboard")
    assert "price added later" in (workspace / "site/index.html").read_text()
    (row,) = csv.DictReader((workspace / "site/results.csv").read_text().splitlines())
    assert (row["cost_usd"], row["price_added_later"]) == ("1.6", "yes")
    workspace.configure()
    workspace.ok("verify")


@pytest.mark.parametrize("solver", ["anthropic:claude-sonnet-5", "openai:gpt-5.6", "openai:gpt-5.5"])
def test_only_a_worlds_first_call_misses_the_cache(empty, monkeypatch, solver):
    empty.ok("generate --split strata_classic")
    with CachingServer((), Pace(1, 1, 60)) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        report = empty.json(f"run --solver {solver} --split strata_classic --limit 8 --concurrency 8")
        server.shutdown()
    stored = rows(empty.replies_file(report["run"]))
    assert [row.get("cache_read_tokens", 0) > 0.8 * row["input_tokens"] for row in stored] == [False] + [True] * 7


@pytest.mark.parametrize("provider", PROVIDERS)
def test_caching_changes_no_prompt_and_a_server_may_turn_it_down(empty, api, provider):
    empty.ok("generate --split strata_classic")
    empty.ok("export --split strata_classic -o", empty / "prompts.jsonl")
    api.respond = lambda request: Fail(400) if "cache" in json.dumps(request.body) else Say('{"series": []}')
    assert empty.json(f"run --solver {provider}:m --split strata_classic --limit 2")["answered"] == 2
    assert {request.prompt for request in api.requests} == {row["prompt"] for row in rows(empty / "prompts.jsonl")[:2]}
    assert len(api.requests) <= 3
