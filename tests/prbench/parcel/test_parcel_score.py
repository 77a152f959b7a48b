"""The formulas, worked by hand, and how a reply is read."""

import json
import random

import pytest
from helpers import call, write_rows

from benchcore import stats
from benchcore.schema import Reply
from benchcore.scoring import grading
from benchcore.scoring.spelling import fold, read_number
from prbench.parcel.benchmark import PARCEL

KEY = {
    "id": "x",
    "truth_value": 200_000,
    "jurisdiction": {"state": "IN", "county": "LaPorte"},
    "traps": ["duplicate_record", "non_arms_length", "price_scale"],
    "excluded": ["C03", "C07"],
    "dup_pairs": [["C04", "C07"]],
    "trap_comps": {"duplicate_record": ["C07"], "non_arms_length": ["C03"], "price_scale": ["C01"]},
}
RIGHT = {
    "estimate_usd": 200_000,
    "p10_usd": 200_000,
    "p90_usd": 200_000,
    "jurisdiction": KEY["jurisdiction"],
    "excluded_comps": ["C03", "C07"],
    "flags": KEY["traps"],
}
PERFECT = json.dumps(RIGHT)
# An estimate that is 12.5% too high loses half of the 30 points for valuation.
TOO_HIGH = json.dumps({**RIGHT, "estimate_usd": 225_000})


def grade(text, finish="stop"):
    return grading.grade_reply(PARCEL, PARCEL.read_key(KEY), "x", Reply(text, finish))


@pytest.mark.parametrize(
    ("change", "part", "expected"),
    [
        ({"estimate_usd": 210_000}, "valuation", 0.8),
        ({"estimate_usd": 149_000}, "valuation", 0),
        ({"estimate_usd": "$200,000"}, "valuation", 1),
        ({"estimate_usd": "$200,000/mo"}, "valuation", 0),
        ({"estimate_usd": "200000 per sq ft"}, "valuation", 0),
        ({"estimate_usd": "about right"}, "valuation", 0),
        ({"estimate_usd": True}, "valuation", 0),
        ({"p10_usd": 188_000, "p90_usd": 212_000}, "calibration", 0.8),
        ({"p10_usd": 202_000, "p90_usd": 212_000}, "calibration", 0.75),
        ({"p10_usd": 212_000, "p90_usd": 188_000}, "calibration", 0),
        ({"p10_usd": 0}, "calibration", 0),
        ({"excluded_comps": ["c3", "C04"]}, "exclusion", 1),
        ({"excluded_comps": ["C03", "C04", "C07"]}, "exclusion", 0.8),
        ({"excluded_comps": ["C03", "C03"]}, "exclusion", 2 / 3),
        ({"excluded_comps": 7}, "exclusion", 0),
        ({"flags": ["Duplicate Record", "Non-Arms-Length", "PRICE_SCALE", "ghosts"]}, "flags", 1),
        ({"flags": ["outlier", "price_scale"]}, "flags", 0.4),
        ({"jurisdiction": {"state": "Indiana", "county": "La Porte County"}}, "jurisdiction", 1),
        ({"jurisdiction": {"state": "MI", "county": "LaPorte"}}, "jurisdiction", 0),
        ({"jurisdiction": []}, "jurisdiction", 0),
    ],
)
def test_each_field_moves_its_own_part_only(change, part, expected):
    parts = grade(json.dumps({**RIGHT, **change})).parts
    assert parts == {**dict.fromkeys(PARCEL.weights, 1_000_000), part: round(expected * 1_000_000)}


def test_the_failure_map_tells_handled_from_missed_and_false_alarms():
    answer = {**RIGHT, "excluded_comps": ["C01", "C04"], "flags": ["price_scale", "outlier"]}
    assert grade(json.dumps(answer)).traps == {
        "duplicate_record": "handled",
        "non_arms_length": "missed",
        "price_scale": "missed",
        "outlier": "false_alarm",
    }


