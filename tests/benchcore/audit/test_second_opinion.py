"""The one-file checker in a bundle agrees with `verify`, and imports nothing of ours."""

import zipfile

import pytest
from helpers import REPOSITORY, SALT, Workspace, process, snapshot

CHECKER = REPOSITORY / "independent_checker.py"


def test_it_runs_alone_in_a_bundle_of_a_sealed_season(season, tmp_path):
    season.ok("checkpoint -o", tmp_path / "earlier.txt")
    season.ok("run --solver blind --split public")
    season.ok("bundle -o", tmp_path / "bundle.zip")
    zipfile.ZipFile(tmp_path / "bundle.zip").extractall(tmp_path)
    checked = process("-I", CHECKER.name, ".", tmp_path / "earlier.txt", cwd=tmp_path / "prbench")
    assert (checked.status, checked.out.split()) == (0, season.ok("checkpoint").out.split())
    assert "not checked" in checked.err


@pytest.mark.parametrize("frozen", sorted(path.parent.name for path in REPOSITORY.glob("tests/frozen*/receipts")))
def test_it_gives_the_checkpoint_of_each_earlier_release(frozen, tmp_path):
    workspace = Workspace(REPOSITORY / "tests" / frozen).copy(tmp_path / "copy")
    assert process("-I", CHECKER, workspace.root).out.split() == workspace.ok("checkpoint").out.split()


def test_a_change_to_any_bound_file_fails(season):
    season.ok("reveal --salt", SALT)
    bound = {name: data for name, data in snapshot(season.root).items() if name.startswith(("data", "re"))}
    assert len(bound) > 12 and process("-I", CHECKER, season.root).status == 0
    for name, data in bound.items():
        if not name.endswith(".gitignore"):
            (season / name).write_bytes(data.replace(b"1", b"2", 1) if b"1" in data else data + b" ")
            assert "FAIL" in process("-I", CHECKER, season.root).err, name
            (season / name).write_bytes(data)


def test_a_rewritten_ledger_fails_at_its_commitment_or_checkpoint(season, tmp_path):
    season.ok("reveal --salt", SALT)
    season.ok("checkpoint -o", tmp_path / "earlier.txt")
    honest = season.receipts()
    season.rechain([{**each, "opening": "00"} if each["type"] == "reveal" else each for each in honest])
    assert "does not open its commitment" in process("-I", CHECKER, season.root).err
    season.rechain([{**each, "solver": "mine"} if each["type"] == "run_start" else each for each in honest])
    assert process("-I", CHECKER, season.root).status == 0
    assert "does not extend" in process("-I", CHECKER, season.root, tmp_path / "earlier.txt").err
