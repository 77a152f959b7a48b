"""From a trap's figure to the reply that missed it."""

import json
import re

import pytest
from browser import browser
from fake_api import Say, solved
from helpers import rows, write_rows

from prbench.site.parts import replies
from strata_bench.world.tiers import RECIPES

TAB = "\ue004"
ENTER = "\ue007"


def model_page(workspace, name):
    (path,) = (workspace / "site/models").glob(f"{name}-*.html")
    return path


def section(path, anchor):
    return re.search(rf'<section [^>]*id="{anchor}">.*?</section>', path.read_text("utf-8"), re.DOTALL)[0]


def targets(path, markup, about):
    """The sections that the markup links to, of those whose address has `about`."""
    found = re.findall(r'href="([^"#]*)#([^"]*)"', markup)
    return [section(path.parent / file, anchor) for file, anchor in found if about in f"{file}#{anchor}"]


def missed_in(reply):
    found = re.search(r"Missed</dt><dd>(.*?)</dd>", reply)
    return re.findall(r">([^<]+)</a>", found[1]) if found else []


def item_text(workspace, split):
    return "".join(path.read_text("utf-8") for path in (workspace / "site/items" / split).iterdir())


def test_every_miss_of_every_sample_is_listed_and_leads_to_its_reply(season, api):
    asked = set()

    def careless_the_second_time(request):
        if request.item in asked:
            return Say('{"estimate_usd": 1, "excluded_comps": [], "flags": []}')
        asked.add(request.item)
        return solved(request)

    api.respond = careless_the_second_time
    season.ok("run --solver local:moody --split public --samples 2")
    season.ok("leaderboard")
    page = model_page(season, "local-moody")
    traps = re.findall(r'<th[^>]*><a href="#(public-\w+)">([^<]+)', page.read_text("utf-8"))
    assert traps
    for anchor, title in traps:
        assert re.search(rf'<td class="heat[^>]*><a href="#{anchor}">', page.read_text("utf-8"))
        misses = section(page, anchor)
        found = targets(page, misses, "items/")
        assert found and all(title in missed_in(reply) for reply in found)
        assert re.search(rf'class="missed">[^<]*{title}', page.read_text("utf-8"))
    assert "sample 2 of 2" in item_text(season, "public")


def test_a_sealed_figure_leads_to_the_public_twin_or_says_that_there_is_no_run(season):
    season.ok("run --solver naive --split holdout")
    season.ok("retract 4 --reason mistake")
    season.ok("leaderboard")
    sealed = r'<section class="misses" id="holdout-.*?</section>'
    naive = re.findall(sealed, model_page(season, "naive").read_text("utf-8"))
    assert all("sealed" in each and "items/" not in each for each in naive)
    assert any('href="#public-' in each for each in naive)
    rules = re.findall(sealed, model_page(season, "rules").read_text("utf-8"))
    assert rules and all("no ranked run on the public set" in each for each in rules)


def test_decoys_are_told_from_traps_and_reasons_end_at_a_whole_word(empty, monkeypatch):
    monkeypatch.setattr(replies, "LONGEST_NOTE", 60)
    empty.ok("generate --split public_frontier --public-n 2")
    empty.ok("run --solver naive --split public_frontier")
    empty.ok("leaderboard")
    pages = item_text(empty, "public_frontier")
    assert re.search(r'<mark class="decoy"><span[^>]*>decoy: ', pages) and ">trap: " in pages
    shortened = re.findall(r"<li>([^<]*) \[\.\.\.\]</li>", pages)
    monkeypatch.setattr(replies, "LONGEST_NOTE", 10_000)
    empty.ok("leaderboard")
    in_full = item_text(empty, "public_frontier")
    assert shortened and all(f"<li>{start} " in in_full for start in shortened)


def test_a_strata_reply_has_its_chart_its_hard_fails_and_its_documents(empty, tmp_path, monkeypatch):
    row = {"period": "2021-Q3", "value": 1, "geography": "core", "status": "reported", "source_id": "MREB-public"}
    answer = {"series": [row], "citations": ["mreb/2021-q3.txt", "<b>.txt"], "plot": {"axis_type": "categorical"}}
    empty.ok("generate --split strata_classic")
    (world,) = [row["id"] for row in rows(empty / "data/strata_classic/key.jsonl")]
    ids = [f"{world}/{task}" for task in RECIPES["classic"].task_ids]
    answers = write_rows(tmp_path / "answers.jsonl", [{"id": each, "response": json.dumps(answer)} for each in ids])
    empty.ok("submit --split strata_classic --name citing", answers)
    empty.ok("leaderboard")
    pages = item_text(empty, "strata_classic")
    assert '<figure class="rents"><svg' in pages and "Hard fail, hallucinated paywall:" in pages
    page = next((empty / "site/items/strata_classic").glob("*geo-01.html"))
    assert any("<h2>corpus/mreb/2021-q3.txt" in each for each in targets(page, page.read_text("utf-8"), "#document-"))
    assert re.search(r'<li>[^\n]*?#document-[^"]*">urbanpulse/', pages)

    monkeypatch.setattr(replies, "PAGE_EXHIBIT_CHARACTERS", 100)
    empty.ok("leaderboard")
    assert "<svg" not in page.read_text("utf-8") and "no room for the chart" in page.read_text("utf-8")


def tab_to(page, selector):
    """With the keyboard alone, from wherever the last link left the focus."""
    for _ in range(150):
        press(page, TAB)
        if page.run(f"return document.activeElement.matches({json.dumps(selector)})"):
            return press(page, ENTER)
    pytest.fail(f"Tab does not reach {selector}")


def press(page, key):
    strokes = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
    page.send("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})


def test_in_a_browser_a_sealed_figure_leads_to_a_reply_that_missed_the_trap(season):
    season.ok("run --solver naive --split holdout")
    season.ok("leaderboard")
    model = model_page(season, "naive")
    trap = re.search(r'href="#public-(\w+)">its misses', model.read_text("utf-8"))[1]
    chosen = "return document.querySelector(':target').outerHTML"
    with browser() as page:
        for follow in (page.click, lambda selector: tab_to(page, selector)):
            page.open((season / "site/standard.html").as_uri())
            follow(f'td.heat a[href$="{model.name}#holdout-{trap}"]')
            follow(":target a.twin")
            follow(":target .found a")
            assert ">naive<" in page.run(chosen)
            assert trap.replace("_", " ") in missed_in(page.run(chosen))

            item = page.run("return document.title")
            follow(":target a[rel=next]")
            assert page.run("return document.title") != item
            assert ">naive<" in page.run(chosen)
