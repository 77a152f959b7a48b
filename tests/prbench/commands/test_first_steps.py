"""Generate, commit, run, show, verify and publish, as an operator types them."""

import shutil
import subprocess

import pytest
from helpers import SALT, rows, snapshot, write_rows


def test_from_an_empty_folder_to_a_verified_run(empty):
    empty.ok("generate")
    assert empty.commit().out.count("key_commitment") == 2
    report = empty.json("run --solver rules --split public_hard")
    assert report["complete"] and report["composite"] > 94.5 and len(report["items"]) == 60
    assert report["counts"] == {"items": 60, "unparsed": 0, "truncated": 0, "refused": 0, "rejected": 0, "errors": 0}
    assert empty.ok("verify").out.endswith("[verify] PASS\n")


def test_generate_keeps_what_a_receipt_refers_to(workspace):
    before = snapshot(workspace / "data")
    assert workspace.ok("generate --public-n 30").out.count("kept") == 4
    assert snapshot(workspace / "data") == before


def test_replacing_a_set_retires_it_with_its_runs(workspace):
    old = workspace.json("run --solver oracle --split public")
    workspace.ok("generate --replace --split public --public-n 12")
    assert old["composite"] == 100 and (workspace / f"data/retired/{old['dataset']}/key.jsonl").is_file()
    assert workspace.json("verify")["answers"]["rescored"] == 10


def test_a_holdout_cannot_be_run_before_it_is_committed(empty, monkeypatch):
    empty.ok("generate --split holdout --holdout-n 3")
    assert "not committed" in empty.refused("run --solver rules --split holdout")
    assert "no salt" in empty.refused("commit")
    monkeypatch.setenv("PRBENCH_SALT", "weak")
    assert "easy to guess" in empty.ok("commit").err
    assert empty.json("run --solver rules --split holdout")["complete"]


def test_nothing_stored_gives_a_sealed_key_away(workspace):
    assert "leak" in workspace.refused("run --solver oracle --split holdout")
    assert "leak" in workspace.refused("run --solver rules --split holdout --limit 1")
    assert "--sealed" in workspace.refused("show 1 --split holdout")
    report = workspace.json("run --solver rules --split holdout")
    assert "items" not in report and report["composite"] == round(report["composite"], 1)
    assert list(snapshot(workspace / "results")) == [f"{report['run']:06d}/replies.jsonl"]
    assert all(len(row["nonce"]) == 32 for row in rows(workspace.replies_file(report["run"])))
    assert not any(SALT.encode() in content for content in snapshot(workspace.root).values())


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_keys_and_secrets_in_any_workspace(workspace):
    subprocess.run(["git", "init", "-q"], cwd=workspace.root, check=True)
    seen = subprocess.check_output(["git", "status", "--porcelain", "-uall"], cwd=workspace.root, text=True)
    assert "data/holdout/items.jsonl" in seen and "data/public/key.jsonl" in seen
    assert "holdout/key.jsonl" not in seen and "secret" not in seen


def test_show_explains_each_lost_point(workspace):
    workspace.ok("run --solver blind --split public")
    key = next(key for key in rows(workspace / "data/public/key.jsonl") if key["excluded"])
    shown = workspace.ok("show", key["id"]).out
    assert "SUBJECT" in shown and f"{key['excluded'][0]} should be excluded" in shown and "valuation: lost" in shown


def test_score_records_nothing_and_counts_missing_answers_as_zero(workspace, tmp_path):
    run = workspace.json("run --solver oracle --split public")["run"]
    before = snapshot(workspace.root)
    half_of_the_answers = rows(workspace.replies_file(run))[:5]
    result = workspace.run("score --split public --format json", write_rows(tmp_path / "a", half_of_the_answers))
    assert result.status == 1
    assert result.json["composite"] == 50
    assert result.json["complete"] is False
    assert snapshot(workspace.root) == before


def test_only_the_first_complete_run_is_ranked(workspace):
    assert "limited" in workspace.json("run --solver oracle --split public --limit 5")["unranked"]
    first = workspace.json("run --solver naive --split public")
    assert workspace.json("run --solver naive --split public")["run"] == first["run"] and first["unranked"] is None
    assert workspace.json("run --solver naive --split public --again")["unranked"] == f"repeats run {first['run']}"


def test_an_edited_reply_fails_verify_with_its_place_and_blocks_the_site(workspace):
    run = workspace.json("run --solver naive --split public")["run"]
    path = workspace.replies_file(run)
    lines = path.read_bytes().split(b"\n")
    lines[2] = lines[2].replace(b"estimate", b"Estimate")
    path.write_bytes(b"\n".join(lines))
    said = workspace.refused("verify", status=1)
    assert "replies.jsonl:3 (item public-0003)" in said and "[verify] FAIL" in said
    workspace.refused("leaderboard", status=1)
    assert not (workspace / "site").exists()


@pytest.mark.parametrize("name", ["receipts/ledger.jsonl", "data/public/items.jsonl"])
def test_verify_names_changed_line_endings(workspace, name):
    path = workspace / name
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert "line endings" in workspace.refused("verify", status=1)


def test_the_demo_spares_other_folders(workspace):
    """tests/test_docs.py runs it, twice."""
    assert "not the demo's" in workspace.refused("demo data")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("verfy", "'verify'"),
        ("run --solver rulez --split public", "'rules'"),
        ("run --solver rules --split pubic", "'public'"),
    ],
)
def test_a_typo_gets_its_nearest_match(workspace, line, remedy):
    assert remedy in workspace.refused(line)
