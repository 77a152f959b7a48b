"""`verify` compares the site with the ledger."""

import pytest
from helpers import SALT


def replace_in(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new))


EDITS = {
    "data": lambda site: replace_in(site / "results.json", b'"naive"', b'"x"'),
    "page": lambda site: replace_in(site / "index.html", b"<strong>9", b"<strong>8"),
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
