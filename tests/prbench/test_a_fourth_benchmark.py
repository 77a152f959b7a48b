"""A small subclass and one line in the catalog are all that a new benchmark needs."""

from fake_api import Say
from helpers import SALT

from benchcore.workspace.catalog import Listing
from prbench.benchmarks import CATALOG


def test_a_toy_benchmark_goes_from_generate_to_the_site(season, api, monkeypatch):
    monkeypatch.setitem(vars(CATALOG), "listings", [*CATALOG.listings, Listing("fees", "toy_benchmark:FEES")])
    api.respond = lambda request: Say('{"total": 1}')
    season.configure(pinned_models=["local:mock"], splits=["fees_public", "fees_holdout"])
    season.ok("generate --split fees_public --split fees_holdout")
    season.commit()
    assert season.json("run --solver careless --split fees_public")["composite"] == 50
    assert season.json("run --solver careful --split fees_holdout")["composite"] == 100
    assert "The total is" in season.ok("show 2 --split fees_public --solver careless").out

    season.ok("auto")
    assert "Fee Bench" in (season / "site/index.html").read_text()
    assert "local:mock" in (season / "site/fees.html").read_text()
    assert "One fee is given in cents." in (season / "site/terms.html").read_text()
    season.ok("reveal --salt", SALT)
    assert "4 of 4 data sets" in season.ok("verify --strict --reproduce").out
