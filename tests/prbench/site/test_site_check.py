"""`verify` compares the site with the ledger."""

import json
import re

import pytest
from helpers import REPOSITORY, SALT, Workspace, write_rows

from benchcore import __version__
from prbench.benchmarks import CATALOG
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer
from prbench.site.check import origin
from prbench.site.check import site as site_check
from prbench.site.downloads import data


def replace_in(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new))


EDITS = {
    "data": lambda site: replace_in(site / "results.json", b'"naive"', b'"x"'),
    "page": lambda site: replace_in(site / "index.html", b"</main>", b"9</main>"),
    "release": lambda site: replace_in(site / "results.json", b'"release": "', b'"release": "0'),
    "csv": lambda site: (site / "results.csv").write_text("x"),
    "extra": lambda site: (site / "best.html").write_text("x"),
    "missing": lambda site: (site / "results.json").unlink(),
}


@pytest.mark.parametrize("name", EDITS)
def test_12_an_edited_site_fails_even_when_it_is_behind(season, name):
    season.ok("leaderboard")
    season.ok("run --solver blind --split public")
    season.ok("reveal --salt", SALT)
    season.ok("generate --split public --public-seed other --public-n 2 --replace")
    assert "behind" in season.ok("verify --strict").out

    EDITS[name](season / "site")
    assert "site/" in season.refused("verify", status=1)

    season.ok("leaderboard")
    season.ok("verify --strict")


# Sites of other releases


@pytest.fixture
def midseason(tmp_path):
    """Release 1.0.0 built its site."""
    return Workspace(REPOSITORY / "tests/frozen_midseason").copy(tmp_path / "midseason")


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"), count=1, flags=re.DOTALL)
    assert count == 1
    path.write_bytes(text.encode())


def name_release(workspace, release):
    edit(workspace / "site/results.json", r'"release": "[^"]*"', f'"release": "{release}"')


def name_scorer(workspace, scorer):
    edit(workspace / "site/results.json", r'"parcel": \d+', f'"parcel": {scorer}')


def site_warnings(workspace):
    lines = workspace.ok("verify").out.splitlines()
    return [line for line in lines if "WARNING: not checked" in line and "site" in line]


def become_a_later_release(monkeypatch):
    monkeypatch.setitem(origin.EARLIER_RELEASES, __version__, CATALOG.scorers)
    for module in (origin, site_check):
        monkeypatch.setattr(module, "__version__", "99.0.0")


def raise_the_scorers(monkeypatch):
    for listing in CATALOG.listings:
        monkeypatch.setattr(type(listing.scorer), "scorer_version", listing.scorer.scorer_version + 1)
    monkeypatch.setattr(ParcelScorer, "weights", {**PARCEL.weights, "valuation": 60})


def test_a_site_of_the_first_release_passes_with_a_warning_of_what_was_not_read(midseason):
    assert "site (downloads only): matches" in midseason.ok("verify").out
    [warning] = site_warnings(midseason)
    assert "the site's pages" in warning
    midseason.refused("verify --strict", status=1)


# The file, a pattern in it, and what takes the place of its first match.
FORGERIES = {
    "field": ("results.json", r'"composite": 96', '"composite": 99'),
    "dropped field": ("results.json", r'"replaces_retracted": \[\],', ""),
    "added field": ("results.json", r'"run": 4,', '"run": 4, "best": true,'),
    "added field of today": ("results.json", r'"run": 4,', '"run": 4, "tries": 7,'),
    "added correction": ("results.json", r'"ranked"', '"corrections": [{"run": 4}], "ranked"'),
    "older scorer": ("results.json", r'"parcel": \d+', '"parcel": 0'),
    "column": ("results.csv", r"96\.", "99."),
    "no columns": ("results.csv", r".*", "split\n"),
    "empty table": ("results.csv", r".*", ""),
    "checkpoint": ("checkpoint.txt", r"\n42", "\n41"),
    "ledger": ("ledger/0001.jsonl", r"naive", "other"),
}


def test_a_forged_download_of_an_older_site_fails(midseason):
    for name, (file, pattern, replacement) in FORGERIES.items():
        path = midseason / "site" / file
        honest = path.read_bytes()
        edit(path, pattern, replacement)
        assert f"site/{file}" in midseason.refused("verify", status=1), name
        path.write_bytes(honest)


def test_an_older_site_may_lack_what_a_later_release_adds(midseason, monkeypatch):
    entry_json = data._entry_json
    monkeypatch.setattr(data, "_entry_json", lambda *given: {**entry_json(*given), "later": 1})
    midseason.ok("verify")


