"""The workflows' own shell steps, against a local bare remote, with stand-ins for the deploy and for `gh`."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from fake_api import Fail, solved
from helpers import REPOSITORY

from prbench import release_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these steps run on Linux")
STAND_INS = {
    "python3": f'exec "{sys.executable}" "$@"',
    "npx": 'git -C "$REMOTE" rev-parse main >> "$HOME/deployed"; echo "$WRANGLER_SAYS"',
    "gh": """case "$1" in
        api) echo "$OPEN_REQUESTS" ;;
        run) for folder; do :; done; mkdir "$folder"; cp "$HOME/scorecard.txt" "$folder" ;;
        *) echo "$@" > "$HOME/gh-words"; cat > "$HOME/gh-input" ;;
    esac""",
    "sleep": "",
}


def steps(name):
    """The shell script of each step of a workflow, by the first word of the step's name."""
    text = (REPOSITORY / ".github/workflows" / name).read_text()
    found = re.findall(r"- name: (\w+)(?:(?!\n      - ).)*?\n        run: \|?\n?(.*?)\n(?! {10})", text, re.DOTALL)
    return {title: textwrap.dedent(script) for title, script in found}


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "bin").mkdir()
    for name, script in STAND_INS.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    (tmp_path / ".gitconfig").write_text("[user]\nname = t\nemail = t@example.org\n[init]\ndefaultBranch = main\n")

    def run(script, cwd=tmp_path, status=0, **more):
        variables = {
            "HOME": tmp_path,
            "REMOTE": tmp_path / "remote",
            "PYTHONPATH": REPOSITORY,
            "GITHUB_REF_NAME": "main",
            "RUNNER_TEMP": tmp_path,
            **more,
        }
        environment = {
            **os.environ,
            **{name: str(value) for name, value in variables.items()},
            "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
        }
        done = subprocess.run(["bash", "-ec", script], cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run("git init -q --bare remote")
    return run


def test_the_daily_job_saves_after_a_failure_and_pushes_before_it_deploys(workspace, api, shell, tmp_path):
    step = steps("bench.yml")
    runner = tmp_path / "runner"
    workspace.configure(pinned_models=["anthropic:m"], splits=["public", "holdout"])
    shell(workspace.json("commit")["update_command"])
    shell(
        'git init -q; git add -A; git commit -qm start; git remote add origin "$REMOTE"; git push -q origin main',
        workspace.root,
    )

    def start_a_day(status):
        shell("rm -rf runner; git clone -q remote runner")
        assert not (runner / "data/holdout/key.jsonl").exists()
        shell(step["Restore"], runner, HOLDOUT_KEYS_B64=(tmp_path / "gh-input").read_text())
        return shell(step["Benchmark"], runner, status)

    api.respond = lambda request: Fail(500) if request.item.endswith("0002") else solved(request)
    start_a_day(status=1)
    shell(step["Save"], runner)

    api.respond = solved
    api.requests = []
    assert "[verify] PASS" in start_a_day(status=0) and len(api.requests) == 2
    shell(step["Save"], runner)
    peek = "Take a peek over at https://x.prbench.pages.dev"
    said = shell(step["Deploy"], runner, WRANGLER_SAYS=peek, GITHUB_STEP_SUMMARY=tmp_path / "summary")
    assert "[verify] PASS" in said and "Deployed to https://x.prbench.pages.dev" in said
    assert (tmp_path / "deployed").read_text().endswith(shell("git rev-parse HEAD", runner))
    tracked = shell("git -C remote ls-tree -r --name-only main")
    assert "-anthropic-m.md" in tracked and not re.search(r"holdout\w*/(key|secret)|site/", tracked)

    # A commit from the laptop that leaves the ledger alone is merged.
    shell("git pull -q origin main; git commit -q --allow-empty -m laptop; git push -q origin main", workspace.root)
    shell("python3 -m prbench run --solver rules --split public_hard", runner)
    shell(step["Save"], runner)

    # One that adds to the ledger can't be, and the next day refuses to start.
    push = "git add -A; git commit -qm laptop; git push -q origin main"
    shell(f"git pull -q origin main; python3 -m prbench run --solver blind --split public_hard; {push}", workspace.root)
    shell("python3 -m prbench run --solver naive --split public_hard", runner)
    shell(step["Save"], runner, status=1, GITHUB_RUN_ID=7)
    assert "unmerged-7" in start_a_day(status=1)


def test_replies_that_github_refuses_are_kept_as_an_artifact_and_not_bought_again(workspace, shell, tmp_path):
    step = steps("bench.yml")
    start = 'git init -q; git add -A; git commit -qm start; git remote add origin "$REMOTE"; git push -q origin main'
    shell(start, workspace.root)
    shell("git clone -q remote laptop; echo 'exit 1' > remote/hooks/pre-receive; chmod +x remote/hooks/pre-receive")
    workspace.ok("run --solver rules --split holdout")
    shell(step["Save"], workspace.root, status=1, GITHUB_RUN_ID=7)
    workflow = (REPOSITORY / ".github/workflows/bench.yml").read_text()
    assert re.search(r"save.outcome == 'failure' }}\s+uses: actions/upload-artifact.*/results.bundle", workflow, re.S)

    shell("git pull -q ../results.bundle", tmp_path / "laptop")
    assert (tmp_path / "laptop/receipts/ledger.jsonl").read_bytes() == (
        workspace / "receipts/ledger.jsonl"
    ).read_bytes()
    assert not (tmp_path / "laptop/data/holdout/key.jsonl").exists()
    assert "would buy again" in shell(step["Look"], status=1, OPEN_REQUESTS=7)
    shell(step["Look"], OPEN_REQUESTS="")


def test_a_community_entry_is_scored_by_the_base_branchs_code(shell, tmp_path):
    step = steps("community.yml")
    shell("git clone -q remote fork; cd fork; git commit -q --allow-empty -m base; git push -q origin main")
    entries = tmp_path / "fork/submissions/community"
    entries.mkdir(parents=True)
    shutil.copy(REPOSITORY / "submissions/examples/literalist.json", entries / "my-model.json")
    (entries / "$(touch x).json").write_text("{}")
    (tmp_path / "fork/strata_bench.py").write_text("print('their code ran')")
    shell("git add -A; git commit -qm entry; git push -q origin HEAD:refs/pull/5/head", tmp_path / "fork")
    shell("git clone -q remote base")
    shell(step["Score"], tmp_path / "base", NUMBER=5, RUNNER_TEMP=tmp_path)
    scorecard = (tmp_path / "scorecard.txt").read_text()
    assert "10.00 of 10" in scorecard and "Name each file" in scorecard
    assert "their code" not in scorecard and not (tmp_path / "base/x").exists()


@pytest.mark.skipif(not shutil.which("jq"), reason="no jq here")
def test_a_scorecard_is_only_quoted_and_only_on_the_request_that_was_scored(shell, tmp_path):
    def request(number, sha, repository):
        return {"number": number, "head": {"sha": sha, "repo": {"full_name": repository}}}

    def post(*requests):
        event = {"HEAD_SHA": "abc", "HEAD_REPOSITORY": "ann/fork", "RUN_ID": 9, "GITHUB_REPOSITORY": "our/bench"}
        return shell(steps("community-comment.yml")["Post"], OPEN_REQUESTS=json.dumps(requests), **event)

    (tmp_path / "scorecard.txt").write_bytes(b"10.00 of 10\n```\n@all\r# [a](b) $(touch x)\n" + b"\n" * 70_000)
    others = [request(3, "abc", "bob/fork"), request(4, "newer", "ann/fork")]
    assert "newer commit" in post(*others) and not (tmp_path / "gh-input").exists()
    post(*others, request(5, "abc", "ann/fork"))
    assert (tmp_path / "gh-words").read_text().startswith("pr comment 5 --repo our/bench")
    comment = (tmp_path / "gh-input").read_text()
    _, quoted = comment.split("\n\n", 1)
    assert all(line.startswith("    ") for line in quoted.rstrip().splitlines())
    assert "10.00 of 10" in quoted and len(comment) < 65_536 and not (tmp_path / "x").exists()


def test_the_workflow_that_sees_a_request_cannot_write_and_the_one_that_writes_checks_out_nothing():
    scoring = (REPOSITORY / ".github/workflows/community.yml").read_text()
    commenting = (REPOSITORY / ".github/workflows/community-comment.yml").read_text()
    assert "\n  pull_request:\n" in scoring and ": write" not in scoring and "secrets." not in scoring
    assert "workflows: [community]" in commenting and "uses:" not in commenting
    assert not [script for script in steps("community-comment.yml").values() if "${{" in script]
    assert ".github/workflows/community-comment.yml" in release_files.product_files()


def test_the_oldest_python_is_tested_on_an_ubuntu_that_has_it():
    text = (REPOSITORY / ".github/workflows/test.yml").read_text()
    assert re.search(r'exclude:\s+- {os: ubuntu-latest, python: "3.9"}', text)
    assert re.search(r'include:\s+- {os: ubuntu-24.04, python: "3.9"}', text)


@pytest.mark.parametrize(
    ("wrangler_says", "shown"),
    [
        ("Take a peek over at https://1a.prbench-7x.pages.dev", "lasting address is https://prbench-7x.pages.dev\n"),
        (
            "Visit your deployment at https://1a.prbench.pages.dev\nCheck the details: https://dash.cloudflare.com/1",
            "Deployed to https://1a.prbench.pages.dev. The site's lasting address is https://prbench.pages.dev\n",
        ),
        ("Deployment complete!", "Deployed to the project prbench."),
    ],
)
def test_the_deploy_shows_the_lasting_address(shell, tmp_path, wrangler_says, shown):
    without_verify = "python3() { :; }\n" + steps("bench.yml")["Deploy"]
    shell(without_verify, WRANGLER_SAYS=wrangler_says, PAGES_PROJECT="prbench", GITHUB_STEP_SUMMARY="summary")
    assert shown in (tmp_path / "summary").read_text()


@pytest.mark.parametrize("block", [1, 10_240], ids=["GNU tar", "BSD tar"])
def test_a_secret_that_was_packed_with_tar_still_unpacks(workspace, shell, tmp_path, block):
    keys = {path: path.read_bytes() for path in workspace.root.glob("data/*holdout*/key.jsonl")}
    shell("tar -czf ../keys.tgz data/*holdout*/key.jsonl; rm data/*holdout*/key.jsonl", workspace.root)
    archive = (tmp_path / "keys.tgz").read_bytes()
    padded = archive + bytes(-len(archive) % block)
    shell(steps("bench.yml")["Restore"], workspace.root, HOLDOUT_KEYS_B64=base64.encodebytes(padded).decode())
    assert len(keys) == 2 and {path: path.read_bytes() for path in keys} == keys


def test_a_failed_packing_leaves_the_secret_as_it_was(workspace, shell, tmp_path):
    command = workspace.json("commit")["update_command"]
    (workspace / "data/holdout/key.jsonl").unlink()
    shell(command, status=1)
    assert not (tmp_path / "gh-input").exists()
