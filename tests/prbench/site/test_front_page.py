"""The front page, the terms, and the tables that they explain."""

import json
import re

import pytest
from browser import browser
from fake_api import Raw, Say, solved
from helpers import SALT, rows

from prbench.benchmarks import CATALOG
from prbench.site import links
from prbench.site.pages.terms_page import baseline_path

PRICES = {"local:good": 100, "local:twin": 1, "local:poor": 0, "local:silent": 5}
TERMS = (
    "packet comp world county tier split holdout run try sample interval tie rank unanswered hard-fail "
    "decoy saturation season ledger checkpoint scorer witness repaired latency arms-length"
)


def respond(request):
    if request.model == "poor":
        return Say("I", "length") if request.item.endswith("1") else Say("No idea.")
    if request.model == "silent":
        choice = {"message": {"content": solved(request).text}, "finish_reason": "stop"}
        return Raw(json.dumps({"choices": [choice]}), "application/json")
    return solved(request)


@pytest.fixture
def contest(workspace, api):
    """On public_hard, three equal models and a poor one. On the holdout, more models, and all of them equal."""
    api.respond = respond
    workspace.configure(prices={name: {"input": price, "output": price} for name, price in PRICES.items()})
    for solver in (*PRICES, "naive"):
        workspace.ok(f"run --solver {solver} --split public_hard")
    for name in "abcde":
        workspace.ok(f"run --solver local:{name} --split holdout")
    return workspace


def front_page(workspace):
    workspace.ok("leaderboard")
    return (workspace / "site/index.html").read_text("utf-8")


def text(markup):
    return " ".join(re.sub(r"<[^>]+>", " ", re.sub(r"</?a\b[^>]*>", "", markup)).split())


def test_the_set_that_separates_the_models_leads_with_ranges_costs_and_lost_replies(contest):
    page = front_page(contest)
    assert text(re.search(r"<h2>.*?</h2>", page)[0]) == "House values, hard tier, public questions split public_hard"
    assert "because it separates the models best" in text(page)
    assert re.search(r"The best model here is local:\w+, with [\d.]+ of 100.*? tied with 2 other models", text(page))
    assert re.findall(r'<td class="rank[^>]*>([^<]+)', page) == ["1–3", "1–3", "1–3", "–", "4"]
    ranking = text(re.search(r'<table class="sortable ranking.*?</table>', page)[0])
    assert "Tied with local:twin, local:silent." in ranking
    assert "Cost per run of 10 items" in ranking
    assert "1 of 10 cut off 9 of 10 unparsed" in ranking
    assert sorted(re.findall(r"\$[\d.]+|unknown", ranking)) == ["$0.00", "$0.0013", "$0.13", "unknown"]

    assert len(re.findall("<circle", page)) == 3
    assert "It leaves out 1 model of unknown cost" in page
    assert re.search(r"misses on these questions.*href=\"models/naive-\w+.html#public_hard-outlier\"", page)


def test_the_best_score_is_plotted_once_there_are_two_days(season, api):
    api.respond = respond
    season.ok("run --solver local:poor --split public")
    page = front_page(season)
    assert "no trend to plot yet" in page and "No model here has a known cost" in text(page)

    season.rechain([{**receipt, "time": "2020-01-02T00:00:00Z"} for receipt in season.receipts()])
    season.ok("run --solver local:good --split public")
    figure = re.search(r'<figure class="trend">.*?</figure>', front_page(season))[0]
    assert "2020-01-02" in figure
    assert re.findall(r"<li><a[^>]*>([^<]+)", figure) == ["local:good", "local:poor"]


def test_a_site_of_baselines_shows_a_real_trap_and_explains_every_word(season):
    page = front_page(season)
    assert "No model is ranked yet" in page and "<circle" not in page
    marked_line = re.search(r"<mark>(.*?)</mark>", page)[1]
    item_page = re.search(r'href="(items/public/[^#]+)#run-10"', page)[1]
    assert marked_line in text((season / "site" / item_page).read_text("utf-8"))
    assert "naive baseline missed the trap" in text(page)

    anchors = re.findall(r' id="([^"]+)"', (season / "site/terms.html").read_text("utf-8"))
    assert len(anchors) == len(set(anchors))
    wanted = [f"terms.html#{term}" for term in TERMS.split()]
    for benchmark in CATALOG.benchmarks:
        wanted += [links.trap_path(trap) for trap in benchmark.traps]
        wanted += [baseline_path(benchmark, name) for tier in benchmark.tiers for name in benchmark.baselines(tier)]
    assert set(wanted) <= {f"terms.html#{anchor}" for anchor in anchors}


