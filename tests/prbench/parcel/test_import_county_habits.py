"""`import` on small files, each with one habit of a county that could spoil the key unnoticed."""

import json
import re

import pytest
from helpers import rows
from sales_files import written_columns

COLUMNS = {"parcel": "Parcel", "date": "Date", "price": "Price", "sqft": "Size", "label": "Code"}
# Only the last sale has five before it, so it is the one subject. The first is a gift.
SIX_SALES = {
    "Parcel": ["G", "A", "B", "C", "D", "S"],
    "Date": ["2024-01-15", "2024-02-15", "2024-03-15", "2024-04-15", "2024-05-15", "2024-09-15"],
    "Price": [1, 181_000, 182_000, 183_000, 184_000, 190_000],
    "Size": [1400] * 6,
    "Code": ["N", *"YYYYY"],
}


class County:
    def __init__(self, workspace):
        self.workspace = workspace

    def load(self, cells=None, *flags, columns=None, **settings):
        """Import the six sales, with these columns of the file, and these keys of the map, changed."""
        sales_file, map_file = self.workspace / "sales.csv", self.workspace / "map.json"
        sales_file.write_bytes(written_columns({**SIX_SALES, **(cells or {})}).encode())
        mapping = {"state": "MI", "county": "Cass", "columns": {**COLUMNS, **(columns or {})}, "valid_labels": ["Y"]}
        map_file.write_text(json.dumps({**mapping, **settings}))
        return self.workspace.run("import --name cass --replace", sales_file, "--map", map_file, *flags)

    def propose(self, cells):
        (self.workspace / "sales.csv").write_bytes(written_columns(cells).encode())
        return self.workspace.ok("import", self.workspace / "sales.csv").json

    @property
    def key(self):
        return rows(self.workspace / "data/cass/key.jsonl")[0]

    @property
    def prompt(self):
        return rows(self.workspace / "data/cass/items.jsonl")[0]["prompt"]

    @property
    def excluded_parcels(self):
        parcels = dict(re.findall(r"^(C\d\d) .*?parcel=(.*?) \|", self.prompt, re.MULTILINE))
        return [parcels[comp] for comp in self.key["excluded"]]


@pytest.fixture
def county(empty):
    return County(empty)


def first_and_rest(first, rest):
    return [first, *[rest] * 5]


# Labels


@pytest.mark.parametrize(
    ("bad", "good"), [("*", ""), ("Q*", "Q"), ("A-", "A+"), ("-1", "1"), ("1.0", "10"), ("✗", "✓")]
)
def test_a_sign_tells_two_labels_apart(county, bad, good):
    said = county.load({"Code": first_and_rest(bad, good)}, valid_labels=[good])
    assert county.excluded_parcels == ["G"]
    assert f"{bad!r} as invalid" in said.err


def test_labels_in_another_script_stay_apart(county):
    assert (
        "label"
        not in county.load({"Code": first_and_rest("无效", "有效")}, valid_labels=["有效"]).err.split(": ", 2)[2]
    )
    assert county.excluded_parcels == ["G"]


def test_the_spelling_of_a_label_may_drift_and_that_is_said(county):
    codes = ["09-FAMILY", "03-ARM'S LENGTH", "03 - Arm’s Length", "03_arms_length", "03 ARMS LENGTH.", "03 arms length"]
    said = county.load({"Code": codes}, valid_labels=["03 Arms Length"])
    assert "5 of them valid" in said.out
    assert "'03_arms_length' as valid" in said.err


def test_signs_count_in_kinds_headers_and_telltales(county):
    said = county.load({"Class": first_and_rest("R-", "R+")}, columns={"kind": "Class"}, kinds=["R+"])
    assert "dropped 1 row, as its kind" in said.err
    cells = {"Sale #": range(6), "Sale $": [180_000] * 6, "Note": first_and_rest("**", "")}
    county.load(cells, columns={"price": "Sale $", "remarks": "Note"}, telltales=["**"])
    assert (county.key["truth_value"], county.excluded_parcels) == (180_000, ["G"])
    assert "unscored" not in county.key


def test_validity_may_span_two_columns(county):
    both = {"label": ["Code", "Warning"]}
    county.load({"Code": ["Y"] * 6, "Warning": first_and_rest("Y", "")}, columns=both, valid_labels=[["Y", ""]])
    assert county.excluded_parcels == ["G"]
    county.load({"Code": ["Y"] * 6, "Warning": first_and_rest("", "Y")}, columns=both, valid_labels=["Y"])
    assert county.excluded_parcels == ["G"]
    assert "one label for each column" in county.load(valid_labels=[["Y", ""]]).err
    assert "would show it" in county.load({"Warning": [""] * 6}, columns={**both, "remarks": "warning"}).err


