"""`import`: a county's file, however it is written, becomes a fair split."""

import csv
import datetime
import json
import re

import pytest
from helpers import REPOSITORY, outside_data, rows
from sales_files import HEADERS, MAP, sample, written

# The positions of the cells in a row of `sample()`.
PARCEL, DATE, PRICE, SQFT, ACRES, SELLER, BUYER, REMARKS, LABEL = range(len(HEADERS))


@pytest.fixture
def load(empty, tmp_path):
    """Import a file of this content, with these changes to the usual map."""
    sales_file = tmp_path / "sales.csv"
    map_file = tmp_path / "map.json"

    def run(data, *flags, **changes):
        sales_file.write_bytes(data if isinstance(data, bytes) else data.encode())
        map_file.write_text(json.dumps({**MAP, **changes}))
        return empty.run("import --name cass --format json", sales_file, "--map", map_file, *flags)

    return run


def short_date(date):
    return f"{date.month}/{date.day}/{date:%y}"


def european_price(price):
    return f"{price:,}".replace(",", ".") + ",00"


VARIANTS = {
    "tabs in UTF-16": written(sample(), delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "pipes in Windows-1252": written(sample(), delimiter="|", date=short_date).encode("cp1252"),
    "European": written(sample(), "{:%d.%m.%Y}".format, european_price, acres=lambda _: "0,25", delimiter=";"),
    "title rows": '\ufeffCass County "Sales\nPrinted, 2025\n\n' + written(sample(), price="${:,.2f}".format) + ",,,\n",
    "other headers": written(sample(), "{:%d-%b-%Y}".format, headers=[h.upper().replace(" ", "_") for h in HEADERS]),
    "named months": written(sample()[::-1], "{:%B %d, %Y}".format, lineterminator="\r"),
    "serials": written(sample(), lambda date: (date - datetime.date(1899, 12, 30)).days),
    "exponents and wide letters": written(sample(), acres="{:.1E}".format).replace("Qualified", "Ｑualified"),
    "packed": written(sample(), "{:%Y%m%d}".format),
    "times": written(sample(), "{:%m/%d/%Y} 12:00:00 AM".format),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_counties_send_it_gives_the_same_split(load, name):
    clean = load(written(sample()))
    variant = load(VARIANTS[name])
    assert (variant.status, variant.err) == (0, clean.err)
    assert variant.json == {**clean.json, "kept": True}
    assert clean.json["items"] > 40


def test_an_ambiguity_is_named_with_the_key_that_settles_it(load):
    in_cents = written(sample(), price=lambda price: f"{100 * price:014d}")
    assert "implied_decimals" in load(in_cents).err
    assert load(in_cents, implied_decimals={"price": 2}).json["id"] == load(written(sample())).json["id"]
    early_in_the_month = [sale for sale in sample() if sale[DATE].day <= 12]
    assert "date_order" in load(written(early_in_the_month, "{:%m/%d/%Y}".format)).err
    assert "Did you mean 'Sale Prise'" in load(written(sample()).replace("Price", "Prise")).err
    assert "sales.csv:82" in load(written(sample()) + '1,"open\n2,3\n').err
    assert "would show it" in load(written(sample()), columns={**MAP["columns"], "deed": "validity"}).err
    assert "--replace" in load(written(sample()[5:])).err


def test_each_dropped_row_is_reported_with_its_reason(load):
    sales = sample()
    sales[0][PRICE] = "n/a"
    sales[1][DATE] = "soon"
    sales[2][SQFT] = 0
    dropped = load(written([*sales, sales[9]]) + "Total,80\n").json["dropped"]
    reasons = {row["line"]: row["reason"] for row in dropped}
    expected = {2: "price", 3: "date", 4: "sqft", 82: "repeats", 83: "cells"}
    assert reasons.keys() == expected.keys()
    for line, word in expected.items():
        assert word in reasons[line]


def test_packets_show_no_label_no_owner_and_not_their_own_sale(load, empty):
    load(written(sample()), "--plant")
    by_parcel = {sale[PARCEL]: sale for sale in sample()}
    by_price = {sale[PRICE]: sale for sale in sample()}
    treatments = set()
    for item, key in zip(rows(empty / "data/cass/items.jsonl"), rows(empty / "data/cass/key.jsonl")):
        assert not re.search(f"Qualified|REJECT|Zygmunt|Quux|Wilhelmina|rsted|{key['truth_value']}", item["prompt"])
        subject = by_price[key["truth_value"]]
        assert subject[LABEL] == "Qualified"
        for comp, parcel in re.findall(r"^(C\d\d) .*?parcel=(\S+)", item["prompt"], re.MULTILINE):
            sale = by_parcel[parcel]
            assert sale[DATE] < subject[DATE]
            if sale[LABEL] != "Qualified":
                treatment = "excluded" if sale[REMARKS] else "unscored"
                assert comp in key[treatment]
                treatments.add(treatment)
    assert treatments == {"excluded", "unscored"}
    traps = empty.json("run --solver rules --split cass")["traps"]
    for name in ("price_scale", "outlier", "duplicate_record"):
        assert traps[name]["handled"] == traps[name]["n"] > 0
    empty.ok("leaderboard")
    empty.ok("verify --strict --reproduce")


def test_a_proposed_map_works_once_its_blanks_are_filled(load, empty, tmp_path):
    clean = load(written(sample())).json
    proposed = empty.ok("import", tmp_path / "sales.csv").json
    assert "state" in load(written(sample()), **proposed).err
    assert load(written(sample()), **{**proposed, "state": "MI", "county": "Cass"}).json["id"] == clean["id"]


@pytest.mark.parametrize(("position", "name"), [(0, "ames_sales.csv"), (1, "connecticut_sales_2022.csv")])
def test_the_documented_maps_import_run_and_verify(empty, position, name):
    maps = re.findall(r"```json\n(.*?)```", (REPOSITORY / "docs/real-data.md").read_text(), re.DOTALL)
    (empty / "map.json").write_text(maps[position])
    empty.ok("import --name real --map", empty / "map.json", outside_data(name))
    measures = empty.json("run --solver rules --split real")["measures"]
    assert empty.json("verify --strict")["answers"]["rescored"] == 200
    if name == "ames_sales.csv":
        assert measures["mdape"] <= 10
        assert 70 <= measures["coverage"] <= 90
