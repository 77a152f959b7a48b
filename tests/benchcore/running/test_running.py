"""No paid reply is lost, bought twice or miscounted."""

import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest
from fake_api import KEY, Fail, FakeApi, Say, solved
from helpers import REPOSITORY, snapshot

RUN = "run --solver local:m --split public"
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def started(workspace, line):
    words = [sys.executable, "-m", "prbench", *line.split(), "--root", str(workspace.root)]
    return subprocess.Popen(words, cwd=REPOSITORY, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_lasting_errors_leave_the_run_open_and_the_resume_asks_only_for_them(workspace, api):
    workspace.configure()
    api.respond = lambda request: Fail(500) if request.item[-1] in "37" else solved(request)
    first = workspace.run(RUN, "--format", "json")
    assert (first.status, first.json["composite"], first.json["counts"]["errors"]) == (1, None, 2)
    assert len(first.json["items"]) == 8 and first.json["unranked"]
    api.respond, api.requests = solved, []
    second = workspace.json(RUN, "--concurrency", 7)
    assert sorted(request.item for request in api.requests) == ["public-0003", "public-0007"]
    assert (second["run"], second["unranked"]) == (first.json["run"], None)
    assert workspace.json(RUN)["run"] == second["run"] and len(api.requests) == 2
    workspace.configure(models={"local:m": {"effort": "low"}})
    assert workspace.json(RUN)["run"] != second["run"]


def test_retry_after_slows_every_worker(workspace, api):
    together = threading.Barrier(2)

    def respond(request):
        if len(api.requests) <= 2 and together.wait(10) == 0:
            return Fail(429, headers={"Retry-After": "1"})
        time.sleep(0.3 if len(api.requests) <= 2 else 0)
        return solved(request)

    api.respond = respond
    workspace.ok(RUN, "--concurrency", 2)
    assert api.requests[2].time - api.requests[1].time >= 1


@pytest.mark.parametrize(
    "failure",
    [
        Fail(429, {"error": {"type": "insufficient_quota"}}),
        Fail(429, {"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}),
        Fail(429, {"error": {"details": [{"violations": [{"quotaId": "RequestsPerDay"}]}, {"retryDelay": "1s"}]}}),
        Fail(402),
        Fail(404, {"error": {"message": f"no such model for {KEY}"}}),
    ],
)
def test_a_spent_quota_or_unknown_model_stops_at_once(workspace, api, failure):
    api.respond = lambda request: failure
    assert KEY not in workspace.refused(RUN, "--concurrency", 1, status=1)
    assert len(api.requests) == 1


def test_an_item_that_is_always_rejected_scores_zero_in_the_third_run(workspace, api):
    api.respond = lambda request: Fail(400) if request.item == "public-0005" else solved(request)
    assert [workspace.run(RUN).status for _ in range(2)] == [1, 1] and len(api.requests) == 11
    report = workspace.json(RUN)
    assert (report["counts"]["items"], report["counts"]["rejected"], report["items"][4]["composite"]) == (10, 1, 0)
    workspace.ok("verify")


def test_settings_that_the_api_rejects_never_become_a_score(workspace, api):
    api.respond = lambda request: Fail(400)
    assert [workspace.run(RUN).status for _ in range(4)] == [1] * 4


def test_a_redirect_carries_no_key_and_a_proxy_is_not_used_for_loopback(workspace, api, monkeypatch):
    with FakeApi() as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        api.respond = lambda request: Fail(307, headers={"Location": f"{other.url}/local/v1/chat/completions"})
        assert "redirect" in workspace.refused(RUN, status=1)
        assert api.requests and not other.requests
        other.shutdown()


def test_a_key_in_a_reply_is_not_stored(workspace, api):
    api.respond = lambda request: Say(f"your key is {KEY}")
    workspace.ok(RUN)
    assert not any(KEY.encode() in data for data in snapshot(workspace.root).values())


@pytest.mark.parametrize("cap", [{"tokens": 500}, {"usd": 0.5}])
def test_the_spending_cap_stops_a_run_resumably(workspace, api, cap):
    workspace.configure(spending_cap=cap, prices={"local:*": {"input": 1000, "output": 1000}})
    assert "spending cap" in workspace.refused(RUN, status=1)
    assert len(api.requests) == 4
    assert [workspace.run(RUN).status for _ in range(2)] == [1, 0] and len(api.requests) == 10


def test_a_dry_run_needs_no_key_and_writes_nothing(workspace):
    workspace.configure(prices={"openai:m": {"input": 10, "output": 50}})
    before = snapshot(workspace.root)
    forecast = workspace.json("run --solver openai:m --split public --dry-run")
    assert forecast["calls"] == 10 and 5_000 < forecast["input_tokens"] < 20_000 and 1 < forecast["cost_usd"] < 1.3
    assert snapshot(workspace.root) == before
    assert "OPENAI_API_KEY" in workspace.refused("run --solver openai:m --split public")


def test_a_provider_from_the_config(workspace, api, monkeypatch):
    workspace.configure(providers={"lab": {"base_url": f"{api.url}/local/v1", "key_env": "LAB_KEY"}})
    monkeypatch.setenv("LAB_KEY", KEY)
    assert (
        workspace.json("run --solver lab:org/m:7b --split public")["complete"] and api.requests[0].model == "org/m:7b"
    )


@POSIX
def test_ctrl_c_keeps_the_replies_under_way_and_a_second_writer_is_told_who_holds_the_workspace(workspace, api):
    release = threading.Event()
    api.respond = lambda request: release.wait(30) and solved(request)
    running = started(workspace, f"{RUN} --concurrency 3")
    wait_until(lambda: len(api.requests) == 3)
    assert f"process {running.pid}" in workspace.refused("run --solver rules --split public", status=1)
    running.send_signal(signal.SIGINT)
    assert "Waiting for 3 replies" in running.stdout.readline()
    release.set()
    assert "Traceback" not in running.communicate(timeout=30)[0] and running.returncode == 1
    assert len(workspace.receipts("answer")) == 3
    workspace.ok("verify")


def test_faults_and_kills_end_in_the_scores_of_a_clean_run(empty, api):
    rng, bought_twice = random.Random(4), []
    faults = [Fail(429, headers={"retry-after-ms": "5"}), Fail(500), Fail(529), "reset", "stall", "broken", "html"]
    empty.configure(network={"backoff_seconds": 0.001, "attempts": 2, "idle_seconds": 0.5}, concurrency=8)
    empty.ok("generate --split public --public-n 200")
    stored = empty.replies_file(2)

    def respond(request):
        lines = stored.read_bytes().split(b"\n")[:-1] if stored.exists() else []
        bought_twice.extend(line for line in lines if f'"{request.item}"'.encode() in line and request.time > since)
        return rng.choice(faults) if rng.random() < 0.3 else solved(request)

    api.respond = respond
    for _ in range(6):
        since, enough = time.monotonic(), len(api.requests) + rng.randrange(5, 40)
        running = started(empty, "run --solver anthropic:m --split public")
        wait_until(lambda enough=enough: len(api.requests) >= enough)
        running.kill()
        running.communicate()
        with (stored if stored.exists() and rng.random() < 0.5 else empty / "receipts/ledger.jsonl").open("ab") as torn:
            torn.write(b'{"half a li')
    results = [empty.run("run --solver anthropic:m --split public --format json") for _ in range(8)]
    clean = empty.json("run --solver rules --split public")
    assert results[-1].status == 0 and results[-1].json["items"] == clean["items"] and not bought_twice
    assert empty.json("verify")["answers"]["rescored"] == 400
