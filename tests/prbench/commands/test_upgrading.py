"""A new release reaches a live workspace: by `upgrade`, or by an unzip that `restore` has to undo."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from fake_api import Fail
from helpers import REPOSITORY, SALT, Workspace, process, snapshot

import prbench
from benchcore import __version__
from benchcore.receipts.lock import locked
from prbench import cli
from prbench.commands import release

LEDGER, CONFIG = "receipts/ledger.jsonl", "bench.config.json"
KEPT_LEDGER, KEPT_CONFIG = ".prbench.kept-ledger.jsonl", ".prbench.kept-config.json"
OLD_GITIGNORE = ".prbench.lock\n/site/\n._*\n/unrecorded/\n/holdout-keys*\n/my-notes.txt"
OLD_CODE = {
    "benchcore/__init__.py": '__version__ = "1.0.0"\n',
    "benchcore/cli.py": "# Now a folder.\n",
    "prbench/__init__.py": "",
    "prbench/standings.py": "# Now a folder.\n",
    "strata_bench/__init__.py": "",
    "docs/audit.md": "old",
    ".github/workflows/bench.yml": "old",
    ".gitignore": OLD_GITIGNORE,
}
OWN_FILES = ["my-notes.txt", "docs/mine.md", "drafts/a.md", "submissions/community/a.json", ".github/workflows/my.yml"]
# A release whose `verify` shows that it is the one that ran.
TINY_RELEASE = {
    "benchcore/__init__.py": '__version__ = "1.10.0"\n',
    "prbench/__init__.py": "",
    "prbench/__main__.py": "import sys; print('new code:', *sys.argv[1:]); sys.exit(1)",
    "strata_bench/__init__.py": "",
    "docs/audit.md": "new",
    "submissions/community/theirs.json": "{}",
    "tests/test_something.py": "",
}


def write_files(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def write_zip(path, contents, top="prbench-main/"):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in contents.items():
            archive.writestr(top + name, text)
    return path


def records(workspace):
    kept = ("data/", "results/", "receipts/", "site/", CONFIG, *OWN_FILES)
    return {name: content for name, content in snapshot(workspace.root).items() if name.startswith(kept)}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    path = tmp_path_factory.mktemp("release") / "prbench.zip"
    Workspace(REPOSITORY).ok("bundle -o", path)
    return path


@pytest.fixture
def old(tmp_path):
    """As an operator of 1.0.0 has it."""
    workspace = Workspace(REPOSITORY / "tests/frozen_midseason").copy(tmp_path / "home" / "prbench")
    write_files(workspace.root, OLD_CODE | dict.fromkeys(OWN_FILES, "mine"))
    return workspace


def unzip_over(workspace, bundle, only=""):
    assert workspace.root.name == "prbench"
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(workspace.root.parent, [name for name in archive.namelist() if only in name])


def test_an_operator_of_the_first_release_upgrades_from_the_new_folder(old, bundle, tmp_path):
    zipfile.ZipFile(bundle).extractall(tmp_path / "Downloads")
    new, before = tmp_path / "Downloads/prbench", records(old)
    done = process("-m", "prbench", "upgrade", ".", "--root", old.root, cwd=new, PYTHONPATH="")
    verdict = old.run("verify")  # tests/test_frozen.py holds that this workspace passes.
    assert (done.status, done.out) == (0, verdict.out) and f"Upgraded to {__version__}" in done.err
    assert records(old) == before and (old / KEPT_LEDGER).read_bytes() == before[LEDGER]
    for name in ("docs/audit.md", ".github/workflows/bench.yml", "prbench/cli.py"):
        assert (old / name).read_bytes() == (REPOSITORY / name).read_bytes()
    assert not (old / "benchcore/cli.py").exists()
    assert {"/my-notes.txt", ".env"} < set((old / ".gitignore").read_text().splitlines())
    (replaced,) = (old / "unrecorded").iterdir()
    assert (replaced / "benchcore/cli.py").is_file() and (replaced / "docs/audit.md").read_text() == "old"
    assert not (new / KEPT_LEDGER).exists()


@pytest.mark.parametrize("top", ["", "prbench-1.10.0/"])
def test_the_new_code_verifies_and_its_verdict_is_passed_on(old, tmp_path, top):
    write_files(old.root, {"benchcore/__init__.py": '__version__ = "1.9.0"\n'})
    result = old.run("upgrade --format json", write_zip(tmp_path / "new.zip", TINY_RELEASE, top))
    assert (result.status, result.out) == (1, "new code: verify --format json\n")
    assert not (old / "tests").exists() and not (old / "submissions/community/theirs.json").exists()


def test_what_is_no_sound_newer_release_changes_nothing(old, tmp_path, monkeypatch):
    whole = write_zip(tmp_path / "whole.zip", TINY_RELEASE)
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-30])
    (tmp_path / "flipped.zip").write_bytes(whole.read_bytes().replace(b"new code", b"new cod3"))
    for name in ("a", "b"):
        write_files(tmp_path / "two" / name, TINY_RELEASE)
    older = TINY_RELEASE | {"benchcore/__init__.py": '__version__ = "0.9.0"\n'}
    causes = {
        tmp_path / "absent.zip": "Check the path",
        tmp_path / "cut.zip": "damaged",
        tmp_path / "flipped.zip": "damaged",
        tmp_path / "two": "several releases",
        old / "docs": "no release",
        write_zip(tmp_path / "photos.zip", {"a.jpg": ""}): "no release",
        write_zip(tmp_path / "up.zip", TINY_RELEASE | {"../../out.txt": ""}): "leaves the folder",
        write_zip(tmp_path / "rooted.zip", TINY_RELEASE, f"{tmp_path}/out/"): "leaves the folder",
        write_zip(tmp_path / "older.zip", older): "0.9.0 is older",
        write_zip(tmp_path / "large.zip", TINY_RELEASE | {"a": "0" * 2000}): "more than the limit",
    }
    monkeypatch.setattr(release, "MAX_FILE_BYTES", 2000)
    before = snapshot(tmp_path)
    for source, cause in causes.items():
        assert cause in old.refused("upgrade", source)
    assert "no copy of prbench" in Workspace(old.root.parent).refused("upgrade", whole)
    assert "release itself" in Workspace(tmp_path / "two/a").refused("upgrade", tmp_path / "two/a")
    assert snapshot(tmp_path) == before


def test_an_upgrade_waits_its_turn(old, tmp_path, monkeypatch):
    monkeypatch.setattr("benchcore.receipts.lock.PATIENCE_SECONDS", 0)
    with locked(old.root):
        assert "is held by" in old.refused("upgrade", write_zip(tmp_path / "new.zip", TINY_RELEASE), status=1)
    assert (old / "benchcore/cli.py").exists()


@pytest.mark.parametrize("renames", range(6))
def test_an_upgrade_that_is_cut_short_finishes_on_the_next_try(old, tmp_path, monkeypatch, renames):
    new, before = write_files(tmp_path / "new", TINY_RELEASE), records(old)
    real_rename, allowed = Path.rename, iter(range(renames))

    def rename(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return real_rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", rename)
        assert "Interrupted" in old.refused("upgrade", new, status=1)
    assert "new code" in old.run("upgrade", new).out
    assert records(old) == before and not (old / "prbench/standings.py").exists()
    assert list(old.root.glob("unrecorded/*/prbench/standings.py"))


def test_an_unzip_stops_every_command_until_restore_undoes_it(season, bundle, tmp_path):
    live = season.copy(tmp_path / "prbench")
    live.configure(concurrency=2)
    live.ok("run --solver blind --split public")
    before = records(live)
    unzip_over(live, bundle)
    swapped = snapshot(live.root)

    needed = {
        "run": "--solver rules --split public",
        "score": "a",
        "export": "--split public",
        "submit": "a --split public --name a",
        "import": "a",
        "show": "1",
        "compare": "a b",
        "retract": "4 --reason a",
        "upgrade": "a",
    }
    for name in {command.name for command in cli.COMMANDS} - {"demo", "restore"}:
        said = live.refused(f"{name} {needed.get(name, '')}", status=1)
        assert all(word in said for word in (KEPT_LEDGER, KEPT_CONFIG, "prbench restore --root", "--accept"))
    assert KEPT_LEDGER in live.refused("generate", status=1, program="strata_bench")
    with pytest.raises(prbench.BenchError, match="restore"):
        prbench.run(lambda item: "", "public", name="mine", root=live.root)
    with pytest.raises(prbench.BenchError, match="restore"):
        prbench.load_items("public", root=live.root)
    assert snapshot(live.root) == swapped

    # The demo has a public set and a run 10 too.
    said = live.refused("restore", status=1)
    assert "must come from git or a backup" in said and "no receipt refers" not in said
    after = records(live)
    overwritten = [name for name in before if after[name] != before[name]]
    assert set(after) == set(before) and {os.path.dirname(name) for name in overwritten} == {
        "data/public",
        "results/000010",
    }
    (aside,) = (live / "unrecorded").iterdir()
    assert (aside / "ledger.jsonl").read_bytes() == swapped[LEDGER] and (aside / CONFIG).read_bytes() == swapped[CONFIG]
    assert (aside / "data/public_hard/key.jsonl").is_file()
    for name in overwritten:
        (live / name).write_bytes(before[name])
    assert "Next: " in live.ok("doctor").out and "doesn't know" not in live.ok("doctor").out
    live.ok("reveal --salt", SALT)
    live.ok("verify --strict")


def test_a_continued_demo_ledger_is_restored_too(bundle, tmp_path):
    live = Workspace(tmp_path / "prbench")
    unzip_over(live, bundle)
    live.ok("retract 10 --reason mistaken")
    continued = (live / LEDGER).read_bytes()
    unzip_over(live, bundle, only=LEDGER)
    assert KEPT_LEDGER in live.refused("doctor", status=1)
    assert live.json("restore")["passed"] and (live / LEDGER).read_bytes() == continued


def test_an_upgrade_knows_a_ledger_that_was_continued_before_any_copy_was_kept(old, tmp_path):
    shipped = "".join((old / LEDGER).read_text().splitlines(keepends=True)[:3])
    old.run("upgrade", write_zip(tmp_path / "new.zip", TINY_RELEASE | {LEDGER: shipped}))
    (old / LEDGER).write_text(shipped)
    assert KEPT_LEDGER in old.refused("doctor", status=1)


def test_another_ledger_can_be_accepted_on_purpose(season, old):
    own = (season / LEDGER).read_bytes()
    for folder in ("data", "results", "receipts"):
        shutil.rmtree(season / folder)
        shutil.copytree(old / folder, season / folder)
    season.refused("verify", status=1)
    season.ok("restore --accept")
    assert own in snapshot(season / "unrecorded").values()
    assert (season / KEPT_LEDGER).read_bytes() == (old / LEDGER).read_bytes()


def test_a_damaged_copy_is_not_restored(season, old):
    shutil.copy(old / LEDGER, season / LEDGER)
    (season / KEPT_LEDGER).write_bytes((season / KEPT_LEDGER).read_bytes().replace(b"naive", b"other"))
    before = records(season)
    assert KEPT_LEDGER in season.refused("restore", status=1) and records(season) == before


def test_a_holdout_stays_though_its_reveal_was_cut_short(season, old):
    season.ok("reveal --salt", SALT)
    next((season / "data/revealed").iterdir()).rename(season / "data/holdout")
    shutil.copy(old / LEDGER, season / LEDGER)
    season.run("restore")
    assert (season / "data/holdout/key.jsonl").is_file() and (season / "data/holdout/secret").is_file()


def test_a_ledger_that_grew_elsewhere_or_was_moved_away_is_no_swap(season, tmp_path):
    elsewhere = season.copy(tmp_path / "elsewhere")
    elsewhere.ok("retract 4 --reason mistaken")
    shutil.copy(elsewhere / LEDGER, season / LEDGER)
    assert "nothing changed" in season.ok("restore").err
    season.ok("retract 10 --reason mistaken")
    own = (season / LEDGER).read_bytes()
    assert (season / KEPT_LEDGER).read_bytes() == own

    (season / LEDGER).unlink()
    assert " restore" in season.json("doctor")["next"]
    season.ok("restore")
    for folder in ("data", "results", "receipts"):
        (season / folder).rename(tmp_path / folder)
    assert " generate" in season.json("doctor")["next"]
    season.ok("generate --split public --public-n 1")
    assert own in snapshot(season / "unrecorded").values()
    assert (season / KEPT_LEDGER).read_bytes() == (season / LEDGER).read_bytes()


def test_the_copy_follows_a_run_as_it_goes_and_when_it_fails(season):
    copies = []

    def solver(item):
        copies.append((season / KEPT_LEDGER).read_bytes())
        raise ValueError("no answer")

    assert not prbench.run(solver, "public", name="mine", root=season.root)["complete"]
    assert b"mine" in copies[0] and (season / KEPT_LEDGER).read_bytes() == (season / LEDGER).read_bytes()


def test_a_run_without_answers_never_adopts_replies_that_were_unzipped(season, old, api):
    api.respond = lambda request: Fail(401)
    run = season.run("run --solver local:m --split public --format json").json["run"]
    write_files(season.root, {f"results/{run:06d}/replies.jsonl": season.replies_file(4).read_text()})
    shutil.copy(old / LEDGER, season / LEDGER)
    season.ok("restore")
    assert not season.replies_file(run).exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_only_a_command_that_writes_makes_copies_and_neither_git_nor_a_bundle_takes_them(old, tmp_path):
    before = snapshot(old.root)
    for line in ("doctor", "verify", "checkpoint"):
        old.run(line)
    assert snapshot(old.root) == before
    old.ok("retract 4 --reason mistaken")
    assert json.loads((old / KEPT_CONFIG).read_text()) == json.loads(before[CONFIG])
    subprocess.run(["git", "init", "-q"], cwd=old.root, check=True)
    seen = subprocess.run(["git", "status", "--short"], cwd=old.root, check=True, capture_output=True, text=True).stdout
    assert CONFIG in seen and "kept" not in seen and "my-notes" not in seen
    old.ok("bundle -o", tmp_path / "a.zip")
    assert not [name for name in zipfile.ZipFile(tmp_path / "a.zip").namelist() if ".prbench" in name]


def test_without_a_copy_doctor_suspects_the_ledger(old, bundle):
    unzip_over(old, bundle)
    advice = old.json("doctor")
    assert "generate" not in advice["next"]
    assert all(words in advice["why"] for words in ("data/holdout", "may have been replaced", "git or a backup"))
    assert "git or a backup" in old.refused("restore")
