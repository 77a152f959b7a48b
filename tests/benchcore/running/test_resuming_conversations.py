"""A conversation that breaks midway goes on from its last stored turn."""

import os
import signal
import subprocess
import sys
import threading
import zipfile

import pytest
from fake_api import KEY, PROVIDERS, Fail, Say
from helpers import REPOSITORY, rows, snapshot

RUN = "run --solver local:m --split strata_classic --scaffold tools --limit 1"
TURNS = 6


def reading(request):
    if len(request.results) == TURNS - 1:
        return Say("{}")
    return Say(f"My key is {KEY}.", calls=[("list_files", {})])


def failing_at(turn):
    return lambda request: Fail(500) if len(request.results) == turn - 1 else reading(request)


def journals(workspace):
    return list(workspace.root.glob("results/*/turns-*"))


@pytest.fixture(autouse=True)
def classic(empty, api):
    empty.configure(network={"attempts": 1})
    empty.ok("generate --split strata_classic")
    api.respond = reading


@pytest.mark.parametrize("provider", PROVIDERS)
def test_after_a_server_fault_no_turn_is_bought_again(empty, api, provider):
    run = RUN.replace("local", provider)
    api.respond = failing_at(3)
    assert empty.run(run, "--format", "json").json["usage"]["input_tokens"] == 200
    assert empty.json(run, "--dry-run")["calls"] == 2
    (journal,) = journals(empty)
    assert KEY not in journal.read_text()
    with journal.open("a") as file:
        file.write('{"half a li')
    api.respond = failing_at(5)
    empty.refused(run, status=1)
    api.respond = reading
    report = empty.json(run)
    assert [len(request.results) for request in api.requests] == [0, 1, 2, 2, 3, 4, 4, 5]
    (stored,) = rows(empty.replies_file(report["run"]))
    assert (report["usage"]["input_tokens"], stored["output_tokens"], len(stored["transcript"])) == (600, 180, 15)
    assert not journals(empty)


def test_stored_turns_pass_verify_and_are_never_published(empty, api, tmp_path):
    api.respond = failing_at(3)
    empty.refused(RUN, status=1)
    empty.ok("verify")
    empty.ok("leaderboard")
    empty.ok("bundle -o", tmp_path / "bundle.zip")
    assert not [name for name in zipfile.ZipFile(tmp_path / "bundle.zip").namelist() if "turns-" in name]
    assert not any(b"My key is" in data for data in snapshot(empty / "site").values())
    journals(empty)[0].with_name("turns-notes.jsonl").touch()
    assert "no receipt refers" in empty.refused("verify", status=1)


def test_turns_that_outlive_their_reply_are_removed_and_damaged_ones_are_named(empty, api):
    api.respond = failing_at(3)
    empty.refused(RUN, status=1)
    (journal,) = journals(empty)
    stored = journal.read_bytes()
    api.respond = reading
    journal.write_bytes(b"[]\n" + stored)
    assert f"{journal.name}:1: not a stored turn" in empty.refused(RUN, status=1)
    journal.write_bytes(stored)
    empty.ok(RUN)
    journal.write_bytes(stored)
    empty.ok(RUN)
    assert not journals(empty)


def test_the_cap_is_checked_between_turns_and_stored_turns_are_not_charged_again(empty, api):
    empty.configure(spending_cap={"tokens": 300})
    assert "spending cap" in empty.refused(RUN, status=1)
    assert len(api.requests) == 3
    assert empty.json(RUN)["usage"]["input_tokens"] == 600 and len(api.requests) == TURNS


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("name", "calls"), [("SIGINT", TURNS), ("SIGKILL", TURNS + 1)])
def test_a_signal_costs_at_most_the_turn_under_way(empty, api, name, calls):
    arrived, release = threading.Event(), threading.Event()

    def respond(request):
        if len(request.results) == 2:
            arrived.set()
            release.wait(30)
        return reading(request)

    api.respond = respond
    words = [sys.executable, "-m", "prbench", *RUN.split(), "--root", str(empty.root)]
    running = subprocess.Popen(words, cwd=REPOSITORY, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert arrived.wait(30)
    running.send_signal(getattr(signal, name))
    running.stdout.readline()  # The signal has been heeded once the process says so, or is gone.
    release.set()
    running.communicate(timeout=30)
    assert len(api.requests) == 3
    empty.ok("verify")
    assert empty.json(RUN)["usage"]["input_tokens"] == 600 and len(api.requests) == calls
