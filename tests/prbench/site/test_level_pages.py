"""Scores by level, and keys in words, on the site and in `show`."""

import json
import re

import pytest
from dial import GENERATE, add_dial, as_good_as_named

from prbench.parcel.benchmark import PARCEL


@pytest.fixture
def levelled(empty, api, monkeypatch):
    add_dial(monkeypatch)
    monkeypatch.setattr(PARCEL, "describe_key", lambda key, item_id: [f"The truth of {item_id} is <known>."])
    api.respond = as_good_as_named
    empty.ok(GENERATE)
    empty.commit()
    for solver in ("rules", "naive", "local:upto-4"):
        for split in ("public", "holdout"):
            empty.ok(f"run --solver {solver} --split {split}")
    empty.ok("run --solver oracle --split public")
    return empty


def legends(page):
    found = re.findall(r'<ul class="legend">(.*?)</ul>', page.read_text("utf-8"))
    return [re.findall(r'class="series (\w+).*?</svg>([^< ]+)', legend) for legend in found]


def tier_page(workspace):
    (page,) = [path for path in (workspace / "site").glob("*.html") if "Score by level on" in path.read_text("utf-8")]
    return page


def test_the_best_models_and_the_baselines_are_plotted_and_every_solver_is_in_the_table(levelled):
    for model in ("upto-0", "a-upto-8", "b-upto-8", "c-upto-8"):
        levelled.ok(f"run --solver local:{model} --split public")
    levelled.ok("leaderboard")
    page = tier_page(levelled)
    (legend,) = legends(page)  # The sealed holdout has none.
    assert legend[3:] == [("fourth", "local:upto-4"), ("grey", "rules"), ("grey", "naive")]
    table = re.search(r'aria-label="Score by level on public".*?</table>', page.read_text("utf-8"))[0]
    assert re.findall(r"Level (\d+)", table) == ["0", "4", "8"]

    public, holdout = json.loads((levelled / "site/results.json").read_text())["boards"]
    assert public["level"] == holdout["level"] == 8
    assert re.findall(r">(\d+\.\d)<", table) == [
        f"{entry['measures'][f'level_{level}']:.1f}" for entry in public["ranked"] for level in (0, 4, 8)
    ]
    (model_page,) = (levelled / "site/models").glob("local-upto-0-*.html")
    assert legends(model_page) == [[("first", "local:upto-0"), ("grey", "rules"), ("grey", "naive")]]


def test_the_sites_scores_by_level_are_checked(levelled):
    levelled.ok("leaderboard")
    levelled.ok("verify")

    page = tier_page(levelled)
    page.write_bytes(re.sub(rb"(Level 8.*?>)\d+\.\d<", rb"\g<1>1.2<", page.read_bytes(), count=1))
    assert f"site/{page.name}" in levelled.refused("verify", status=1)


def test_the_key_is_put_in_words_but_never_that_of_a_sealed_set(levelled):
    shown = levelled.json("show 1 --split public")
    assert shown["about"] == [f"The truth of {shown['id']} is <known>."]
    assert shown["about"][0] in levelled.ok("show 1 --split public").out
    levelled.ok("leaderboard")
    pages = "".join(path.read_text("utf-8") for path in (levelled / "site").rglob("*.html"))
    assert f"The truth of {shown['id']} is &lt;known&gt;." in pages and "The truth of holdout" not in pages


@pytest.mark.slow
def test_a_real_county_reaches_the_site_with_its_level_and_the_way_to_its_files(empty):
    empty.ok("generate --split county_public --public-n 1 --level 2")
    empty.ok("run --solver naive --split county_public")
    empty.ok("leaderboard")
    export = "export --split county_public -o FOLDER"
    assert f"{export} --root {empty.root}" in empty.ok("show 1 --split county_public").out
    item_pages = list((empty / "site/items/county_public").iterdir())
    assert item_pages and all(export in page.read_text("utf-8") for page in item_pages)
    assert any(
        re.search(r"How the faults moved the figure.*<svg.*\d%</td>", page.read_text("utf-8")) for page in item_pages
    )
    assert all(
        "grantor=" in page.read_text("utf-8") and "it named none" in page.read_text("utf-8") for page in item_pages
    )
    page = tier_page(empty).read_text("utf-8")
    assert "Level 2" in page and "<h1>County records<" in page
    assert "Models answer one plain question" in (empty / "site/index.html").read_text("utf-8")
    empty.ok("verify")


def test_a_holdout_of_another_level_is_no_evidence_of_contamination(levelled):
    assert levelled.json("compare local:upto-4 rules")["public_minus_holdout"]
    levelled.ok("generate --split public --public-n 6 --level 0 --replace")
    levelled.ok("run --solver local:upto-4 --split public")
    assert not levelled.json("compare local:upto-4 rules")["public_minus_holdout"]
