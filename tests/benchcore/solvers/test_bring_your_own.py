"""Programs, functions, and answers made elsewhere."""

import json
import shlex
import sys

import fake_wires
import pytest
from fake_api import Say
from helpers import REPOSITORY, rows, write_rows

import prbench
from prbench.parcel.baselines import rules
from prbench.parcel.baselines.reading import read_packet


def answer(prompt):
    return json.dumps(rules.solve(read_packet(prompt)))


def program(folder, source):
    (folder / "agent.py").write_text(source)
    return f"cmd:{shlex.quote(sys.executable)} -S agent.py"


def test_a_program_sees_the_prompt_and_the_sandbox_only(empty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRBENCH_SALT", "the salt itself")
    source = (
        "import os, sys; print(sorted(os.listdir()), 'PRBENCH_SALT' in os.environ, sys.argv[1:], len(sys.stdin.read()))"
    )
    empty.ok("generate --split strata_classic")
    report = empty.json(
        "run --split strata_classic --limit 1 --name mine --solver", program(tmp_path, source) + " ;$HOME"
    )
    said = rows(empty.replies_file(report["run"]))[0]["response"]
    assert (
        said.startswith("['corpus', 'manifest.json', 'protocol.md'] False [';$HOME'] ") and int(said.split()[-1]) > 9000
    )
    assert report["solver"] == "cmd:mine" and "agent.py" not in (empty / "receipts/ledger.jsonl").read_text()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import time; time.sleep(60)", "time limit"),
        ("raise SystemExit('boom')", "boom"),
        ("while 1: print('x' * 9999)", "MiB"),
    ],
)
def test_a_program_that_fails_gives_no_answer(workspace, tmp_path, monkeypatch, source, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in workspace.refused(
        "run --split public --limit 1 --timeout 1 --solver", program(tmp_path, source), status=1
    )
    assert not workspace.receipts("answer")


def test_answers_come_back_in_parts_and_score_as_a_run_does(workspace, tmp_path):
    prompts = [json.loads(line) for line in workspace.ok("export --split public").out.splitlines()]
    answers = [{"id": row["id"], "response": answer(row["prompt"])} for row in reversed(prompts)]
    first, second = write_rows(tmp_path / "1", answers[:6]), write_rows(tmp_path / "2", answers[5:])
    assert "4 open items" in workspace.refused("submit --split public --name lab", first, status=1)
    changed = write_rows(tmp_path / "3", [{**answers[0], "response": "better"}])
    assert "another answer" in workspace.refused("submit --split public --name lab", changed)
    assert "second answer" in workspace.refused("submit --split public --name lab", first, second)
    assert "baseline's name" in workspace.refused("submit --split public --name rules", first)
    report = workspace.json("submit --split public --name lab", second)
    assert report["items"] == workspace.json("run --solver rules --split public")["items"]
    assert workspace.receipts("run_start")[0]["kind"] == "submitted"
    workspace.ok("verify")


def test_a_batch_goes_out_and_its_failures_stay_open(workspace, tmp_path):
    assert "--sealed" in workspace.refused("export --split holdout") and not workspace.receipts("export")
    workspace.ok("export --split holdout --sealed --format openai-batch --model m -o", tmp_path / "batch")
    results = []
    for request in rows(tmp_path / "batch"):
        assert request["body"].pop("store") is False
        _, prompt, *_ = fake_wires.Chat().check(request["url"], request["body"])
        body = fake_wires.Chat().document(Say(answer(prompt)), "m")
        results.append(
            {"id": "batch_req", "custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}}
        )
    failed = [
        {**results[0], "response": None, "error": {"code": "expired"}},
        {**results[1], "response": {"status_code": 500}},
    ]
    first = write_rows(tmp_path / "1", failed + results[2:])
    assert "2 failed requests" in workspace.refused("submit --split holdout --name m", first, status=1)
    report = workspace.json("submit --split holdout --name m", first, write_rows(tmp_path / "2", results[:2]))
    assert report["composite"] > 90 and report["usage"]["input_tokens"] == 600 and "items" not in report
    assert len(workspace.receipts("export")) == 1
    assert "ledger binds" in workspace.refused("export --split public -o", workspace / "data/prompts.jsonl")


def test_a_strata_submission_can_be_submitted(empty):
    empty.ok("generate --split strata_classic")
    report = empty.json(
        "submit --split strata_classic --name mine", REPOSITORY / "submissions/examples/literalist.json"
    )
    assert report["composite"] == 100


def test_a_function_that_raises_leaves_its_item_open(workspace):
    def flaky(item):
        return 1 / 0 if item.id.endswith("2") else answer(item.prompt)

    report = prbench.run(flaky, "holdout", name="mine", root=workspace.root)
    assert not report["complete"] and "ZeroDivisionError" in str(report["failures"])
    assert prbench.run(lambda item: answer(item.prompt), "holdout", name="mine", root=workspace.root)["composite"] > 90
    with pytest.raises(prbench.BenchError, match="holdout"):
        prbench.load_items("holdout", root=workspace.root)
    item = prbench.load_items("public", root=workspace.root)[0]
    graded = prbench.grade("public", item.id, answer(item.prompt), root=workspace.root)
    assert graded.composite == workspace.json("run --solver rules --split public")["items"][0]["composite"]


def test_score_and_show_say_why_points_were_lost(workspace, tmp_path):
    answers = write_rows(
        tmp_path / "a", [{"id": "public-0001", "response": {"estimate_usd": 1, "flags": ["outliers"]}}]
    )
    scored = workspace.run("score --split public --explain --format json", answers).json
    assert "excluded_comps is missing" in str(scored["items"][0]["notes"]) and "outliers" in str(
        scored["items"][0]["notes"]
    )
    assert (scored["counts"]["errors"], scored["counts"]["unparsed"], scored["complete"]) == (9, 0, False)
    workspace.ok("generate --split strata_classic")
    assert workspace.json("show geo-01")["id"] == "classic/GEO-01"
