"""A label agrees with the points beside it, and the records that give a trap away are shown."""

import json
import re

import pytest
from browser import browser
from fake_api import Say, solved
from tiny_counties import TRUTH, use_tiny_counties

from prbench.benchmarks import CATALOG
from prbench.county import building
from prbench.county.specimens import specimens
from prbench.parcel.baselines.extracts import read_extracts
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.frontier.evidence import CLUES


def pages(workspace, pattern):
    return "".join(path.read_text("utf-8") for path in (workspace / "site").glob(pattern))


def test_an_unanswered_item_is_no_miss_and_a_forgotten_flag_is_named(workspace, api):
    def respond(request):
        if request.model == "mute":
            return Say("No idea.")
        return Say(json.dumps({**json.loads(solved(request).text), "flags": []}))

    api.respond = respond
    workspace.ok("run --solver local:mute --solver local:terse --split public_hard")
    workspace.ok("leaderboard")
    mute = pages(workspace, "models/local-mute-*")
    assert "Unanswered in" in mute and "Missed in" not in mute and 'class="missed">outlier' not in mute
    replies = re.findall(r'<section class="reply".*?</section>', pages(workspace, "items/*/*"), re.DOTALL)
    assert not [reply for reply in replies if "local:mute" in reply and ">Missed<" in reply]
    handled = [found[1] for reply in replies if (found := re.search(r"Handled</dt><dd>(.*?)</dd>", reply))]
    assert handled and all(each.count("<div>") == each.count("its flag was not raised") for each in handled)


def test_hard_fails_are_in_the_download_as_on_the_page(empty):
    empty.ok("generate --split strata_public --public-n 1")
    empty.ok("run --solver extractor --split strata_public")
    empty.ok("leaderboard")
    (entry,) = json.loads((empty / "site/results.json").read_text())["boards"][0]["ranked"]
    in_tooltips = re.findall(r'title="Committed in (\d+) of', pages(empty, "strata.html"))
    assert sorted(map(int, in_tooltips)) == sorted(entry["hard_fails"].values()) and any(entry["hard_fails"].values())


def test_every_frontier_trap_that_its_own_row_hides_has_its_evidence_marked():
    made = PARCEL.generate(CATALOG.split_named("public_frontier"), "evidence", "p", 150)
    seen = set()
    for item, row in zip(made.items, made.keys):
        key = PARCEL.read_key(row)
        marked = {line: each for line, each in PARCEL.annotate(key, item).items() if each.kind == "evidence"}
        assert set(marked) <= set(item.task.splitlines())
        seen |= {each.name for each in marked.values()}
        for comp in read_extracts(item.task).dossiers:
            is_faulty = any(comp.id in comps for comps in key.trap_comps.values())
            has_evidence = any(comp.id in each.about for each in marked.values())
            declared = [("B5_Land_Contract", "16"), ("B6_Partial_Interest", "26"), ("E4_Relationship_Discount", "09")]
            declared.append(("E2_PersProp", "none"))
            shows_itself = any(comp.declares(indiana_field=field, michigan_code=code) for field, code in declared)
            shows_itself |= "terms_of_sale" in comp.sale and len(set(comp.addresses)) == 1
            assert has_evidence == is_faulty or (is_faulty and shows_itself), (item.id, comp.id)
    assert seen == set(CLUES)


def test_a_model_is_one_line_across_its_budgets(empty, api, monkeypatch):
    use_tiny_counties(monkeypatch)
    api.respond = lambda request: Say(json.dumps({"estimate": TRUTH * (1 if "20 queries" in request.prompt else 1.02)}))
    empty.ok("generate --split county_public --public-n 2")
    empty.ok("run --solver local:m --split county_public")
    empty.ok("leaderboard")
    assert "Score by budget" not in pages(empty, "county.html")
    empty.ok("run --solver local:m --split county_public --queries 20")
    empty.ok("leaderboard")
    page = pages(empty, "county.html")
    assert re.findall(r"Score against level on county_public, (\d+) queries", page) == ["10", "20"]
    (points,) = re.findall(
        r'<polyline points="([^"]+)"', page.partition("Score against budget")[2].partition("</svg>")[0]
    )
    _, height_at_10, _, height_at_20 = map(float, points.split())
    assert height_at_20 < height_at_10


def test_the_headline_names_the_setting_that_tells_two_entries_apart(workspace, api):
    api.respond = lambda request: Say("No idea.") if request.body["temperature"] == 1 else solved(request)
    for temperature in (1, 0):
        workspace.ok(f"run --solver local:m --split public --temperature {temperature}")
    workspace.ok("leaderboard")
    assert re.search(r"The best model here is local:m \(temperature=0(\.0)?\), with", pages(workspace, "index.html"))


def test_by_keyboard_a_column_sorts_the_same_whatever_came_before(workspace, api):
    api.respond = lambda request: Say("No idea.") if request.model == "b" else solved(request)
    workspace.ok("run --solver local:c --solver local:b --solver local:a --solver naive --split public")
    workspace.ok("leaderboard")
    order = "return [...document.querySelectorAll('.ranking tbody th > a')].map((link) => link.textContent)"
    with browser() as page:
        page.send("/window/rect", {"width": 1366, "height": 768})
        page.open((workspace / "site/index.html").as_uri())
        # Boxes are measured when the first frame is drawn, which can be after the page has loaded.
        page.run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.run("return document.querySelectorAll('.scroll[tabindex], th.wide button').length") == 0
        orders = []
        for column in (3, 2, 3, 1, 1):
            page.press_enter_on(f".ranking th:nth-child({column}) button")
            assert page.run("return document.activeElement.closest('th').hasAttribute('aria-sort')")
            orders.append(page.run(order))
    assert orders[0] == orders[2] == ["local:c", "local:a", "naive", "local:b"]
    assert orders[3][0] == "local:b" and orders[4] == ["local:c", "local:a", "local:b", "naive"]


@pytest.mark.slow
def test_every_fault_that_marks_records_has_a_sale_whose_rows_are_in_the_tables():
    built = building.build_here(building.Order("c", "specimens", 32))
    found = specimens(built.key, built.tables)
    assert [each.trap for each in found if not each.records] == list(built.key.unmarked)
    for each in filter(lambda each: each.records, found):
        assert each.trap in built.key.record_ids.read(each.records[0].id).standing.faults
        assert all(f"\n{record.id}," in built.tables[f"{record.table}.csv"] for record in each.records)
    by_fault = {each.trap: [record.cells for record in each.records] for each in found}
    _, deed, house, roll, company = by_fault["household"]
    assert (deed["grantee_addr"], house["pin"]) == (house["situs"], roll["pin"])
    assert (roll["owner"], company["principal"]) == (company["name"], deed["grantor"])
