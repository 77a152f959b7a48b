"""An answer that does no work earns little, on generated packets and on imported sales."""

import csv
import json

import pytest
from helpers import CASES, rows, write_rows
from sales_files import HEADERS, MAP, sample, written, written_columns


def import_case(workspace, name):
    folder = CASES / "sales"
    return workspace.ok("import --name case", folder / f"{name}.csv", "--map", folder / f"{name}.map.json")


@pytest.mark.parametrize("split", ["public", "public_hard", "public_frontier"])
def test_suspecting_everything_handles_no_trap(empty, split):
    empty.ok(f"generate --split {split} --public-n 30")
    traps = empty.json(f"run --solver paranoid --split {split}")["traps"]
    traps.pop("jurisdiction_mismatch", None)
    assert sum(tally["n"] for tally in traps.values()) > 30
    assert not any(tally["handled"] for tally in traps.values())


@pytest.mark.parametrize("name", ["package-deed", "no-location"])
def test_one_dollar_with_empty_lists_earns_nothing_on_real_sales(empty, tmp_path, name):
    import_case(empty, name)
    place = {"state": "IN", "county": "Example"}
    lazy = {"estimate_usd": 1, "p10_usd": 1, "p90_usd": 1, "excluded_comps": [], "flags": [], "jurisdiction": place}
    answers = [{"id": item["id"], **lazy} for item in rows(empty / "data/case/items.jsonl")]
    assert empty.json("score --split case", write_rows(tmp_path / "a.jsonl", answers))["composite"] == 0
    assert empty.json("run --solver oracle --split case")["composite"] == 100
    empty.ok("verify --strict")


def test_a_package_deed_is_no_truth_and_no_comp(empty):
    import_case(empty, "package-deed")
    stored = (empty / "data/case/items.jsonl").read_text().replace(",", "") + (
        empty / "data/case/key.jsonl"
    ).read_text()
    assert "829000" not in stored and "415000" not in stored
    with (CASES / "sales/package-deed.csv").open() as file:
        (by_chance,) = {row["Sale Price"] for row in csv.DictReader(file) if row["Parcel"] in ("14-921", "14-922")}
    assert by_chance in stored


def test_comps_without_a_place_are_said_to_be_so(empty):
    assert "without regard to place" in import_case(empty, "no-location").err
    assert all("without regard to place" in item["prompt"] for item in rows(empty / "data/case/items.jsonl"))


def test_terse_headers_are_read_and_lookalikes_are_not(empty, tmp_path):
    headers = "PARCEL_ID OWN_CITY EFF_YR_BLT ACT_YR_BLT TOT_LVG_AREA NBRHD_CD QUAL_CD1 SALE_AMT1 SALE_YR1 SALE_MO1"
    (tmp_path / "roll.csv").write_text(written_columns({header: ["1", "2"] for header in headers.split()}))
    columns = empty.run("import", tmp_path / "roll.csv").json["columns"]
    assert {role: "".join(header) for role, header in columns.items() if header} == {
        "parcel": "PARCEL_ID", "built": "ACT_YR_BLT", "sqft": "TOT_LVG_AREA", "area": "NBRHD_CD", "label": "QUAL_CD1",
        "price": "SALE_AMT1", "year": "SALE_YR1", "month": "SALE_MO1",
    }  # fmt: skip


def test_sales_and_buildings_in_two_files_give_the_packets_of_one(empty, tmp_path):
    (tmp_path / "whole.csv").write_text(written(sample()))
    columns = dict(zip(HEADERS, zip(*sample())))
    buildings = {"PIN": [parcel.replace("-", " ") for parcel in columns["Parcel Number"]]}
    buildings.update({header: columns.pop(header) for header in ("Living Area", "Acres")})
    (tmp_path / "sales.csv").write_text(written_columns(columns))
    (tmp_path / "buildings.csv").write_text(written_columns({name: cells[::-1] for name, cells in buildings.items()}))
    (tmp_path / "map.json").write_text(json.dumps(MAP))
    other = empty.copy(tmp_path / "other")
    empty.ok("import --name cass", tmp_path / "whole.csv", "--map", tmp_path / "map.json")
    other.ok("import --name cass", tmp_path / "sales.csv", tmp_path / "buildings.csv", "--map", tmp_path / "map.json")
    assert rows(other / "data/cass/items.jsonl") == rows(empty / "data/cass/items.jsonl")
