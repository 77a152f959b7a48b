"""What a sealed set publishes must not tell one item's truth, whatever answers are sent in."""

import dataclasses
import json
import random

import pytest
from helpers import SALT, Workspace, rows, write_rows

from benchcore.schema import Reply
from benchcore.scoring import grading, sealing
from prbench.parcel.benchmark import PARCEL


@pytest.fixture(scope="module", params=[12, 200])
def sealed(request, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("sealed"))
    workspace.ok(f"generate --split holdout --holdout-n {request.param} --holdout-seed", SALT)
    workspace.commit()
    return workspace


def keys_of(workspace):
    return [PARCEL.read_key(row) for row in rows(workspace / "data/holdout/key.jsonl")]


def priced(dollars, width=0.0):
    return {"estimate_usd": dollars, "p10_usd": dollars * (1 - width), "p90_usd": dollars * (1 + width)}


def crafted(rng, keys, target):
    """One probe, near the truth or absurd, among answers whose scores the sender knows."""
    probe = rng.choice([100_000_000, 1, round(target.truth_value * rng.uniform(0.75, 1.25))])
    filler = rng.choice(
        [
            lambda key: None,
            lambda key: priced(rng.choice([1, 10**11])),  # Half on either side, so that the probe is the median.
            lambda key: {"jurisdiction": dataclasses.asdict(key.jurisdiction)} if rng.random() < 0.5 else None,
        ]
    )
    return {key.id: priced(probe, rng.choice([0, 0.1])) if key is target else filler(key) for key in keys}


def grade(key, answer):
    return grading.grade_reply(PARCEL, key, key.id, Reply(json.dumps(answer)))


def published_if(factor, keys, target, grades, answer):
    """The totals in a world where the target's truth is another."""
    moved = grade(dataclasses.replace(target, truth_value=round(target.truth_value * factor)), answer)
    return sealing.sealed_summary(PARCEL, [moved if key is target else each for key, each in zip(keys, grades)])


def test_no_crafted_submission_places_a_truth_within_a_tenth(sealed):
    rng = random.Random(12)
    keys = keys_of(sealed)
    for _ in range(40):
        target = rng.choice(keys)
        answers = crafted(rng, keys, target)
        grades = [grade(key, answers[key.id]) for key in keys]
        worlds = [published_if(factor, keys, target, grades, answers[target.id]) for factor in (1, 0.5, 0.89, 1.12, 2)]
        assert all(world == worlds[0] for world in worlds)


def test_among_honest_answers_one_item_moves_no_total_by_more_than_a_step(sealed):
    keys = keys_of(sealed)
    if len(keys) < sealing.SMALLEST_DISCREET_SET:
        assert "fewer than 100 items" in sealed.ok("generate --split holdout_hard --holdout-n 2").err
        return
    rng = random.Random(13)
    grades = [grade(key, priced(key.truth_value * rng.uniform(0.9, 1.1), 0.05)) for key in keys]
    for target in rng.sample(keys, 20):
        probe = priced(target.truth_value)
        worlds = [published_if(factor, keys, target, grades, probe) for factor in (1, 1.05, 1.1, 1.2, 2)]
        for figures in zip(*([world.composite, *world.components.values()] for world in worlds)):
            assert max(figures) - min(figures) <= sealing.step_for(len(keys))


def test_the_ledger_and_the_reports_hold_those_totals_and_no_more(sealed, tmp_path):
    keys = keys_of(sealed)
    reports = []
    for name, dollars in (("absurd", 100_000_000), ("exact", keys[0].truth_value)):
        answers = [{"id": key.id, "response": priced(dollars) if key is keys[0] else None} for key in keys]
        path = write_rows(tmp_path / name, answers)
        reports += [
            sealed.json("score --split holdout", path),
            sealed.json(f"submit --split holdout --name {name}", path),
        ]
    first, second = sealed.receipts("run_end")
    assert first["summary"] == second["summary"] and first["summary"]["measures"] == {}
    assert all((report["composite"], report["measures"]) == (0, {}) for report in reports)


def test_the_reveal_records_the_exact_totals(season):
    sealed_score = season.receipts("run_end")[-1]["summary"]["composite"]
    season.ok("reveal --salt", SALT)
    (exact,) = season.receipts("rescore")
    assert "mdape" in exact["summary"]["measures"] and abs(exact["summary"]["composite"] - sealed_score) <= 5_000
    assert not season.json("verify --strict")["corrections"]
