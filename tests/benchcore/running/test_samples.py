"""Several runs that are declared together: one try, one entry, and an interval that means what it says."""

import json
import random
import shlex

import pytest
from fake_api import Fail, Say, solved
from helpers import SALT, call

from benchcore import stats
from benchcore.schema import Grade
from benchcore.scoring import comparison, pooling
from prbench.parcel.benchmark import PARCEL

RUN = "run --solver local:m --split public --samples 3"


def fails_once_on_each_of(*items):
    waiting = set(items)

    def respond(request):
        if request.item in waiting:
            waiting.remove(request.item)
            return Say("I can't say.")
        return solved(request)

    return respond


def test_samples_are_declared_first_resume_and_rank_as_one(workspace, api):
    workspace.configure(concurrency=1)
    answer = fails_once_on_each_of("public-0001", "public-0002")
    api.respond = lambda request: Fail(401) if len(api.requests) == 14 else answer(request)
    assert "17 open items" in workspace.refused(RUN, status=1)
    assert [row["seq"] for row in workspace.receipts("run_start")] == [7, 8, 9]
    report = workspace.json(RUN)
    assert len(api.requests) == 31 and workspace.json(RUN)["run"] == report["run"] == 7

    first, second, third = report["samples"]["composites"]
    assert first < second == third and report["composite"] == pytest.approx((first + 2 * second) / 3, abs=1e-3)
    assert report["samples"]["worst"] == first and report["counts"]["unparsed"] == 2
    assert report["samples"]["standard_deviation"] == pytest.approx((second - first) / 3**0.5, abs=1e-3)
    (entry,) = workspace.json("leaderboard")["boards"][0]["ranked"]
    assert (entry["tries"], entry["composite"], entry["interval"]) == (1, report["composite"], report["interval"])
    workspace.ok("verify")

    workspace.ok("retract 7 --reason unlucky")
    assert workspace.json("leaderboard")["boards"][0]["ranked"] == []


def test_a_sealed_group_is_pooled_coarsely_and_exactly_after_the_reveal(workspace, api):
    api.respond = fails_once_on_each_of("holdout-0001")
    sealed = workspace.json("run --solver local:m --split holdout --samples 2")
    assert "items" not in sealed and sealed["samples"]["worst"] % 1 == sealed["stderr"] % 1 == 0
    workspace.ok("verify")
    workspace.ok("reveal --salt", SALT)
    assert [row["sealed"] for row in workspace.receipts("pool")] == [True, False]
    workspace.ok("verify --strict")


def test_a_false_or_missing_pool_is_not_ranked(workspace, api):
    workspace.ok(RUN)
    *before, pool = workspace.receipts()
    workspace.rechain([*before, {**pool, "stderr": 1}])
    assert "pooled totals of runs 7-9" in workspace.refused("verify", status=1)
    workspace.rechain(before)
    assert "not pooled" in json.dumps(workspace.json("leaderboard")["boards"][0]["unranked"])
    workspace.ok("rescore")
    assert workspace.receipts()[-1]["stderr"] == pool["stderr"]


def test_a_sample_cannot_be_declared_after_another_has_begun(workspace, api):
    workspace.ok(RUN)
    receipts = workspace.receipts()
    receipts.insert(9, receipts.pop(10))
    workspace.rechain(receipts)
    assert "before all its samples are declared" in workspace.refused("verify", status=1)


def test_compare_takes_groups_single_samples_and_repeats(workspace, api):
    api.respond = fails_once_on_each_of("public-0001")
    workspace.ok(RUN, "--name", "mine")
    repeat = workspace.json(RUN, "--again")["samples"]["runs"]
    (of_groups,) = workspace.json(f"compare mine {repeat[0]}-{repeat[-1]}")["splits"]
    (of_samples,) = workspace.json("compare 7 8")["splits"]
    assert of_samples["difference"] == pytest.approx(3 * of_groups["difference"], abs=1e-3) and of_groups["paired"]
    assert of_groups["difference"] < 0 and of_groups["tied"]
    assert "run 7 " in workspace.ok("compare 7 8").out
    assert "Write 7-9" in workspace.refused("compare 7-8 mine")


@pytest.mark.parametrize(("between_items", "within_an_item"), [(100_000, 30_000), (20_000, 100_000)])
def test_the_pooled_interval_covers_the_true_mean_in_95_of_100_studies(between_items, within_an_item):
    rng = random.Random(between_items)
    truth, items, studies = 500_000, 13, 1500

    def grade(number, mean):
        score = round(rng.gauss(mean, within_an_item))
        return Grade(str(number), "answered", score, {"valuation": score}, {}, {})

    covered = 0
    for _ in range(studies):
        means = [rng.gauss(truth, between_items) for _ in range(items)]
        samples = [[grade(number, mean) for number, mean in enumerate(means)] for _ in range(3)]
        by_item = list(pooling.cluster_means(samples, PARCEL.weights).values())
        covered += abs(stats.mean(by_item) - truth) <= stats.margin(pooling.stderr(samples, PARCEL.weights), items)
    assert 0.93 <= covered / studies <= 0.97


def test_the_hint_after_a_group_shows_every_sample(season, api):
    said = season.ok("run --solver local:m --split public --samples 2").out
    words = shlex.split(said.partition("why points were lost: ")[2].splitlines()[0])[3:]
    assert len(call(*words, "--format", "json").json["runs"]) == 2


def test_two_rates_never_differ_by_more_than_all():
    difference = comparison.paired_shares(dict.fromkeys("abc", 0), dict.fromkeys("abc", 1_000_000))
    assert difference.value == difference.bounds[0] == -1_000_000