@pytest.mark.parametrize(
    ("reply", "outcome", "composite"),
    [
        (f"<think>{PERFECT}</think>{TOO_HIGH}", "answered", 85),
        (f"{PERFECT}</think>{TOO_HIGH}", "answered", 85),
        (f"<think>maybe {PERFECT}", "truncated", 0),
        (f"Draft: {PERFECT}. On reflection: {TOO_HIGH}", "answered", 85),
        ("So {this}: " + json.dumps({**RIGHT, "rationale": "set {C01} aside }"}) + " Done }", "answered", 100),
        (f"```json\n{PERFECT}\n```", "answered", 100),
        (f"```json\r\n{PERFECT}\r\n```\r\n", "answered", 100),
        (f'{{"answer": {PERFECT}}}', "answered", 100),
        (f'{PERFECT} or {{"estimate_usd": 1', "answered", 100),
        (PERFECT.replace("200000", "NaN", 1), "answered", 70),
        (PERFECT.replace("200000", "1e999", 1), "answered", 70),
        (PERFECT.replace("200000", "9" * 5000, 1), "answered", 70),
        ('{"estimate_usd": ' + "[" * 100_000, "unparsed", 0),
        ('{"' * 200_000, "unparsed", 0),
        ("I can't say.", "unparsed", 0),
    ],
    ids=range(15),
)
def test_reading_a_reply(reply, outcome, composite):
    graded = grade(reply)
    assert (graded.outcome, graded.composite) == (outcome, composite)


@pytest.mark.parametrize(("finish", "outcome"), [("length", "truncated"), ("refusal", "refused")])
def test_a_cut_off_or_refused_reply_scores_zero_whatever_it_holds(finish, outcome):
    graded = grade(PERFECT, finish)
    assert (graded.outcome, graded.score) == (outcome, 0)


def test_a_worse_estimate_never_scores_more():
    rng = random.Random(1)

    def score_when_off_by(gap):
        estimate = KEY["truth_value"] + rng.choice((-gap, gap))
        return grade(json.dumps({**RIGHT, "estimate_usd": estimate})).score

    for _ in range(300):
        near, far = sorted(rng.randrange(150_000) for _ in range(2))
        assert 700_000 <= score_when_off_by(far) <= score_when_off_by(near) <= 1_000_000


def test_intervals_match_the_textbook():
    assert stats.wilson(60, 60) == (pytest.approx(939_828, abs=2), 1_000_000)
    assert stats.wilson(8, 10) == pytest.approx((490_162, 943_318), abs=2)
    assert stats.standard_error([0, 1_000_000]) == 500_000


def test_score_needs_only_a_key_file_and_refuses_an_id_twice(tmp_path):
    key = write_rows(tmp_path / "key.jsonl", [KEY])
    answers = write_rows(tmp_path / "answers.jsonl", [{"id": "x", "response": TOO_HIGH}])
    report = call("score", answers, "--key", key, "--format", "json").json
    assert (report["composite"], report["items"][0]["composite"], report["measures"]["mdape"]) == (85, 85, 12.5)
    write_rows(answers, [{"id": "x", "response": PERFECT}] * 2)
    refusal = call("score", answers, "--key", key)
    assert refusal.status == 2
    assert all(word in refusal.err for word in ("for x", "answers.jsonl:1", "answers.jsonl:2"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_answers_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    answers = tmp_path / "answers.jsonl"
    answers.write_bytes((json.dumps({"ID": "X", "Response": TOO_HIGH}) + "\r\n\r\n").encode(encoding))
    key = write_rows(tmp_path / "key.jsonl", [KEY])
    report = call("score", answers, "--key", key, "--format", "json").json
    assert report["composite"] == 85


def test_full_width_characters_read_like_plain_ones():
    def full_width(text):
        return "".join(chr(ord(character) + 0xFEE0) for character in text)

    assert (fold(full_width("C03")), read_number(full_width("$152,900"))) == ("c03", 152_900)
