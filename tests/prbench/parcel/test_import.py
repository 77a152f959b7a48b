import csv
import datetime
import json
import re

import pytest
from helpers import REPOSITORY, outside_data, rows
from sales_files import HEADERS, MAP, sample, written


@pytest.fixture
def load(empty, tmp_path):
    def run(data, *flags, **changes):
        (tmp_path / "sales.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        (tmp_path / "map.json").write_text(json.dumps({**MAP, **changes}))
        return empty.run(
            "import --name cass --format json", tmp_path / "sales.csv", "--map", tmp_path / "map.json", *flags
        )

    return run


VARIANTS = {
    "tabs in UTF-16": written(sample(), delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "pipes in Windows-1252": written(sample(), delimiter="|", date=lambda d: f"{d.month}/{d.day}/{d:%y}").encode(
        "cp1252"
    ),
    "European": written(
        sample(), "{:%d.%m.%Y}".format, lambda p: f"{p:,}".replace(",", ".") + ",00", lambda _: "0,25", delimiter=";"
    ),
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
    clean, variant = load(written(sample())).json, load(VARIANTS[name])
    assert (variant.status, variant.err) == (0, "")
    assert variant.json == {**clean, "kept": True} and clean["items"] > 40


def test_an_ambiguity_is_named_with_the_key_that_settles_it(load):
    in_cents = written(sample(), price=lambda price: f"{100 * price:014d}")
    assert "implied_decimals" in load(in_cents).err
    assert load(in_cents, implied_decimals={"price": 2}).json["id"] == load(written(sample())).json["id"]
    assert "date_order" in load(written([sale for sale in sample() if sale[1].day <= 12], "{:%m/%d/%Y}".format)).err
    assert "Did you mean 'Sale Prise'" in load(written(sample()).replace("Price", "Prise")).err
    assert "sales.csv:82" in load(written(sample()) + '1,"open\n2,3\n').err
    assert "would show it" in load(written(sample()), columns={**MAP["columns"], "deed": "validity"}).err
    assert "--replace" in load(written(sample()[5:])).err


def test_each_dropped_row_is_reported_with_its_reason(load):
    sales = sample()
    sales[0][2], sales[1][1], sales[2][3] = "n/a", "soon", 0
    dropped = load(written([*sales, sales[9]]) + "Total,80\n").json["dropped"]
    reasons = {row["line"]: row["reason"] for row in dropped}
    assert len(reasons) == 5 and all(
        word in reasons[line] for line, word in {2: "price", 3: "date", 4: "sqft", 82: "repeats", 83: "cells"}.items()
    )


def test_packets_show_no_label_no_owner_and_not_their_own_sale(load, empty):
    load(written(sample()), "--plant")
    by_parcel, seen = {sale[0]: sale for sale in sample()}, set()
    for item, key in zip(rows(empty / "data/cass/items.jsonl"), rows(empty / "data/cass/key.jsonl")):
        assert not re.search(f"Qualified|REJECT|Zygmunt|Quux|Wilhelmina|rsted|{key['truth_value']}", item["prompt"])
        subject = next(sale for sale in sample() if sale[2] == key["truth_value"])
        assert subject[-1] == "Qualified"
        for comp, parcel in re.findall(r"^(C\d\d) .*?parcel=(\S+)", item["prompt"], re.MULTILINE):
            sale = by_parcel[parcel]
            assert sale[1] < subject[1]
            if sale[-1] != "Qualified":
                seen.add(where := "excluded" if sale[-2] else "unscored")
                assert comp in key[where]
    assert len(seen) == 2
    traps = empty.json("run --solver rules --split cass")["traps"]
    assert all(
        traps[name]["handled"] == traps[name]["n"] > 0 for name in ("price_scale", "outlier", "duplicate_record")
    )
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
    assert name != "ames_sales.csv" or (measures["mdape"] <= 10 and 70 <= measures["coverage"] <= 90)
