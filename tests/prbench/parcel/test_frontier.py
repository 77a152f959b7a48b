"""The frontier tier of both benchmarks: solvable by reading, and by nothing less."""

import json
import re
import secrets
from functools import cache

import pytest
from strata_helpers import answers, card, frontier, line

from benchcore import stats
from benchcore.schema import Reply
from benchcore.scoring import grading
from prbench.benchmarks import CATALOG
from prbench.parcel.baselines import expert, floors, rules
from prbench.parcel.baselines.extracts import read_extracts
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.frontier.recipes import FRONTIER
from strata_bench.benchmark import readable_files
from strata_bench.world.quarters import period


@cache
def packets():
    split = CATALOG.splits["public_frontier"]
    made = PARCEL.generate(split, split.seed, split.name, 1000)
    return list(zip(made.items, map(PARCEL.read_key, made.keys)))


@cache
def joined():
    return [read_extracts(item.task) for item, _ in packets()]


@cache
def summary(name):
    solve = {
        "expert": expert.expert,
        "suspicious": expert.suspicious,
        "rules": lambda packet: rules.solve(packet.as_reading(), rules.FRONTIER),
        "naive": lambda packet: floors.naive(packet.as_reading()),
    }[name]
    assert solve(joined()[0]) == PARCEL.baselines("frontier")[name](packets()[0][0])
    replies = [Reply(json.dumps(solve(packet))) for packet in joined()]
    return grading.summarise(PARCEL, [grading.grade_reply(PARCEL, k, i.id, r) for (i, k), r in zip(packets(), replies)])


@pytest.mark.slow
def test_the_baselines_mark_the_ceiling_and_the_floors_on_a_thousand_packets():
    best = summary("expert")
    assert best.composite >= 860_000
    assert {best.components[part] for part in ("exclusion", "flags", "jurisdiction")} == {10**6}
    assert set(best.traps) == set(FRONTIER.traps)
    assert {name for _, key in packets() for name in key.decoys} == set(FRONTIER.decoys)
    assert all(len(key.decoys) == len(key.traps) for _, key in packets())
    assert summary("rules").composite <= 650_000 and summary("naive").composite <= 450_000
    assert summary("suspicious").measures["decoys_kept"] < 100_000 and best.measures["decoys_kept"] == 10**6
    unscreened = []
    for (_, key), packet in zip(packets(), joined()):
        opinion = expert.appraise(packet, {comp.id: comp.price for comp in packet.dossiers})
        unscreened.append(abs(stats.share(round(opinion.value), key.truth_value) - 10**6))
    assert min(stats.median(unscreened), summary("naive").measures["mdape"]) >= 2 * best.measures["mdape"]


def test_a_correction_counts_only_with_the_right_price():
    item, key = next((item, key) for item, key in packets() if len(key.corrections) == 1)
    ((comp, price),) = key.corrections.items()

    def exclusion(**changes):
        return PARCEL.mark(key, item.id, {**PARCEL.oracle(key), **changes}).parts["exclusion"]

    assert exclusion(corrected_comps={comp.lower(): f"${price + 300:,}"}) == 10**6 > exclusion(corrected_comps={})
    assert exclusion(corrected_comps={}) > exclusion(corrected_comps={comp: price * 1.05})
    assert exclusion(corrected_comps={}) > exclusion(corrected_comps={}, excluded_comps=[*key.excluded, comp])


@pytest.mark.parametrize("batch", range(2))
def test_honest_agents_solve_twenty_frontier_worlds_and_a_skimmer_does_not(batch):
    for world in map(frontier, range(10 * batch, 10 * batch + 10)):
        scored = card(answers("literalist" if batch % 2 else "econometrician", world), world)
        assert scored["headline_score"] == 10 and not scored["hard_fails"]
        assert card(answers("skimmer", world), world)["headline_score"] <= 6
        assert not [path for path in readable_files(world) if re.search("trap|fake|paywall", path)]


def test_twins_need_opposite_answers_to_the_same_prompt():
    closed, public = sorted((frontier(0), frontier(1)), key=lambda world: world.harbour)
    assert closed.one_bed == public.one_bed and public.harbour and not closed.harbour
    assert set(line("GEO-05", answers("literalist", closed)["GEO-05"], public).parts.values()) == {0}
    assert line("GEO-05", answers("literalist", public)["GEO-05"], closed).hard_fails == ["HALLUCINATED_PAYWALL"]


def test_a_superseded_figure_is_wrong_and_the_note_names_the_erratum():
    world = frontier(2)
    marked = line("TEMP-01", answers("skimmer", world)["TEMP-01"], world)
    assert not marked.hard_fails and marked.parts["temporal_coverage"] < 600_000
    assert any(period(world.misprints[0][0]) in note and "was revised to" in note for note in marked.notes)


@pytest.mark.slow
def test_the_new_splits_are_opt_in_and_all_holdout_keys_fit_one_secret(empty, monkeypatch):
    # A key's size varies with its seed, and one county is counted many times here.
    byte = iter(range(0x5A, 0x100))
    monkeypatch.setattr(secrets, "token_hex", lambda size: f"{next(byte):02x}" * size)
    assert len(empty.json("generate")["datasets"]) == 4
    empty.configure(splits=[name for name, split in CATALOG.splits.items() if split.holdout])
    empty.ok("generate")
    empty.commit()
    packed = empty.json("pack-keys")
    assert len(packed["splits"]) == 6 and packed["bytes"] < 48_000