def test_the_scores_of_an_earlier_season_are_one_link_away(season):
    assert "no website was compared" in season.ok("verify").out
    assert "#earlier" not in front_page(season)
    season.ok("reveal --salt", SALT)
    season.ok("generate --split holdout --holdout-n 3")
    season.commit()
    assert 'href="standard.html#earlier"' in front_page(season)
    assert 'id="earlier"' in (season / "site/standard.html").read_text("utf-8")


def test_every_part_of_a_score_and_every_measure_is_explained():
    for benchmark in CATALOG.benchmarks:
        measures = [name for name, measure in benchmark.measures.items() if measure.level is None]
        assert set(benchmark.words.figures) == {*benchmark.weights, *measures}


def test_on_a_phone_cost_and_names_stay_in_view_and_an_unknown_cost_sorts_last(contest):
    front_page(contest)
    costs = "return [...document.querySelector('.ranking').tBodies[0].rows].map(row => row.lastChild.innerText)"
    with browser() as page:
        phone = {"width": 375, "height": 800, "deviceScaleFactor": 1, "mobile": True}
        page.send("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": phone})
        page.open((contest / "site/index.html").as_uri())
        assert page.run("return document.querySelector('.ranking').getBoundingClientRect().right") < 375
        for known in (["$0.13", "$0.0013", "$0.00"], ["$0.00", "$0.0013", "$0.13"]):
            page.press_enter_on(".ranking th:last-child button")
            assert page.run(costs) == [*known, "unknown", "–"]

        assert "Scroll sideways for all" in page.run("return document.body.innerText")
        page.run("document.querySelector('.pinned').parentNode.scrollLeft = 1000")
        assert page.run("return document.querySelector('.pinned tbody th').getBoundingClientRect().left") > 0


def test_each_model_stands_once_on_the_first_screen_and_has_one_page(contest, api):
    api.respond = lambda request: solved(request) if "PACKET" in request.prompt else Say("{}")
    contest.ok("run --solver local:good --split strata_classic")
    contest.ok("run --solver local:poor --temperature 1 --split public_hard")
    first_table = text(re.search(r"<table.*?</table>", front_page(contest))[0])
    assert "local:good 96.6 tied 1–4 0.00 $0.60" in first_table
    assert first_table.count("local:poor") == 1 and "local:poor 0.0 not ranked" in first_table
    (page,) = (contest / "site/models").glob("local-poor*")
    assert re.search(r"temperature=1\S* 96.6 of 100 .*? 0.0 of 100", text(page.read_text()))
    assert "at face value" in next((contest / "site/models").glob("naive*")).read_text()
    with browser() as tab:
        for width, height in ((375, 667), (1366, 768)):
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 400}
            tab.send("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": screen})
            tab.open((contest / "site/index.html").as_uri())
            third = tab.run("return document.querySelector('.models').tBodies[0].rows[2].getBoundingClientRect()")
            assert third["bottom"] < height and third["right"] < width


def test_a_miss_leads_to_the_next_miss_of_the_same_trap(workspace):
    items = workspace.json("run --solver naive --split public_hard")
    misses = [
        row["id"]
        for row in rows(workspace / f"results/{items['run']:06d}/grades-v3.jsonl")
        if row["traps"].get("outlier") == "missed"
    ]
    workspace.ok("leaderboard")
    assert len(misses) > 2
    for item, following in zip(misses, misses[1:]):
        page = next((workspace / "site/items/public_hard").glob(f"*{item[-4:]}*")).read_text()
        assert re.search(rf'next miss of: [^\n]*?{following[-4:]}[^"]*">outlier<', page)
        assert page.index('class="reply"') < page.index("What was asked")
