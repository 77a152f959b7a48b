"""An operator who holds every file tries to make a model look better."""

import json
import shutil
import threading
import zipfile

import pytest
from fake_api import Fail, Say, solved
from helpers import SALT, Workspace, process, rows, write_rows

from benchcore.base import files
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer

SEALED_END = 20


def board(workspace, split):
    return next(each for each in workspace.json("leaderboard")["boards"] if each["split"] == split)


def page(workspace, name):
    return (workspace / "site" / name).read_text("utf-8")


def raise_the_scorer(monkeypatch):
    monkeypatch.setattr(ParcelScorer, "scorer_version", PARCEL.scorer_version + 1)


def forge_the_sealed_total(season):
    receipts = season.receipts()
    summary = receipts[SEALED_END]["summary"]
    summary.update(composite=120_000, components=dict.fromkeys(summary["components"], 120_000))
    season.rechain(receipts)


def test_a_scorer_that_the_verifier_does_not_know_never_passes(season):
    oracle = season.json("run --solver oracle --split public")["run"]
    grades = next((season / f"results/{oracle:06d}").glob("grades-*"))
    shutil.copy(grades, season / "results/000010/grades-v99.jsonl")
    end = season.receipts("run_end")[-1]
    rescore = {"type": "rescore", "time": end["time"], "run": 10, "scorer": 99, "summary": end["summary"]}
    season.rechain([*season.receipts(), {**rescore, "grades_sha256": files.sha256(grades.read_bytes())}])
    assert "scorer 99" in season.refused("verify", status=1)
    season.refused("leaderboard", status=1)


@pytest.mark.parametrize("scorer", [0, -1, 99])
def test_nor_does_it_on_a_sealed_set_whose_key_is_away(season, scorer):
    shutil.rmtree(season / "data/holdout")
    receipts = season.receipts()
    receipts[16]["scorer"] = receipts[SEALED_END]["scorer"] = scorer
    season.rechain(receipts)
    assert f"scorer {scorer}" in season.refused("verify", status=1)


def test_a_forged_sealed_total_fails_after_the_reveal_although_exact_totals_supersede_it(season):
    forge_the_sealed_total(season)
    season.ok("reveal --salt", SALT)
    assert "totals of run 16 don't reproduce" in season.refused("verify", status=1)


def test_raising_the_scorer_turns_a_forged_total_into_a_public_correction(season, monkeypatch):
    true_score = board(season, "holdout")["ranked"][0]["composite"]
    shutil.rmtree(season / "site")
    forge_the_sealed_total(season)
    season.ok("reveal --salt", SALT)
    raise_the_scorer(monkeypatch)
    season.ok("rescore")

    (correction,) = season.json("verify --strict")["corrections"]
    assert (correction["run"], correction["recorded"]["composite"]) == (16, 12)
    assert correction["today"]["composite"] == true_score
    *_, warning, verdict = season.ok("verify").out.splitlines()
    assert "WARNING: 1 correction" in warning and verdict == "[verify] PASS"
    assert f"recorded 12.0, and scorer {PARCEL.scorer_version} gives {true_score:.1f}" in season.ok("verify").out
    assert board(season, "holdout")["corrections"] == [correction]
    assert all(text in page(season, "standard.html") for text in ("Corrections", ">12.0<", "corrected"))
    season.ok("verify --strict")


def test_an_auditor_without_the_key_sees_a_sealed_correction_too(season, monkeypatch):
    forge_the_sealed_total(season)
    raise_the_scorer(monkeypatch)
    season.ok("rescore")
    shutil.rmtree(season / "data/holdout")
    assert [each["recorded"]["composite"] for each in season.json("verify")["corrections"]] == [12]
    assert "by the operator's word" in season.ok("verify").out


def test_an_older_score_that_todays_scorer_gives_too_is_confirmed(season, monkeypatch):
    raise_the_scorer(monkeypatch)
    verdict = season.json("verify --strict")
    assert (verdict["corrections"], verdict["warnings"], verdict["answers"]["older_scorer"]) == ([], [], 11)


def test_only_a_sealed_sets_withheld_files_go_without_a_warning(season):
    season.replies_file(16).unlink()
    *_, warning, verdict = season.ok("verify").out.splitlines()
    assert warning.startswith("[verify] WARNING: not checked: run 16") and verdict == "[verify] PASS"
    shutil.rmtree(season / "data/holdout")
    said = season.ok("verify").out
    assert "not checked" in said and "WARNING" not in said


def test_naming_another_release_to_excuse_a_false_baseline_gets_a_warning(season):
    receipts = season.receipts()
    receipts[10].update(solver="blind", release="0.0")
    season.rechain(receipts)
    assert "WARNING: not checked: run 10" in season.ok("verify --reproduce").out


def test_tries_with_other_settings_are_counted_and_the_draft_leads_with_the_first(workspace, api):
    for cap in range(32_000, 32_005):
        api.respond = solved if cap == 32_004 else lambda request: Say("{}")
        settings = {"local:m": {"max_output_tokens": cap}}
        workspace.configure(models=settings, pinned_models=["local:m"], splits=["public"])
        workspace.ok("run --solver local:m --split public")
    workspace.ok("auto")

    results = json.loads(page(workspace, "results.json"))
    entries = [entry for entry in results["boards"][0]["ranked"] if entry["solver"] == "local:m"]
    assert [(entry["tries"], entry["try"]) for entry in entries] == [(5, 5), (5, 1), (5, 2), (5, 3), (5, 4)]
    assert "5 tries; this is try 5" in page(workspace, "index.html")
    (draft,) = (workspace / "drafts").glob("*local-m.md")
    text = draft.read_text()
    assert "| public | 0.0 of 100 |" in text and "5 tries; this is try 1" in text and "Try 5" in text
    assert "ahead of" not in text and "behind" not in text