def test_a_file_without_labels_is_for_valuation_alone(county, empty):
    said = county.load(columns={"label": ""}, valid_labels=[])
    assert "valuation alone" in said.out and "valuation alone" in said.err
    assert (county.key["excluded"], county.key["flag_names"], len(county.key["unscored"])) == ([], [], 5)
    assert empty.json("run --solver rules --split cass")["measures"]["mdape"] < 5
    assert county.load(None, "--plant", "--format", "json", columns={"label": ""}).json["labelled"] is False
    assert county.key["traps"] and "invalid_sale" not in county.key["flag_names"]
    a_cheap_subject = {"Price": [*[180_000] * 5, 20_000]}
    assert county.load(a_cheap_subject, columns={"label": ""}).status == 2


# Parcels and names


def test_a_parcel_may_span_two_columns(county):
    both = {"parcel": ["Block", "Lot"]}
    county.load({"Block": [1, 12, 12, 5, 6, 12], "Lot": [23, 1, 2, 3, 3, 3]}, columns=both)
    assert county.excluded_parcels == ["1 / 23"]
    with_its_own_sale = {"Block": ["012", 12, 12, 5, 6, 12], "Lot": [3, 1, 2, 3, 3, 3]}
    assert "no valid sale has 5" in county.load(with_its_own_sale, columns=both).err


def test_a_name_may_span_two_columns(county):
    cells = {
        "Price": [180_000] * 6,
        "Seller First": ["Zygmunt"] * 6,
        "Seller Last": ["Quux"] * 6,
        "Buyer First": ["Wilhelmina"] * 6,
        "Buyer Last": first_and_rest("Quux", "Ørsted"),
        "Note": ["Zygmunt met Mrs Ørsted"] * 6,
    }
    names = {"grantor": ["Seller First", "Seller Last"], "grantee": ["Buyer First", "Buyer Last"], "remarks": "Note"}
    county.load(cells, columns=names)
    assert county.excluded_parcels == ["G"]
    assert not re.search("Zygmunt|Quux|Wilhelmina|rsted", county.prompt)


@pytest.mark.parametrize(
    ("parcels", "first_size", "is_a_comp"),
    [(None, 1400, False), (None, 1410, True), (["", *"ABCDS"], 1400, False), ("GABCDS", 1400, True)],
)
def test_without_a_parcel_number_a_house_is_known_by_position_and_size(county, parcels, first_size, is_a_comp):
    cells = {"Lat": [41.9, 41.901, 41.902, 41.903, 41.904, 41.9], "Lon": [-86] * 6}
    cells |= {"Size": first_and_rest(first_size, 1400), "Parcel": parcels or [""] * 6}
    said = county.load(cells, columns={"latitude": "Lat", "longitude": "Lon", "parcel": "Parcel" if parcels else ""})
    assert ("wrote" in said.out, "no valid sale has 5" in said.err) == (is_a_comp, not is_a_comp)


@pytest.mark.parametrize("placeholder", ["1.40113E+17", "N/A", "00-000"])
def test_a_placeholder_is_no_parcel_number(county, placeholder):
    said = county.load({"Parcel": [placeholder] * 6})
    assert said.status == 0 and "parcel can't be read" in said.err


def test_a_map_that_cannot_find_a_subjects_own_sale_gets_a_warning(county):
    assert "own earlier sale" in county.load(columns={"parcel": ""}).err


# Dates


@pytest.mark.parametrize(
    ("dates", "key", "value"),
    [
        ([24015, 24046, 24075, 24106, 24136, 24259], "date_digits", "year_day"),
        ([11524, 21524, 31524, 41524, 51524, 91524], "date_digits", "mmddyy"),
        ([date[2:] for date in SIX_SALES["Date"]], "date_order", "ymd"),
    ],
)
def test_dates_with_two_readings_get_a_question(county, dates, key, value):
    asked = county.load({"Date": dates})
    assert asked.status == 2 and key in asked.err and f'"{value}"' in asked.err
    county.load({"Date": dates}, **{key: value})
    assert "valuation date: 2024-09-15" in county.prompt


def test_one_slip_does_not_settle_the_question_but_the_map_does(county):
    dates = {"Date": [24015, 24046, 24075, 24106, 24136, 24367]}
    assert "Excel serials" in county.load(dates).err
    county.load(dates, date_digits="excel")
    assert "valuation date: 1966-09-17" in county.prompt


