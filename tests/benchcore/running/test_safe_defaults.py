"""Under default settings, a second try is counted, a sealed figure stays sealed, and no paid reply is lost."""

import json
import shutil
import subprocess
import sys
import threading

import pytest
from fake_api import Fail, Say, solved
from helpers import REPOSITORY, SALT, rows, write_rows

from benchcore.workspace import lifecycle

RUN = "run --solver local:m --split public --concurrency 1"


def kill_at(workspace, api, item):
    """Start the run, and kill it when it asks about this item."""
    asked, killed = threading.Event(), threading.Event()

    def respond(request):
        if request.item == item:
            asked.set()
            killed.wait(30)
        return solved(request)

    api.respond = respond
    words = [sys.executable, "-m", "prbench", *RUN.split(), "--root", str(workspace.root)]
    with subprocess.Popen(words, cwd=REPOSITORY, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        assert asked.wait(30)
        running.kill()
    killed.set()
    api.respond = solved


def entry_of(workspace, solver, split="public"):
    (board,) = (each for each in workspace.json("leaderboard")["boards"] if each["split"] == split)
    (entry,) = (each for each in board["ranked"] if each["solver"] == solver)
    return entry


def test_every_restart_and_every_adopted_reply_is_shown(workspace, api):
    kill_at(workspace, api, "public-0003")
    kill_at(workspace, api, "public-0008")
    run = workspace.receipts("run_start")[-1]["seq"]
    workspace.ok("rescore")  # Any command that writes gives receipts to the replies that the kill left without.
    before = sum(answer.get("adopted", False) for answer in workspace.receipts("answer"))
    with workspace.replies_file(run).open("ab") as file:
        file.write(b'{"id":"public-0010","response":"mine"}\n')
    workspace.ok(RUN)
    entry = entry_of(workspace, "local:m")
    assert (entry["resumed"], entry["adopted"]) == (2, before + 1)
    assert "without a receipt" in workspace.ok("verify").text
    assert "adopted" in (workspace / "site/index.html").read_text()


def test_spaces_make_no_other_solver(workspace, api):
    first = workspace.json(RUN)["run"]
    assert workspace.json("run --split public --solver", "local: m ")["run"] == first


def test_only_five_submissions_get_sealed_totals(season, tmp_path):
    items = rows(season / "data/holdout/items.jsonl")
    answers = write_rows(tmp_path / "a.jsonl", [{"id": item["id"], "estimate_usd": 200_000} for item in items])
    reports = [season.json(f"submit --split holdout --name guess-{number}", answers) for number in range(7)]
    assert [report["composite"] is not None for report in reports] == [True] * 5 + [False] * 2
    assert season.json("submit --split holdout --name guess-0 --again", answers)["composite"] is None
    season.ok("verify")

    raised = season.copy(tmp_path / "raised")
    raised.configure(sealed_submissions=6)
    assert raised.json("submit --split holdout --name one-more", answers)["composite"] is not None
    raised.ok("leaderboard")
    assert any("lets 6 submitted runs" in page.read_text() for page in (raised / "site").glob("*.html"))

    season.ok("reveal --salt", SALT)
    assert entry_of(season, "guess-6", "holdout")["composite"] == entry_of(season, "guess-0", "holdout")["composite"]
    season.ok("verify --strict")


def test_a_model_that_knows_only_the_public_set_leads_nothing(workspace, api):
    api.respond = lambda request: solved(request) if request.item.startswith("public") else Say("No idea.")
    workspace.ok("run --solver local:crammer --split public --split holdout")
    api.respond = lambda request: Say(json.dumps({**json.loads(solved(request).text), "flags": None}))
    workspace.ok("run --solver local:honest --split public")
    crammer, honest = entry_of(workspace, "local:crammer"), entry_of(workspace, "local:honest")
    assert crammer["composite"] > honest["composite"]
    assert (crammer["marks"], crammer["rank"], honest["marks"], honest["rank"]) == (["contaminated"], None, [], 1)
    workspace.ok("retract --reason oops", workspace.receipts("run_start")[1]["seq"])
    assert entry_of(workspace, "local:crammer")["marks"] == ["contaminated"]


def test_a_retraction_and_other_settings_clear_no_mark(workspace, api):
    api.respond = lambda request: solved(request) if request.item.startswith("public") else Say("No idea.")
    workspace.ok("run --solver local:crammer --split public --split holdout")
    workspace.ok("retract --reason oops", workspace.receipts("run_start")[0]["seq"])
    workspace.ok("run --solver local:crammer --split public --max-output-tokens 32000")
    assert entry_of(workspace, "local:crammer")["marks"] == ["contaminated"]


def test_submissions_under_a_models_name_do_not_mark_it(workspace, api, tmp_path):
    workspace.ok("run --solver local:rival --split public --split holdout")
    for split, run in zip(("public", "holdout"), workspace.receipts("run_start")):
        replies = rows(workspace.replies_file(run["seq"]))
        answers = [{"id": each["id"], "response": each["response"] if split == "public" else "{}"} for each in replies]
        workspace.ok(f"submit --split {split} --name LOCAL:RIVAL", write_rows(tmp_path / "a.jsonl", answers))
    rival = entry_of(workspace, "local:rival")
    assert (rival["marks"], rival["rank"]) == ([], 1)
    assert entry_of(workspace, "LOCAL:RIVAL")["marks"] == ["submitted", "contaminated"]


def test_two_holdouts_never_share_a_seed(empty, monkeypatch):
    """Revealing the first would publish the key of the second."""
    again = ("generate --replace --split holdout --holdout-n 2 --holdout-seed", SALT)
    empty.ok("generate --split holdout --holdout-n 3 --holdout-seed", SALT)
    empty.commit()
    assert "new seed" in empty.refused(*again) and "same seed" not in empty.ok("verify").out
    monkeypatch.setattr(lifecycle, "_require_new", lambda history, record: None)
    empty.ok(*again)
    first, second = (record["id"] for record in empty.receipts("dataset"))
    assert f"WARNING: {second} has the same seed as {first}" in empty.ok("verify").out


def test_a_secret_that_would_mask_the_answers_own_fields_is_refused(workspace, api, monkeypatch):
    monkeypatch.setenv("PRBENCH_SALT", "excluded_comps")
    assert "piece of the prompt" in workspace.refused(RUN) and not api.requests


@pytest.mark.parametrize(
    "name", ["local:big-modle", "locl:big-model", "big-model", "local:Big-Model", "local:bigmodel*"]
)
def test_a_mistyped_price_stops_before_any_call(workspace, api, name):
    free, dear = {"input": 0, "output": 0}, {"input": 5, "output": 25}
    workspace.configure(prices={"*": free, name: dear}, spending_cap={"usd": 1})
    assert name in workspace.refused("run --solver local:big-model --split public") and not api.requests
    workspace.ok("run --solver local:other --split public --limit 1")


def test_no_call_is_made_where_replies_cannot_be_stored(workspace, api):
    shutil.rmtree(workspace / "results", ignore_errors=True)
    (workspace / "results").write_text("")  # Root may write to any folder.
    assert "No call was made" in workspace.refused(RUN) and not api.requests


def test_reveal_names_the_run_that_it_would_strand(season, api):
    season.configure()
    api.respond = lambda request: Fail(500) if request.item.endswith("2") else solved(request)
    season.refused("run --solver local:m --split holdout", status=1)
    assert "local:m on holdout, has 2 of 3" in season.refused("reveal --salt", SALT, status=1)
    assert not season.receipts("reveal")
    season.ok("reveal --abandon-runs --salt", SALT)
    season.ok("verify")


def test_a_folder_of_prompts_goes_out_and_a_folder_of_replies_comes_back(season, tmp_path):
    season.ok("export --split public -o", f"{tmp_path}/prompts/")
    items = rows(season / "data/public/items.jsonl")
    assert [path.read_text() for path in sorted((tmp_path / "prompts").glob("*.txt"))] == [i["prompt"] for i in items]
    assert "holds no answer" in season.refused("submit --split public --name chat", tmp_path / "prompts")
    (tmp_path / "replies").mkdir()
    for row, encoding in zip(rows(season.replies_file(4)), ("utf-8", "utf-8-sig", "utf-16", "utf-8")):
        (tmp_path / f"replies/{row['id']}.txt").write_text(f"Here you are:\r\n{row['response']}", encoding)
    (tmp_path / "replies/.DS_Store").write_bytes(b"\0")
    submitted = season.json("submit --split public --name chat", tmp_path / "replies")
    assert submitted["composite"] == season.json("run --solver rules --split public")["composite"]
    entry = entry_of(season, "chat")
    assert (entry["marks"], entry["rank"]) == (["submitted"], None)
