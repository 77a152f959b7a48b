"""The county scorer, on a key written by hand. It needs no table."""

import json
import math
import random
from itertools import permutations
from statistics import NormalDist

import pytest

from benchcore.schema import Reply
from benchcore.scoring import grading
from prbench.county import numbers
from prbench.county.benchmark import COUNTY
from prbench.county.key import Figure, Key
from prbench.county.record_ids import RecordIds, Standing

ITEM = "c/mean_value"
KEY = Key(
    id="c",
    seed="5eed",
    faults=("trade", "gross_prices", "withheld_sales", "selection"),
    unmarked=("selection",),
    misleading=("rents",),
    faulty_sales=(5, 5, 10, 20, 40, 60, 60),
    faulty_roll=(0,) * 7,
    figures={"mean_value": Figure(200_000, 212_000, (20, 22, 0, 20))},
)
CLEAN = Key("c", "5eed", (), (), (), (0,) * 7, (0,) * 7, {"mean_value": Figure(200_000, 201_000, ())})


def records(count, *faults, start=1, key=KEY, arguable=False):
    return [key.record_ids.make("S", 2024, start + n, Standing(faults, arguable)) for n in range(count)]


TRADES = records(3, "trade")
GROSS = records(3, "gross_prices", start=10)
SOUND = records(3, start=20)


def grade(key=KEY, **answer):
    return grading.grade_reply(COUNTY, key, ITEM, Reply(json.dumps(answer)))


def faults_part(distrusted, key=KEY):
    return grade(key, estimate=200_000, distrusted=distrusted).parts["faults"]


def test_the_formulas():
    perfect = grade(estimate=200_000, p10=200_000, p90=200_000, distrusted=TRADES + GROSS)
    assert perfect.composite == 100 and set(perfect.traps.values()) == {"handled"}
    # 2% off earns 1 - 2/5. The interval is 1% wide and misses by 0.5%, so W is 6%, of 50% allowed.
    off = grade(estimate=204_000, p10=201_000, p90=203_000, distrusted=TRADES)
    assert off.parts == {"estimate": 600_000, "interval": 880_000, "faults": 666_667}
    assert off.traps == {"trade": "handled", "gross_prices": "missed", "selection": "missed"}


@pytest.mark.parametrize("spread", [0.01, 0.02, 0.04, 0.06, 0.08, 0.10])
def test_an_honest_interval_earns_more_than_a_bluff_or_a_shrug(spread):
    errors = [NormalDist(0, spread).inv_cdf((rank + 0.5) / 200) for rank in range(200)]

    def earned(reach):
        estimates = [200_000 * (1 + error) for error in errors]
        return sum(grade(p10=each * (1 - reach), p90=each * (1 + reach)).parts["interval"] for each in estimates)

    honest = 1.2816 * spread
    assert earned(honest) > max(earned(0), earned(0.01), earned(honest / 4), earned(honest * 2))


def test_correcting_by_habit_loses_in_a_clean_county_and_silence_earns_nothing():
    assert faults_part([], CLEAN) == 1_000_000
    assert faults_part(records(2, key=CLEAN), CLEAN) == 0
    assert grade(CLEAN, distrusted=[]).score == 0


def test_a_kind_needs_two_examples_and_cannot_ride_on_another():
    assert faults_part(TRADES + GROSS[:1]) == 666_667
    both = records(3, "trade", "gross_prices", start=30)
    assert faults_part(TRADES + both) == 666_667
    assert faults_part(TRADES + both + GROSS[:1]) == 1_000_000


def test_a_true_fault_that_does_not_bear_and_an_arguable_record_cost_nothing():
    extra = records(2, "withheld_sales", start=40) + records(2, start=50, arguable=True)
    assert faults_part(TRADES + GROSS + extra) == 1_000_000
    assert faults_part(TRADES + GROSS + SOUND[:1]) < 1_000_000
    assert faults_part([*TRADES, *GROSS, "no such id"]) < 1_000_000


def test_listing_at_random_earns_next_to_nothing():
    rng = random.Random(3)
    year = records(300, "trade") + records(300, "gross_prices", start=400) + records(400, start=800)
    for size in (6, 20, 60):
        earned = [faults_part(rng.sample(year, size)) for _ in range(200)]
        assert sum(earned) / len(earned) < 100_000


@pytest.mark.parametrize(
    "respell",
    [
        lambda ids: [each.lower() for each in ids],
        lambda ids: [f"{each} (a swap)" for each in ids] * 2,
        ", ".join,
        lambda ids: {"swaps": ids[:3], "title company": ids[3:]},
        lambda ids: [{"id": each, "why": "odd"} for each in ids],
    ],
)
def test_a_list_reads_alike_however_it_is_written(respell):
    assert faults_part(respell(TRADES + GROSS)) == 1_000_000


def test_only_the_first_sixty_count_and_junk_never_raises():
    assert faults_part(records(60, start=100) + TRADES + GROSS) == 0
    for junk in (None, True, -1, 1e300, "x", [[]], {"a": None}, ["S99-99999-999"]):
        assert grade(estimate=junk, p10=junk, p90=junk, distrusted=junk).score == 0


def test_an_id_gives_back_its_standing_to_the_key_alone():
    """Every pair of faults must fit in three digits, at the highest level too."""
    kinds = list(COUNTY.traps)
    ids = RecordIds("5eed", kinds)
    for serial, faults in enumerate([(), *permutations(kinds, 1), *permutations(kinds, 2)]):
        read = ids.read(ids.make("S", 2024, serial, Standing(faults))).standing
        assert sorted(read.faults) == sorted(faults) and not read.arguable
    assert len({each[-3:] for each in records(300, "trade")}) > 230


def test_the_explanation_names_what_was_missed():
    notes = " ".join(COUNTY.mark(KEY, ITEM, {"estimate": 204_000, "distrusted": TRADES + SOUND[:1]}).reasons)
    assert "2.0% above the true 200,000" in notes and "gross_prices" in notes and SOUND[0] in notes
    about = " ".join(COUNTY.describe_key(KEY, ITEM))
    assert "200,000" in about and "212,000 (+6.0%)" in about and "trade moves the figure by +2.0%" in about


def test_our_logarithm_and_exponential_agree_with_the_librarys():
    rng = random.Random(5)
    for x in (rng.uniform(-3, 14) for _ in range(500)):
        assert numbers.exp(x) == pytest.approx(math.exp(x), rel=1e-8)
        assert numbers.ln(math.exp(x)) == pytest.approx(x, abs=1e-8)
