"""Reveal, new seasons, corrections and bundles."""

import sys
import zipfile

import pytest
from helpers import REPOSITORY, SALT, Workspace, other_python, process, rows, snapshot

from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer


def bound(workspace):
    return {name: data for name, data in snapshot(workspace.root).items() if "/" in name}


def test_the_shipped_workspace_is_a_finished_season():
    verdict = Workspace(REPOSITORY).json("verify --strict --reproduce")
    assert verdict["answers"]["rescored"] > 1000 and list(REPOSITORY.glob("data/revealed/*/secret"))


def test_a_wrong_salt_changes_nothing_and_the_right_one_starts_a_new_season(season):
    before = bound(season)
    assert "nothing changed" in season.refused("reveal --salt wrong", status=1) and bound(season) == before
    (old,) = season.json("reveal --salt", SALT)["revealed"]
    assert sorted(path.name for path in (season / f"data/revealed/{old}").iterdir()) == [
        "items.jsonl",
        "key.jsonl",
        "meta.json",
        "secret",
    ]
    assert "after the key was revealed" in season.json("run --solver naive --split holdout")["unranked"]
    assert season.json("generate --split holdout --holdout-n 3")["datasets"][0]["id"] != old
    season.commit()
    assert season.json("run --solver naive --split holdout")["unranked"] is None
    assert "3 of 3 data sets" in season.ok("verify --strict --reproduce").out
    assert not any(SALT.encode() in data for data in bound(season).values())


def test_a_second_commit_says_that_it_did_not_use_its_salt(season):
    before = bound(season)
    assert "no salt was used now" in season.ok("commit --salt another-one").err and bound(season) == before
    assert "--replace --split holdout`" in season.refused("reveal --salt another-one", status=1)


def test_doctor_tells_an_ended_season_from_a_missing_set(season):
    assert "no data set yet for public_hard, holdout_hard" in season.json("doctor")["why"]
    season.configure(splits=["public", "holdout"])
    season.ok("reveal --salt", SALT)
    assert "The season has ended for holdout" in season.json("doctor")["why"]


def test_salt_and_key_open_a_commitment_whose_secret_is_lost(season):
    (season / "data/holdout/secret").unlink()
    key = (season / "data/holdout/key.jsonl").rename(season / "away")
    assert "absent" in season.refused("reveal --salt", SALT, status=1)
    key.rename(season / "data/holdout/key.jsonl")
    assert "not generated again" in season.ok("reveal --salt", SALT).err
    assert "1 of 2 data sets" in season.ok("verify --strict --reproduce").out


def test_a_new_scorer_unranks_old_runs_until_rescore_appends_new_grades(season, monkeypatch):
    before = bound(season)
    monkeypatch.setattr(ParcelScorer, "scorer_version", 4)
    monkeypatch.setattr(ParcelScorer, "weights", {**PARCEL.weights, "valuation": 60})
    assert season.json("verify")["answers"] == {"rescored": 0, "sealed": 0, "older_scorer": 11, "unfinished": 0}
    assert "rescore" in season.json("run --solver rules --split public")["unranked"]
    assert {each["run"] for each in season.json("verify --strict")["corrections"]} >= {4, 10}
    assert season.json("rescore")["rescored"] == [4, 10, 16] and season.json("rescore")["rescored"] == []
    assert season.json("verify --strict")["answers"]["rescored"] == 11
    assert season.json("run --solver rules --split public")["unranked"] is None
    after = bound(season)
    assert all(after[name].startswith(data) for name, data in before.items())
    assert set(after) - set(before) == {f"results/0000{run}/grades-v4.jsonl" for run in ("04", "10")}


def test_a_retracted_run_makes_room_for_a_later_one(season):
    season.ok("retract 4 --reason", "wrong endpoint")
    assert "already" in season.refused("retract 4 --reason again") and "no such run" in season.refused(
        "retract 5 --reason x"
    )
    report = season.json("run --solver rules --split public")
    assert report["run"] != 4 and report["unranked"] is None


def test_a_bundle_is_the_same_twice_and_holds_nothing_sealed(season, tmp_path):
    (season / ".env").write_text("OPENAI_API_KEY=kept-at-home")
    digests = [season.json("bundle -o", tmp_path / name)["sha256"] for name in ("1.zip", "2.zip")]
    data = (tmp_path / "1.zip").read_bytes()
    assert digests[0] == digests[1] and data == (tmp_path / "2.zip").read_bytes()
    names = zipfile.ZipFile(tmp_path / "1.zip").namelist()
    assert {"prbench/.gitignore", "prbench/docs/audit.md", "prbench/results/000004/replies.jsonl"} < set(names)
    assert not [name for name in names if "holdout" in name or "000016" in name or not name.startswith("prbench/")]
    sealed = [season / "data/holdout/items.jsonl", season / "data/holdout/key.jsonl", season.replies_file(16)]
    secrets = [SALT, "kept-at-home", (season / "data/holdout/secret").read_text().strip('"\n')]
    assert not any(
        secret.encode() in data for secret in secrets + [row["nonce"] for path in sealed for row in rows(path)]
    )


def test_no_bundle_is_made_of_a_workspace_that_an_auditor_could_not_pass(season, tmp_path):
    season.ok("generate --split holdout_hard --holdout-n 2")
    assert "commit" in season.refused("bundle -o", tmp_path / "a.zip")
    season.replies_file(4).unlink()
    season.refused("bundle -o", tmp_path / "a.zip", status=1)
    assert not (tmp_path / "a.zip").exists()


@pytest.mark.parametrize(("writer", "auditor"), [("3.9", "3.13"), ("3.13", "3.9"), (None, None)])
def test_a_bundle_verifies_alone_under_another_python(season, tmp_path, writer, auditor):
    writer, auditor = (other_python(version) if version else sys.executable for version in (writer, auditor))
    for line in ("run --solver blind --split public", "bundle -o a.zip"):
        assert process("-m", "prbench", *line.split(), cwd=season.root, python=writer).status == 0
    folder = tmp_path / "l'été à Québec"
    zipfile.ZipFile(season / "a.zip").extractall(folder)
    before = snapshot(folder)
    done = process(
        "-BS", "-m", "prbench", "verify", "--reproduce", cwd=folder / "prbench", python=auditor, PYTHONPATH="", PATH=""
    )
    assert done.out.split()[-2:] == ["[verify]", "PASS"] and "12 re-scored" in done.out and "3 sealed" in done.out
    assert snapshot(folder) == before
