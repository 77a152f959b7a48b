"""The workflows' own shell steps, against a local bare remote, with stand-ins for the deploy and for `gh`."""

import base64
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from fake_api import Fail, solved
from helpers import REPOSITORY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these steps run on Linux")
STAND_INS = {
    "python3": f'exec "{sys.executable}" "$@"',
    "npx": 'git -C "$REMOTE" rev-parse main >> "$HOME/deployed"; echo "Take a peek over at https://x.prbench.pages.dev"',
    "gh": 'cat > "$HOME/gh-input"',
    "sleep": "",
}


def steps(name):
    """The shell script of each step of a workflow, by the first word of the step's name."""
    text = (REPOSITORY / ".github/workflows" / name).read_text()
    found = re.findall(r"- name: (\w+).*?\n        run: \|?\n?(.*?)\n(?! {10})", text, re.DOTALL)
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
    said = shell(step["Deploy"], runner, PAGES_PROJECT="prbench", GITHUB_STEP_SUMMARY=tmp_path / "summary")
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
    shell(step["Score"], tmp_path / "base", NUMBER=5, GITHUB_OUTPUT=tmp_path / "output")
    encoded = (tmp_path / "output").read_text().strip().removeprefix("comment=")
    shell(step["Post"], COMMENT=encoded)
    comment = (tmp_path / "gh-input").read_text()
    assert comment == base64.b64decode(encoded).decode() and "10.00 of 10" in comment and "Name each file" in comment
    assert "their code" not in comment and not (tmp_path / "base/x").exists()
