import csv
import json
import re
import shutil
from html.parser import HTMLParser

import pytest
from browser import browser
from fake_api import Say, solved
from helpers import REPOSITORY, SALT, rows, snapshot

from benchcore.schema import Tally
from benchcore.scoring import comparison

HOSTILE = "../../<img src=x onerror=alert(1)>[a](http://x)|*b*`"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes = set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, name, attributes):
        self.tags.add(name)
        self.attributes += attributes


def test_hostile_names_and_replies_stay_text_and_nothing_sealed_is_published(workspace, api, tmp_path):
    api.respond = lambda request: Say(f"</pre><script>alert(1)</script>{request.item}-said {solved(request).text}")
    workspace.configure(pinned_models=[f"local:{HOSTILE}"], splits=["public", "holdout"], site={"title": "<img>"})
    answers = tmp_path / "answers.jsonl"
    answers.write_text("".join(json.dumps({"id": f"public-{n:04d}", "response": "?"}) + "\n" for n in range(1, 11)))
    workspace.ok("submit --split public --name =cmd()", answers)
    (workspace / "submissions/community").mkdir(parents=True)
    (workspace / "submissions/community/a-b.json").write_text(json.dumps({"model": HOSTILE, "tasks": {}}))
    (workspace / "submissions/community/a-c.json").write_text("broken")
    assert "left out of the site" in workspace.ok("auto").err
    site = workspace / "site"
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    for path, page in pages.items():
        assert "img" not in page.tags and "<script>" not in path.read_text("utf-8")
        assert not [name for name, _ in page.attributes if name == "style" or name.startswith("on")]
        for link in [value for name, value in page.attributes if name in ("href", "src") and path.name != "404.html"]:
            file, _, anchor = link.partition("#")
            target = (path.parent / file).resolve() if file else path
            assert target.is_file() and (not anchor or ("id", anchor) in pages[target].attributes), (path, link)
    written = {**snapshot(site), **snapshot(workspace / "drafts")}
    assert all(re.fullmatch(r"[\w./-]+", name) and ".." not in name for name in written)
    assert "'=cmd()" in [row["solver"] for row in csv.DictReader((site / "results.csv").read_text().splitlines())]
    draft = next((workspace / "drafts").glob("2*.md")).read_text()
    assert not re.search(r"(?<!\\)(<img|\[a|\*b)", draft) and "self-reported" in (site / "community.html").read_text(
        "utf-8"
    )
    everything = b"".join(written.values()).decode()
    assert "public-0001-said" in everything and not re.search(r"holdout-\w+-\d+-said|PACKET holdout", everything)
    for key in rows(workspace / "data/holdout/key.jsonl"):
        assert key["nonce"] not in everything
    assert "default-src 'none'" in (site / "_headers").read_text()
    workspace.ok("verify --strict")


EDITS = {
    "data": lambda site: (site / "results.json").write_text(
        (site / "results.json").read_text().replace('"naive"', '"x"')
    ),
    "page": lambda site: (site / "index.html").write_bytes(
        (site / "index.html").read_bytes().replace(b"<strong>9", b"<strong>8")
    ),
    "release": lambda site: (site / "results.json").write_text(
        (site / "results.json").read_text().replace('"release": "', '"release": "0')
    ),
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


def test_only_the_listed_splits_are_published_and_a_strangers_folder_is_kept(season):
    season.configure(publish_splits=["holdout"])
    (season / "site").mkdir()
    (season / "site/thesis.txt").write_text("mine")
    assert [board["split"] for board in season.json("leaderboard")["boards"]] == ["holdout"]
    assert not (season / "site/items").exists() and list(season.root.glob("unrecorded/*/thesis.txt"))


def test_intervals_match_published_examples():
    # Newcombe (1998), Statistics in Medicine 17:873, example (a): 56/70 - 48/80 is 0.0524 to 0.3339.
    found = comparison.unpaired_rates(Tally(70, 56, 0), Tally(80, 48, 0))
    assert found.bounds == pytest.approx((52_400, 333_900), abs=100)
    # Gaps of 1, 2, 3, 4: mean 2.5, standard error 0.6455, t(3) = 3.182.
    found = comparison.paired({name: 10_000 * n for n, name in enumerate("abcd", 1)}, dict.fromkeys("abcd", 0))
    assert found.bounds == pytest.approx((25_000 - 20_540, 25_000 + 20_540), abs=10)


def test_in_a_browser_a_table_sorts_and_the_ranking_leads_to_an_item(season):
    (season / "submissions/community").mkdir(parents=True)
    shutil.copy(REPOSITORY / "submissions/examples/literalist.json", season / "submissions/community/a-b.json")
    season.ok("leaderboard")
    names = "return [...document.querySelectorAll('.ranking')].at(0).tBodies[0].innerText.match(/rules|naive/g)"
    with browser() as page:
        page.open((season / "site/standard.html").as_uri())
        assert page.run(names) == ["rules", "naive"]
        page.press_enter_on(".ranking th:first-child button")
        assert page.run(names) == ["naive", "rules"]
        page.click(".ranking tbody a")
        page.click(".items a")
        assert re.search(r"naive.*lost", page.run("return document.querySelector(':target').innerText"), re.DOTALL)
        assert page.run("return document.querySelectorAll('mark').length") > 0
