"""results.csv and results.json give the figures of the pages."""

import csv
import json
import re

import pytest
from browser import browser
from fake_api import Say, solved

from prbench.site.check.downloads import FIRST_COLUMNS

PRICE = {"input": 1, "output": 2}
# The words of each row of each ranking on the page, by split.
RANKINGS = """
const rankings = {};
for (const region of document.querySelectorAll('[aria-label^="Ranking on "]')) {
  const split = region.getAttribute('aria-label').split(' ').pop();
  rankings[split] = [...region.querySelectorAll('tbody tr')].map(row => row.innerText.split(/\\s+/));
}
return rankings;
"""


@pytest.fixture
def published(season, api):
    """Two models that tie, one without a price that is far behind, and a benchmark that is scored of 10."""
    api.respond = lambda request: Say("No idea.") if request.model == "lost" else solved(request)
    season.configure(prices={"local:one": PRICE, "local:two": PRICE})
    for model in ("one", "two", "lost"):
        season.ok(f"run --solver local:{model} --split public")
    season.ok("generate --split strata_public --public-n 1")
    season.ok("run --solver econometrician --split strata_public")
    season.ok("leaderboard")
    return season / "site"


def csv_rows(site):
    return list(csv.DictReader((site / "results.csv").read_text("utf-8").splitlines()))


def test_both_downloads_keep_their_columns_and_gain_scores_and_ranks(published):
    rows = csv_rows(published)
    assert list(rows[0])[: len(FIRST_COLUMNS.split())] == FIRST_COLUMNS.split()
    boards = json.loads((published / "results.json").read_text("utf-8"))["boards"]
    entries = [entry for board in boards for entry in board["ranked"]]
    for row, entry in zip(rows, entries):
        assert float(row["score"]) == entry["score"]
        assert entry["score"] * 100 / int(row["scale"]) == pytest.approx(entry["composite"], abs=0.051)
        assert row["rank"] == str(entry["rank"] or "")
        assert row["tied_with"].split() == [str(run) for run in entry["tied_with"] or ()]
    assert {entry["scale"] for entry in entries} == {10, 100}

    by_solver = {entry["solver"]: entry for entry in boards[0]["ranked"]}
    one, two, lost = (by_solver[f"local:{model}"] for model in ("one", "two", "lost"))
    assert (one["rank"], one["worst_rank"], one["tied_with"]) == (1, 2, [two["run"]])
    assert (lost["rank"], lost["worst_rank"], lost["tied_with"]) == (3, 3, [])
    assert one["usage"]["cost_per"] == "run of 4 items"
    assert lost["usage"]["cost_usd"] is lost["usage"]["cost_per"] is by_solver["rules"]["rank"] is None


def test_in_a_browser_the_rankings_equal_the_downloads(published):
    shown = {}
    with browser() as page:
        for name in ("standard.html", "strata.html"):
            page.open((published / name).as_uri())
            shown.update(page.run(RANKINGS))

    rows = csv_rows(published)
    on_pages = [(split, words) for split in dict.fromkeys(row["split"] for row in rows) for words in shown[split]]
    assert [split for split, _ in on_pages] == [row["split"] for row in rows]
    for row, (_, words) in zip(rows, on_pages):
        text = " ".join(words)
        assert row["solver"] in text
        assert row["score"] in words
        assert (f"{row['score_low']} to {row['score_high']}" if row["score_low"] else "no interval") in text
        if row["rank"]:
            places = re.findall(r"\d+", next(word for word in words if word))
            assert (places[0], places[-1]) == (row["rank"], row["worst_rank"])
        dollars = [float(word[1:]) for word in words if word.startswith("$")]
        assert dollars == pytest.approx([float(row["cost_usd"])] if row["cost_usd"] else [], rel=0.05)