def test_todays_site_passes_as_an_older_one(season, api, tmp_path, monkeypatch):
    """A later release will read it so. Names, settings and reasons here have numbers that are no scores."""
    season.configure(site={"title": "Bench 2.5 <b>"})
    answers = [{"id": f"public-{number:04d}", "response": "?"} for number in range(1, 5)]
    season.ok("submit --split public --name", "=mine 4.5", write_rows(tmp_path / "answers.jsonl", answers))
    season.ok("retract 10 --reason", "It scored  12.5 & was <wrong>.")
    season.ok("run --solver naive --split public")
    for split in ("public", "holdout"):
        season.ok(f"run --solver local:model-4.1 --split {split}")
        season.ok(f"run --solver local:model-4.1-mini --split {split}")
    add_community_entry(season)
    become_a_later_release(monkeypatch)

    for step in ("checkpoint", f"reveal --salt '{SALT}'", "generate --split holdout --holdout-n 3"):
        season.ok(step)
        season.ok("leaderboard")
        assert "downloads only" in season.ok("verify").out

    assert "the site's pages" in site_warnings(season)[0]
    season.refused("verify --strict", status=1)
    for file in ("results.csv", "results.json", "ledger/0001.jsonl"):
        path = season / "site" / file
        honest = path.read_bytes()
        edit(path, "naive", "other")
        assert f"site/{file}" in season.refused("verify", status=1)
        path.write_bytes(honest)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.1", "1.2", "1.0.9", "01.2.0", "0.0"])
def test_a_forged_page_does_not_pass_under_another_releases_name(season, release):
    season.ok("leaderboard")
    name_release(season, release)
    edit(season / "site/index.html", r"</main>", "<p>X scores 100.0</p></main>")
    assert "site/results.json: names" in season.refused("verify", status=1)
    if release in origin.EARLIER_RELEASES:
        edit(
            season / "site/results.json",
            r'"scorers": {.*?}',
            f'"scorers": {json.dumps(origin.EARLIER_RELEASES[release])}',
        )
        assert f"the ledger shows {__version__} in use" in season.refused("verify", status=1)


def test_a_site_of_a_newer_release_or_scorer_fails(season):
    season.ok("leaderboard")
    name_scorer(season, 99)
    assert "is older than the site" in season.refused("verify", status=1)

    season.ok("leaderboard")
    name_release(season, "1.10.0")
    edit(season / "site/results.json", r'"title"', '"unheard_of": 1, "title"')
    assert "is older than the site" in season.refused("verify", status=1)


def test_older_sites_pass_under_a_new_scorer_before_and_after_rescore(midseason, season, monkeypatch):
    season.ok("leaderboard")
    raise_the_scorers(monkeypatch)
    for workspace in (midseason, season):
        assert "downloads only" in workspace.ok("verify").out
        assert workspace.json("rescore")["rescored"]
        assert "behind" in workspace.ok("verify").out
        edit(workspace / "site/results.csv", "naive", "other")
        assert "site/results.csv" in workspace.refused("verify", status=1)


def test_an_older_sites_corrections_are_checked_until_its_scorer_is_gone(season, monkeypatch):
    raise_the_scorers(monkeypatch)
    season.ok("rescore")
    season.ok("leaderboard")
    become_a_later_release(monkeypatch)
    season.ok("verify")

    edit(season / "site/results.json", r'("corrections": \[\s*\{.*?"run": )', r"\g<1>9")
    assert "site/results.json" in season.refused("verify", status=1)

    raise_the_scorers(monkeypatch)
    assert "WARNING: not checked: the site's corrections" in season.ok("verify").out


def test_todays_release_may_name_only_a_scorer_that_the_ledger_has(season, monkeypatch):
    raise_the_scorers(monkeypatch)
    season.ok("leaderboard")
    raise_the_scorers(monkeypatch)
    assert "neither this release nor the ledger" in season.refused("verify", status=1)


def add_community_entry(workspace):
    folder = workspace / "submissions/community"
    folder.mkdir(parents=True)
    entry = folder / "a-1.5.json"
    entry.write_text(json.dumps({"model": "model 3.5", "tasks": {}}))
    return entry


def test_a_community_entry_is_checked_or_warned_of(season, monkeypatch):
    entry = add_community_entry(season)
    season.ok("leaderboard")
    become_a_later_release(monkeypatch)
    edit(season / "site/results.json", r'"score": [\d.]+', '"score": 9.5')
    assert "does not reproduce" in season.refused("verify", status=1)

    raise_the_scorers(monkeypatch)
    season.ok("verify")
    assert "an older scorer's figures" in site_warnings(season)[-1]

    entry.unlink()
    assert "changed or gone" in site_warnings(season)[-1]
