import csv
import json
import re
import shutil
from html.parser import HTMLParser

import pytest
from browser import browser
from fake_api import Say, solved
from helpers import REPOSITORY, rows, snapshot, write_rows

from benchcore.schema import Tally
from benchcore.scoring import comparison

HOSTILE = "../../<img src=x onerror=alert(1)>[a](http://x)|*b*`"
FORMULA = "=cmd()"
UNESCAPED_MARKDOWN = re.compile(r"(?<!\\)(<img|\[a|\*b)")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text = path.read_text("utf-8")
        self.tags = set()
        self.attributes = []
        self.feed(self.text)

    def handle_starttag(self, name, attributes):
        self.tags.add(name)
        self.attributes += attributes

    @property
    def links(self):
        return [value for name, value in self.attributes if name in ("href", "src")]


def community_folder(workspace):
    folder = workspace / "submissions/community"
    folder.mkdir(parents=True)
    return folder


def add_hostile_text(workspace, api, tmp_path):
    """Wherever a stranger's words reach the site: replies, names, the title and community entries."""
    api.respond = lambda request: Say(f"</pre><script>alert(1)</script>{request.item}-said {solved(request).text}")
    workspace.configure(pinned_models=[f"local:{HOSTILE}"], splits=["public", "holdout"], site={"title": "<img>"})

    answers = [{"id": f"public-{number:04d}", "response": "?"} for number in range(1, 11)]
    workspace.ok(f"submit --split public --name {FORMULA}", write_rows(tmp_path / "answers.jsonl", answers))

    community = community_folder(workspace)
    (community / "a-b.json").write_text(json.dumps({"model": HOSTILE, "tasks": {}}))
    (community / "a-c.json").write_text("broken")


def assert_no_markup_got_in(page):
    assert "img" not in page.tags
    assert "<script>" not in page.text
    for name, _ in page.attributes:
        assert name != "style"
        assert not name.startswith("on")


def assert_links_hold(path, pages):
    for link in pages[path].links:
        file, _, anchor = link.partition("#")
        target = (path.parent / file).resolve() if file else path
        assert target.is_file(), (path, link)
        if anchor:
            assert ("id", anchor) in pages[target].attributes, (path, link)


def assert_nothing_sealed_is_in(published, workspace):
    assert not re.search(r"holdout-\w+-\d+-said|PACKET holdout", published)
    for key in rows(workspace / "data/holdout/key.jsonl"):
        assert key["nonce"] not in published


def test_hostile_names_and_replies_stay_text_and_nothing_sealed_is_published(workspace, api, tmp_path):
    add_hostile_text(workspace, api, tmp_path)
    assert "left out of the site" in workspace.ok("auto").err

    site = workspace / "site"
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    for path, page in pages.items():
        assert_no_markup_got_in(page)
        # The 404 page links to the root of the host, which is no file.
        if path.name != "404.html":
            assert_links_hold(path, pages)
    assert "self-reported" in (site / "community.html").read_text("utf-8")
    assert "default-src 'none'" in (site / "_headers").read_text()

    results = csv.DictReader((site / "results.csv").read_text().splitlines())
    assert f"'{FORMULA}" in [row["solver"] for row in results]
    model_draft = next((workspace / "drafts").glob("2*.md"))
    assert not UNESCAPED_MARKDOWN.search(model_draft.read_text())

    written = {**snapshot(site), **snapshot(workspace / "drafts")}
    for name in written:
        assert re.fullmatch(r"[\w./-]+", name)
        assert ".." not in name
    published = b"".join(written.values()).decode(errors="replace")
    assert "public-0001-said" in published
    assert_nothing_sealed_is_in(published, workspace)
    workspace.ok("verify --strict")


def test_only_the_listed_splits_are_published_and_a_strangers_folder_is_kept(season):
    season.configure(publish_splits=["holdout"])
    (season / "site").mkdir()
    (season / "site/thesis.txt").write_text("mine")

    boards = season.json("leaderboard")["boards"]
    assert [board["split"] for board in boards] == ["holdout"]
    assert not (season / "site/items").exists()
    assert list(season.root.glob("unrecorded/*/thesis.txt"))


def test_intervals_match_published_examples():
    # Newcombe (1998), Statistics in Medicine 17:873, example (a): 56/70 - 48/80 is 0.0524 to 0.3339.
    first = Tally(n=70, handled=56, false_alarms=0)
    second = Tally(n=80, handled=48, false_alarms=0)
    assert comparison.unpaired_rates(first, second).bounds == pytest.approx((52_400, 333_900), abs=100)

    # Gaps of 1, 2, 3, 4: mean 2.5, standard error 0.6455, t(3) = 3.182.
    scores = {"a": 10_000, "b": 20_000, "c": 30_000, "d": 40_000}
    zeros = dict.fromkeys(scores, 0)
    assert comparison.paired(scores, zeros).bounds == pytest.approx((25_000 - 20_540, 25_000 + 20_540), abs=10)


def test_in_a_browser_a_table_sorts_and_the_ranking_leads_to_an_item(season):
    shutil.copy(REPOSITORY / "submissions/examples/literalist.json", community_folder(season) / "a-b.json")
    season.ok("leaderboard")
    ranked_names = "return document.querySelector('.ranking').tBodies[0].innerText.match(/rules|naive/g)"
    with browser() as page:
        page.open((season / "site/standard.html").as_uri())
        assert page.run(ranked_names) == ["rules", "naive"]
        page.press_enter_on(".ranking th:first-child button")
        assert page.run(ranked_names) == ["naive", "rules"]

        page.click(".ranking tbody a")
        page.click(".items a")
        linked_reply = page.run("return document.querySelector(':target').innerText")
        assert re.search(r"naive.*lost", linked_reply, re.DOTALL)
        assert page.run("return document.querySelectorAll('mark').length") > 0