def test_a_run_that_was_stopped_short_and_retracted_counts_as_a_try(workspace, api):
    workspace.configure()
    api.respond = lambda request: Fail(500) if request.item.endswith("10") else solved(request)
    first = workspace.run("run --solver local:m --split public --format json").json["run"]
    workspace.ok(f"retract {first} --reason unlucky")
    api.respond = solved
    workspace.ok("run --solver local:m --split public")
    assert board(workspace, "public")["ranked"][0]["tries"] == 2
    assert "2 tries; this is try 2" in page(workspace, "standard.html")


def test_holdouts_that_were_retired_unrevealed_stand_beside_their_successor(season, api):
    retired = []
    for _ in range(2):
        retired.append(season.receipts("commit")[-1]["dataset"])
        season.ok("generate --replace --split holdout --holdout-n 3")
        season.commit()
    season.configure(pinned_models=["local:m"], splits=["holdout"])
    season.ok("auto")
    listed = board(season, "holdout")["retired_before"]
    assert [(each["dataset"], each["runs"]) for each in listed] == [(retired[0], 1), (retired[1], 0)]
    sentence = f"{retired[0]}, retired unrevealed after 1 run"
    (draft,) = (season / "drafts").glob("*local-m.md")
    assert sentence in page(season, "index.html") and sentence in draft.read_text()


def test_a_run_under_way_fails_nothing_and_its_bundle_verifies(workspace, api, tmp_path):
    waiting, go_on = threading.Event(), threading.Event()

    def respond(request):
        if request.item.endswith("4"):
            waiting.set()
            go_on.wait(60)
        return solved(request)

    api.respond = respond
    words = ("-m", "prbench", "run", "--solver", "local:m", "--split", "public", "--concurrency", 1)
    runner = threading.Thread(target=process, args=words, kwargs={"cwd": workspace.root})
    runner.start()
    try:
        assert waiting.wait(60)
        replies = workspace.replies_file(workspace.receipts("run_start")[-1]["seq"])
        stored = replies.read_bytes()
        # As in the instant between a reply's write and its receipt's.
        replies.write_bytes(stored + json.dumps(rows(replies)[0]).encode() + b'\n{"id":')
        assert "WARNING: not checked: whatever another command is writing" in workspace.ok("verify").out
        workspace.ok("leaderboard")
        workspace.ok("bundle -o", tmp_path / "a.zip")
        replies.write_bytes(stored)
    finally:
        go_on.set()
        runner.join()
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path)
    assert Workspace(tmp_path / "prbench").json("verify")["answers"]["unfinished"] == 3
    assert not workspace.json("verify")["unchecked"]


@pytest.mark.parametrize("dies_in", ["receipts.writer.Writer.archive", "running.corrections.record_exact_totals"])
def test_a_killed_reveal_ends_well_on_the_next_try(season, monkeypatch, dies_in):
    def die(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(f"benchcore.{dies_in}", die)
        season.refused("reveal --salt", SALT, status=1)
    assert len(season.json("reveal --salt", SALT)["revealed"]) == 1
    assert board(season, "holdout")["ranked"][0]["measures"]
    season.ok("verify --strict")
    assert "no sealed holdout" in season.refused("reveal --salt", SALT)


def test_a_resumed_run_is_marked(workspace, api):
    workspace.configure()
    api.respond = lambda request: Fail(500) if request.item.endswith("10") else solved(request)
    workspace.refused("run --solver local:m --split public", status=1)
    api.respond = solved
    workspace.ok("run --solver local:m --split public")
    assert board(workspace, "public")["ranked"][0]["resumed"] == 1
    assert "resumed 1 time" in page(workspace, "index.html")


def test_a_site_that_is_left_standing_gets_a_warning(season):
    season.ok("leaderboard")
    season.ok("run --solver blind --split public")
    assert "WARNING: the site lacks the newest result of 1 run" in season.ok("verify").out


def test_a_split_that_is_kept_off_the_pages_is_named(season):
    season.configure(publish_splits=["public"])
    season.ok("leaderboard")
    assert "leaves out the results on holdout" in page(season, "index.html")


def test_an_empty_season_in_between_hides_no_retired_holdout(season):
    retired = season.receipts("commit")[0]["dataset"]
    season.ok("generate --replace --split holdout --holdout-n 3")
    season.commit()
    season.ok("reveal --split holdout --salt", SALT)
    season.ok("generate --split holdout --holdout-n 3")
    season.commit()
    assert [each["dataset"] for each in board(season, "holdout")["retired_before"]] == [retired]


def test_a_rival_cannot_be_called_a_baseline(season):
    receipts = season.receipts()
    receipts[10]["solver"] = "local:rival"
    season.rechain(receipts)
    assert "a baseline, which it is not" in season.refused("verify", status=1)


def test_many_submissions_on_a_sealed_set_get_a_warning(season, tmp_path):
    blanks = [{"id": row["id"], "response": None} for row in rows(season / "data/holdout/items.jsonl")]
    path = write_rows(tmp_path / "blanks.jsonl", blanks)
    warned = ["submissions" in season.ok(f"submit --split holdout --name probe-{n}", path).err for n in range(6)]
    assert warned == [False] * 5 + [True]
