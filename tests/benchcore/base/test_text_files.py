"""Bytes into text, through a command that reads a user's file."""

import json

import pytest
from helpers import call, write_rows

KEY = {
    "id": "x",
    "truth_value": 200_000,
    "jurisdiction": {"state": "IN", "county": "Cass"},
    "traps": [],
    "excluded": [],
    "dup_pairs": [],
    "trap_comps": {},
}
ANSWER = {"estimate_usd": "≈ $200,000", "rationale": "MARK"}
LINE = json.dumps({"id": "x", "response": ANSWER}, ensure_ascii=False)


def score(tmp_path, data):
    (tmp_path / "answers.jsonl").write_bytes(data)
    key = write_rows(tmp_path / "key.jsonl", [KEY])
    return call("score", tmp_path / "answers.jsonl", "--key", key, "--format", "json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_form_of_unicode_reads_alike(tmp_path, encoding):
    assert score(tmp_path, LINE.encode(encoding)).json["components"]["valuation"] == 100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_spoils_no_other_character(tmp_path, encoding):
    data = LINE.encode(encoding).replace(b"MARK", b"caf\xe9")
    assert score(tmp_path, data).json["components"]["valuation"] == 100


def test_bytes_that_are_no_text_are_refused(tmp_path):
    refusal = score(tmp_path, LINE.encode().replace(b"MARK", b"\x81"))
    assert refusal.status == 2 and "Save it as UTF-8" in refusal.err