def test_serials_with_one_reading_need_no_question(county):
    county.load({"Date": ["45306.0", "45337.5", 45366, 45397, 45427, "45550.75"]})
    assert "valuation date: 2024-09-15" in county.prompt


# The file


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"\xd0\xcf\x11\xe0\x81"])
def test_a_workbook_is_to_be_saved_as_csv(empty, start):
    (empty / "book").write_bytes(start + bytes(500))
    assert "save it as CSV" in empty.refused("import", empty / "book")


def test_dropped_rows_are_counted_by_reason_with_a_few_lines(county):
    cells = {name: [*values, *[values[-1]] * 100] for name, values in SIX_SALES.items()}
    cells["Price"][6::2] = [0] * 50
    cells["Code"][-1] = "N"
    said = county.load(cells).out
    assert re.search("dropped 50 rows, as its price .*: line 8, 10, 12, 14, 16 and 45 more\n", said)
    assert "dropped 1 row, as it repeats an earlier row's sale, with the opposite verdict: line 107" in said
    result = county.load(cells, "--format", "json").json
    assert (sorted(result["dropped_counts"].values()), len(result["dropped"])) == ([1, 49, 50], 100)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73\uff9e"])
def test_a_cell_of_countless_accents_is_refused_or_cut(county, marks):
    """Normalising such a cell whole takes many seconds."""
    refused = county.load({"Note": first_and_rest("a" + marks * 100_000, "")})
    assert refused.status == 2 and "sales.csv:2" in refused.err
    county.load({"Note": first_and_rest("a" + marks * 50_000, "")}, columns={"remarks": "Note"}, notes=marks * 50_000)
    assert len(county.prompt) < 4000


# The proposed map


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ("GROSS SQUARE FEET,LAND SQUARE FEET,ADDRESS", {"sqft": "GROSS SQUARE FEET", "lot_sqft": "LAND SQUARE FEET"}),
        ("GrossSF,sq_ft_lot,square_feet_total_living", {"sqft": "square_feet_total_living", "lot_sqft": "sq_ft_lot"}),
        ("LandSF,sale_warning,Parcel Number Address", {"lot_sqft": "LandSF", "label": "sale_warning"}),
        ("AssessedLandValue,TotalAppraisedValue,Validation Date", {"assessed": "TotalAppraisedValue"}),
        ("Block,Lot,Buyer First,Buyer Last", {"parcel": ["Block", "Lot"], "grantee": ["Buyer First", "Buyer Last"]}),
    ],
)
def test_the_proposed_map_knows_common_headers(county, headers, expected):
    proposed = county.propose({header: [1] for header in ["Sale Date", "Sale Price", *headers.split(",")]})
    assert proposed["columns"] == {"date": "Sale Date", "price": "Sale Price", "label": "", **expected}


@pytest.mark.parametrize(
    ("header", "labels", "valid"),
    [("Valid", ["*", ""], [""]), ("Valid", ["Y*", "Y"], ["Y"]), ("Disqualified", ["Y", "N"], ["N"])],
)
def test_the_proposed_map_takes_no_rejection_for_valid(county, header, labels, valid):
    assert county.propose({"Date": [1, 2], "Price": [1, 2], header: labels})["valid_labels"] == valid


# The baseline


@pytest.mark.parametrize(
    ("price", "buyer", "deed"),
    [(1, "Ørsted", "WD"), (70_000, "Ørsted", "WD"), (2_000_000, "Ørsted", "WD"), (150_000, "Quux", "WD"),
     (150_000, "Ørsted", "QC")],
)  # fmt: skip
def test_rules_excludes_the_bad_sale_under_the_packets_own_flag(county, empty, price, buyer, deed):
    cells = {
        "Price": first_and_rest(price, 180_000),
        "Seller": ["Quux"] * 6,
        "Buyer": first_and_rest(buyer, "Ørsted"),
        "Deed": first_and_rest(deed, "WD"),
    }
    county.load(cells, columns={"grantor": "Seller", "grantee": "Buyer", "deed": "Deed"})
    empty.ok("run --solver rules --split cass")
    (replies,) = (empty / "results").glob("*/replies.jsonl")
    answer = json.loads(rows(replies)[0]["response"])
    assert county.excluded_parcels == ["G"]
    assert (answer["excluded_comps"], answer["flags"]) == (county.key["excluded"], ["invalid_sale"])
