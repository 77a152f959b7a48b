"""The docs' commands work as written, and the package works where it is installed."""

import csv
import dataclasses
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from fake_api import Say, solved
from helpers import REPOSITORY, SALT, Workspace, call, process

from benchcore import __version__
from benchcore.workspace.config import Config
from prbench import cli
from strata_bench import cli as strata_cli
from tools.bench import trial

PAGES = [
    REPOSITORY / "README.md",
    REPOSITORY / "START-HERE.md",
    REPOSITORY / "CHANGELOG.md",
    *REPOSITORY.glob("docs/*.md"),
    *REPOSITORY.glob("submissions/**/*.md"),
]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash") or os.name != "posix", reason="the guide is for a POSIX shell")
def test_the_readme_and_the_guide_run_as_written_from_a_bundle(api, tmp_path):
    Workspace(REPOSITORY).ok("bundle -o", tmp_path / "prbench.zip")
    zipfile.ZipFile(tmp_path / "prbench.zip").extractall(tmp_path)
    zipfile.ZipFile(tmp_path / "prbench.zip").extractall(tmp_path / "Downloads")
    readme = re.search(r"```sh\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1].splitlines()
    guide = [line for line in re.findall(r"^    (\S.*)", PAGES[1].read_text(), re.MULTILINE) if "=..." not in line]
    # One model on one split is enough, and `open` checks what a Mac would show.
    (tmp_path / "prbench/bench.config.json").write_text('{"pinned_models": ["anthropic:m"], "splits": ["public"]}')
    stand_ins = [
        f'python3() {{ "{sys.executable}" "$@"; }}',
        'open() { test -f "${@: -1}"; }',
        "pbcopy() { grep -c .; }",
    ]
    # The guide runs the demo too, and the README's other command is this test suite.
    assert [line.partition("#")[0].strip() for line in readme] == ["python3 -m prbench demo", "make test"]
    script = "\n".join([*stand_ins, "python3 -m prbench verify", *guide])
    environment = {**os.environ, "HOME": str(tmp_path), "PRBENCH_SALT": SALT}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=tmp_path / "prbench",
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    promised = set(
        re.findall(r'"([^"]+)"', " ".join(re.findall(r"^You should see.*?\.(?=\s)", PAGES[1].read_text(), re.M | re.S)))
    )
    assert len(promised) > 5 and not [text for text in promised if text not in done.stdout]
    assert len(api.requests) == 60 and "Open demo/site/index.html" in done.stdout
    assert all(name in done.stdout for name in ("holdout_frontier", "strata_frontier"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors_of(linked), f"{target}#{anchor}"
    for package, name, rest in re.findall(r"python3 -m (\w+) ([a-z-]+)([^`#\n]*)", text):
        program = cli.PROGRAM if package == "prbench" else strata_cli.PROGRAM
        flags = set(re.findall(r"(?<=[ \[])--?[a-z-]+", program.parsers()[1][name].format_help()))
        assert set(re.findall(r"(?<= )--?[a-z-]+", rest)) <= flags


def test_every_setting_is_documented():
    text = (REPOSITORY / "docs/config.md").read_text("utf-8")
    assert not [key for key in dataclasses.asdict(Config()) if f"| `{key}" not in text]


def test_doctor_leads_from_an_empty_folder_to_a_verified_site(empty, monkeypatch):
    monkeypatch.setenv("PRBENCH_SALT", SALT)
    monkeypatch.delenv("LOCAL_BASE_URL")
    empty.configure(splits=["holdout"])
    steps = []
    while "verify" not in steps:
        words = empty.json("doctor")["next"].split(" --root")[0].split()[3:]
        empty.ok(" ".join(words), *(["--public-n", 2, "--holdout-n", 2] if words == ["generate"] else []))
        steps.append(words[0])
    assert steps == ["generate", "commit", "run", "leaderboard", "verify"]
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-never-shown")
    said = empty.ok("doctor").out
    assert "ANTHROPIC_API_KEY is set" in said and "sk-never" not in said and "auto --bootstrap" in said


def test_a_wheel_works_outside_the_checkout_and_makes_the_same_bundle(season, tmp_path):
    pytest.importorskip("setuptools", "77")
    season.ok("bundle -o", tmp_path / "source.zip")
    zipfile.ZipFile(tmp_path / "source.zip").extractall(tmp_path)
    built = process(
        "-c", "import setuptools.build_meta as m; m.build_wheel('..')", cwd=tmp_path / "prbench", PYTHONPATH=""
    )
    assert built.status == 0, built.text
    wheel = zipfile.ZipFile(next(tmp_path.glob("*.whl")))
    wheel.extractall(tmp_path / "installed")
    assert {"prbench/py.typed", "strata_bench/py.typed"} < set(wheel.namelist())

    def installed(*words):
        return process("-S", "-m", *words, cwd=season.root, PYTHONPATH=str(tmp_path / "installed"))

    assert installed("strata_bench", "--version").out.split() == ["strata-bench", __version__]
    assert installed("prbench", "leaderboard").status == installed("prbench", "bundle", "-o", "again.zip").status == 0
    assert (season / "again.zip").read_bytes() == (tmp_path / "source.zip").read_bytes()


def test_every_file_that_the_architecture_page_names_exists():
    text = (REPOSITORY / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"`((?:benchcore|prbench|strata_bench|tests)/[\w/.]*)`", text)
    assert len(named) > 20 and not [name for name in named if not (REPOSITORY / name).exists()]


def test_the_study_runs_as_written(api, tmp_path, monkeypatch):
    page = (REPOSITORY / "docs/study.md").read_text("utf-8")
    commands = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
    monkeypatch.chdir(tmp_path)
    study = Workspace(tmp_path / "study")
    for name in ("careful", "brief"):
        (study / f"{name}.txt").write_text(f"Be {name}.")
    # Smaller splits, and a model that gives up on half of the items when it is brief.
    study.ok("generate --split public --split public_hard --public-n 12")

    def respond(request):
        gives_up = "brief" in request.body["messages"][0]["content"] and int(request.item[-1]) % 2
        return Say("No time.") if gives_up else solved(request)

    api.respond = respond
    results = [call(*shlex.split(command)[3:]) for command in commands]
    assert [result.status for result in results] == [0] * 6 and len(api.requests) == 2 * 3 * 2 * 12
    *_, verdicts, worst, _, verified = (result.out for result in results)
    assert len(re.findall("composite .* careful is ahead", verdicts)) == 2
    assert worst.count("unparsed") >= 10 and "PASS" in verified
    table = list(csv.DictReader((tmp_path / "answers.csv").read_text().splitlines()))
    assert len({(row["name"], row["sample"], row["item"]) for row in table}) == len(api.requests)
    assert "2/3" in call("runs", "--root", "study").out


def test_the_stored_trial_gives_the_readmes_figures(tmp_path):
    blind, briefed, *_ = (float(line.split()[2]) for line in trial.trial(tmp_path) if "level 8" in line)
    assert f"**{blind:.0f}** of 100 blind,\nand **{briefed:.0f}**" in PAGES[0].read_text("utf-8")
