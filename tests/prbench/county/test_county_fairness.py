"""Counties must be fair. Each takes seconds to build, so `make bench` has the figures over many."""

import csv
import io
import json
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from benchcore.schema import Reply
from benchcore.scoring import grading
from prbench.county import generator
from prbench.county.baselines import BASELINES, expert
from prbench.county.baselines.reading import read_records
from prbench.county.benchmark import COUNTY, DEFAULT_LEVEL
from prbench.county.building import Order, build_here
from prbench.county.faults import FAULTS
from prbench.county.numbers import ln
from prbench.county.questions import question_in

pytestmark = pytest.mark.slow


def scores(built, name):
    answers = {item.id: BASELINES[name](replace(item, files=built.tables)) for item in built.items}
    return [grading.grade_reply(COUNTY, built.key, i, Reply(json.dumps(a))).composite for i, a in answers.items()]


def table(built, name):
    return list(csv.DictReader(io.StringIO(built.tables[f"{name}.csv"])))


def faults_of(built, record_id):
    return built.key.record_ids.read(record_id).standing.faults


def test_a_clean_county_has_decoys_and_nothing_to_repair():
    built = build_here(Order("c", "fair-0", 0))
    assert min(scores(built, "expert")) > 80 and min(scores(built, "tidy")) > 80
    assert expert.review(read_records(built.tables)).examples == {}
    described = {row["descr"] for row in table(built, "filings")}
    assert {"LAND CONTRACT", "LIS PENDENS - MTG", "AFF OF HEIRSHIP", "MECH LIEN"} < described


def test_at_the_top_level_only_the_expert_scores_and_every_fault_matters():
    built = build_here(Order("c", "fair-8", DEFAULT_LEVEL))
    assert mean(scores(built, "expert")) > 80
    assert max(scores(built, "tidy") + scores(built, "naive")) < 25

    records = read_records(built.tables)
    questions = [question_in(item.task) for item in built.items]
    repaired = [expert.review(records).picture.estimate(question) for question in questions]
    # The expert never leans on the appraisals of homes that sold, so chasing can't move its figure.
    for kind in set(built.key.faults) - {"sales_chasing"}:
        unrepaired = expert.review(records, (kind,)).picture
        moves = [
            abs(unrepaired.estimate(q).figure / right.figure - 1) / right.error for q, right in zip(questions, repaired)
        ]
        assert max(moves) > 2, kind


def test_every_fault_leaves_two_traces_and_no_tell():
    """One county with all of them. The expert's checks read only papers, and the prices bear those out."""
    built = build_here(Order("c", "fair-all", len(generator.FAULT_NAMES)))
    records = read_records(built.tables)
    review = expert.review(records)
    marking = {name for name, fault in FAULTS.items() if fault.marks_records}
    assert set(review.examples) == marking and review.picture.quality
    for kind, examples in review.examples.items():
        assert mean(kind in faults_of(built, each) for each in examples[:15]) > 0.85, kind

    by_year = {}
    for sale in (sale for sale in records.sales if sale.id >= "S23"):
        excess = ln(sale.price / sale.parcel.first_appraisal)
        by_year.setdefault(sale.id[:3], []).append((faults_of(built, sale.id), excess))
    gaps = {kind: [] for kind in marking - {"withheld_sales", "net_assessment", "sales_chasing"}}
    for sales in by_year.values():
        plain = mean(excess for faults, excess in sales if not faults)
        for faults, excess in sales:
            if len(faults) == 1 and faults[0] in gaps:
                gaps[faults[0]].append(excess - plain)
    assert not [kind for kind, each in gaps.items() if abs(mean(each)) < 0.02]

    # Neither rounding, nor an id's last digit, nor the place within a day tells faulty rows from sound ones.
    rows = [row for row in table(built, "sales") if row["rec_id"] >= "S22"]
    firsts = {row["sale_dt"]: row["rec_id"] for row in reversed(rows)}
    traits = {
        "thousands": lambda row: int(row["price"]) % 1000 == 0,
        "hundreds": lambda row: int(row["price"]) % 100 == 0,
        "check digits": lambda row: int(row["rec_id"][-3:]) < 500,
        "first of its day": lambda row: firsts[row["sale_dt"]] == row["rec_id"],
    }
    for name, trait in traits.items():
        counts = Counter((bool(faults_of(built, row["rec_id"])), trait(row)) for row in rows)
        shares = [counts[faulty, True] / (counts[faulty, True] + counts[faulty, False]) for faulty in (False, True)]
        assert shares[0] == pytest.approx(shares[1], abs=0.06), name
