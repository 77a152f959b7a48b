"""An agent's transcript, its report, its time limit, and its scratch folder."""

import json
import shlex
import sys

import pytest
from helpers import rows, snapshot

import prbench

PYTHON = f"cmd:{shlex.quote(sys.executable)} -S"
RUN = "run --split public --name agent"


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def write(source):
        (tmp_path / "agent.py").write_text(f"import os, sys, time\n{source}")
        return f"--solver={PYTHON} agent.py"

    return write


def reporting(text):
    return f"with open(os.environ['PRBENCH_REPORT'], 'w') as file: file.write({text!r})\n"


def test_standard_error_is_kept_masked_and_shortened(season, agent, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789abcdef")
    # The secret lies across the cut.
    source = "sys.stderr.write('start'.ljust(9990) + os.environ['MY_API_KEY'] + 'x' * 50000 + 'end')"
    run = season.json(f"{RUN} --limit 1", agent(source))["run"]
    shown = season.ok(f"show 1 --run {run}").out
    assert "[program] start" in shown and "[redacted]\n[40,003 characters left out]" in shown and "xend" in shown
    season.ok("verify")


def test_a_sealed_transcript_is_not_published(season, agent, tmp_path):
    run = season.json("run --split holdout --name agent", agent("sys.stderr.write('my thoughts')"))["run"]
    season.ok("leaderboard")
    season.ok("bundle -o", tmp_path / "bundle.zip")
    holding = [name for name, data in snapshot(season.root).items() if b"my thoughts" in data]
    assert holding == [f"results/{run:06d}/replies.jsonl"]
    assert b'"text":"my thoughts"' not in (tmp_path / "bundle.zip").read_bytes()


def test_a_program_reports_tokens_and_a_cut_off(season, agent):
    text = json.dumps({"input_tokens": 7, "output_tokens": 2, "cut_off": True})
    report = season.json(RUN, agent(reporting(text)))
    assert (report["usage"]["input_tokens"], report["usage"]["output_tokens"]) == (28, 8)
    assert {item["outcome"] for item in report["items"]} == {"truncated"}
    printed = season.json("run --split public --limit 1 --name other", agent(f"print({text!r})"))
    assert printed["usage"]["input_tokens"] == 0
    season.ok("verify")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"input_token": 1}', "Did you mean 'input_tokens'"),
        ('{"output_tokens": -1}', "out of range"),
        ('{"cache_read_tokens": 1}', "exceed input_tokens"),
        ('{"reasoning_tokens": 1}', "exceed output_tokens"),
        pytest.param(" " * 10_001, "10,000 bytes", id="large"),
    ],
)
def test_a_bad_report_leaves_the_item_open(season, agent, text, cause):
    said = season.refused(f"{RUN} --limit 1", agent(reporting(text)), status=1)
    assert "PRBENCH_REPORT" in said and cause in said


def test_a_function_reports_with_a_reply(season):
    def run(name, reply):
        return prbench.run(lambda item: reply, "public", name=name, root=season.root)

    report = run("counted", prbench.Reply({"estimate_usd": 1}, input_tokens=5, output_tokens=1))
    assert report["usage"]["input_tokens"] == 20 and report["items"][0]["outcome"] == "answered"
    assert run("cut", prbench.Reply("", cut_off=True))["items"][0]["outcome"] == "truncated"
    assert "input_tokens: expected a whole number" in str(run("bad", prbench.Reply("", input_tokens="5"))["failures"])


def test_on_timeout_zero_ends_an_open_run(season, agent):
    solver = agent(reporting('{"input_tokens": 3}') + "print('stuck', file=sys.stderr, flush=True); time.sleep(60)")
    line = f"{RUN} --timeout 1 --concurrency 4"
    assert "--on-timeout zero" in season.refused(line, solver, status=1)
    report = season.json(f"{line} --on-timeout zero", solver)
    assert report["run"] == season.receipts("run_start")[3]["seq"] and report["settings"]["timeout"] == "1"
    assert report["complete"] and report["composite"] == 0 and report["usage"]["input_tokens"] == 12
    stored = rows(season.replies_file(report["run"]))[0]
    assert stored["finish"] == "length" and stored["transcript"][0]["text"] == "stuck"
    assert "cmd: solver" in season.refused("run --split public --solver rules --on-timeout zero")


@pytest.mark.parametrize("limit", ["", "--timeout 30"])
def test_a_run_that_recorded_no_time_limit_is_still_the_same_run(season, agent, limit):
    line = f"{RUN} {limit}"
    season.refused(line, agent("sys.exit(1)"), status=1)
    receipts = season.receipts()
    start = receipts[-2]
    assert start["settings"].pop("timeout") == ("30" if limit else "600")
    season.rechain(receipts)

    solver = agent("print('{}')")
    assert season.json(line, solver)["run"] == start["seq"]
    assert "finished already" in season.ok(line, solver).err
    assert season.json(f"{line} --again", solver)["unranked"] == f"repeats run {start['seq']}"
    season.ok("verify")


def test_only_a_limit_other_than_the_default_is_in_the_label(season, agent):
    assert "timeout" not in season.ok(RUN, agent("")).out
    assert "timeout=30" in season.ok(f"{RUN} --timeout 30", agent("")).out


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("-m helper", "Set PYTHONPATH"),
        ("-c 'import helper'", "Set PYTHONPATH"),
        ("""-c 'open("my notes.txt")'""", "Use its full path"),
        ("""-c 'open("logs/new.txt", "w")'""", "Use its full path"),
        ("""-c 'open("nowhere.txt")'""", None),
        ("-m nowhere", None),
    ],
)
def test_a_failure_that_the_scratch_folder_causes_says_so(season, agent, tmp_path, words, remedy):
    (tmp_path / "helper.py").touch()
    (tmp_path / "my notes.txt").touch()
    (tmp_path / "logs").mkdir()
    said = season.refused(f"{RUN} --limit 1 --solver", f"{PYTHON} {words}", status=1)
    assert ("scratch folder" in said) == bool(remedy)
    assert remedy is None or remedy in said
    assert str(tmp_path) not in (season / "receipts/ledger.jsonl").read_text()
