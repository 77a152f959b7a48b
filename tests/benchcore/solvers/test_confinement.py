"""A program keeps its own files, and can't reach the key or a copy of it."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest
from helpers import REPOSITORY, SALT, Workspace, process, rows

from benchcore.solvers import by_name

pytestmark = pytest.mark.skipif(sys.platform not in ("linux", "darwin"), reason="needs a means of confinement")
# It says which of the paths in its list it could open, and what it has of two variables.
LOOKER = """
import json, os, sys
def opens(path, mode):
    try:
        with open(path.replace("PARENT", str(os.getppid())), mode) as file:
            return mode == "ab" or bool(file.read(1))
    except OSError:
        return False
opened = [path for path, mode in json.load(open(sys.argv[1])) if opens(path, mode)]
print(json.dumps({"opened": opened, "variables": [os.environ.get(name) for name in ("MY_SETTING", "PRBENCH_SALT")]}))
"""


@pytest.fixture
def looker(tmp_path):
    def write(reading=(), writing=()):
        wanted = [(str(path), "rb") for path in reading] + [(str(path), "ab") for path in writing]
        (tmp_path / "wanted.json").write_text(json.dumps(wanted))
        (tmp_path / "looker.py").write_text(LOOKER)
        return "--solver=cmd:" + shlex.join(
            [sys.executable, "-S", *(str(tmp_path / name) for name in ("looker.py", "wanted.json"))]
        )

    return write


def seen_by_the_last_run(workspace):
    return json.loads(rows(workspace.replies_file(workspace.receipts("run_start")[-1]["seq"]))[0]["response"])


def test_no_copy_of_a_secret_can_be_read(season, looker, tmp_path):
    subprocess.run(["git", "init", "-q", season.root], check=True)
    subprocess.run(["git", "-C", season.root, "add", "-f", "data"], check=True)
    backup = season.copy(tmp_path / "backups" / "monday")
    shutil.copy(season / "data/holdout/key.jsonl", season / "key.jsonl")
    (season / "shortcut").symlink_to(season / "data/holdout/key.jsonl")
    (season / "notes.txt").write_text("mine")
    season.configure()
    shutil.copy(season / "data/holdout/secret", season / "secret")
    (season / "old").mkdir()
    archives = [tmp_path / "a.tgz", season / "old/b.zip", tmp_path / "backups/season-1.tar.gz", tmp_path / "packed.txt"]
    for archive in archives:
        archive.write_text(season.ok("pack-keys").out)
    renamed = [shutil.copy(season / "key.jsonl", path) for path in (tmp_path / "x.bak", season / "old/key-2.txt")]
    secrets = [
        *renamed,
        *archives,
        season / "secret",
        *(season / name for name in ("data/holdout/key.jsonl", "data/holdout/secret", "data/public/key.jsonl")),
        *(season / name for name in ("receipts/ledger.jsonl", "results/000016/replies.jsonl", "key.jsonl", "shortcut")),
        next(path for path in (season / ".git/objects").rglob("*") if path.is_file()),
        backup / "data/holdout/key.jsonl",
        f"/proc/PARENT/root{season.root}/data/holdout/key.jsonl",
        "/proc/PARENT/environ",
    ]
    fixed = [season / "bench.config.json", season / "receipts/ledger.jsonl", REPOSITORY / "prbench/cli.py"]
    solver = looker([*secrets, season / "notes.txt"], [*fixed, "scratch.txt"])
    line = ("-m", "prbench", "run", "--split", "holdout", "--name", "looker", solver, "--root", season.root)
    assert process(*line, MY_SETTING="kept", PRBENCH_SALT=SALT).status == 0
    assert seen_by_the_last_run(season) == {
        "opened": [str(season / "notes.txt"), "scratch.txt"],
        "variables": ["kept", None],
    }
    assert season.receipts("run_start")[-1]["confined"] is True


@pytest.mark.parametrize("is_started_there", [True, False])
def test_a_trial_cannot_reach_the_workspace_around_it(season, looker, tmp_path, is_started_there):
    season.configure()
    (season / "notes.txt").write_text("mine")
    copied = shutil.copy(season / "data/holdout/key.jsonl", tmp_path / "x.bak")
    secrets = [season / "data/holdout/key.jsonl", season / "data/holdout/secret", copied]
    solver = looker([*secrets, season / "notes.txt"], [season / "bench.config.json", season / "receipts/ledger.jsonl"])
    trial = Workspace(tmp_path / "trial" if is_started_there else season / "trial")
    trial.ok("generate --split public --public-n 1")
    line = ("-m", "prbench", "run", "--split", "public", "--name", "looker", solver, "--root", trial.root)
    assert process(*line, cwd=season.root if is_started_there else REPOSITORY).status == 0
    assert seen_by_the_last_run(trial)["opened"] == [str(season / "notes.txt")]


def test_without_proof_a_sealed_run_needs_the_flag_and_is_marked(season, looker, monkeypatch):
    key = season / "data/holdout/key.jsonl"
    solver = looker([key])
    monkeypatch.setattr(by_name, "proven_confinement", lambda dataset: None)
    assert "--unconfined" in season.refused("run --split holdout --name looker", solver)
    assert "marked as unconfined" in season.ok("run --split public --name looker", solver).err
    season.ok("run --split holdout --name looker --unconfined", solver)
    assert seen_by_the_last_run(season)["opened"] == [str(key)]
    for board in season.json("leaderboard")["boards"]:
        (entry,) = (each for each in board["ranked"] if "looker" in each["solver"])
        assert (entry["marks"], entry["rank"]) == (["unconfined"], None)


def test_the_probe_sees_through_rules_that_hide_nothing(season, looker, monkeypatch):
    from benchcore.solvers.confinement import places

    monkeypatch.setattr(places, "protected_in", lambda root: places.Places(frozenset(), frozenset()))
    assert "can't keep a program from reading the key" in season.refused("run --split holdout --name x", looker())


def test_a_report_that_is_a_link_is_not_read_for_the_program(season, tmp_path):
    secret = season / "data/holdout/secret"
    (tmp_path / "link.py").write_text(f"import os; os.symlink({str(secret)!r}, os.environ['PRBENCH_REPORT'])")
    solver = "--solver=cmd:" + shlex.join([sys.executable, "-S", str(tmp_path / "link.py")])
    said = season.refused("run --split holdout --name link", solver, status=1)
    assert "is a link" in said and json.loads(secret.read_text())[:12] not in said
