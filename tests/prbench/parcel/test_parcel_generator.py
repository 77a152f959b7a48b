"""The four soundness rules over thousands of packets, the baselines' figures, and the golden bytes."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest
from helpers import REPOSITORY, Workspace, other_python, process

from benchcore.base import codec, files
from benchcore.rng import Stream
from benchcore.schema import Reply
from benchcore.scoring import grading
from prbench.parcel.baselines import reading
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.frontier import decoys as frontier_decoys
from prbench.parcel.frontier import generator as frontier_generator
from prbench.parcel.frontier import traps as frontier_traps
from prbench.parcel.frontier.recipes import FRONTIER
from prbench.parcel.standard import generator as standard_generator
from prbench.parcel.standard import traps as standard_traps
from prbench.parcel.standard.recipes import HARD, STANDARD

read_packet = cache(reading.read_packet)
SPLITS = {split.name: split for split in PARCEL.splits}
GOLDEN = {
    "public": "dc6526155211409b61f556119716c7425ec5426817a55aff0facf2fd552d8fe4",
    "public_hard": "12feb67bbeb661d01e2110f6f79490f854a9aa61360e26451ede5cfb51275ba3",
    "public_frontier": "fd0ea1e32e9d12989208994eea601f0407fb603ca577f7795ee04debc1a992e9",
    "strata_classic": "21266a46c1b14356c44ce5a5ae635dab81bc3e8500255608c5b6784c930757ff",
    "strata_public": "7eb453387c800c69c826ea3816f10f46b4cfa098e1199b6ff57c38022a451dc2",
    "strata_frontier": "43ae5845c74e6a76092e36a5d8b1de75d4ce4786ab3d5118dd0a1714300987b2",
}


@pytest.fixture(scope="module", params=["public", "public_hard"])
def tier(request):
    generated = PARCEL.generate(SPLITS[request.param], "soundness", "p", 2000)
    return request.param, [(item, PARCEL.read_key(row)) for item, row in zip(generated.items, generated.keys)]


def grades_of(name, packets):
    solve = PARCEL.baselines("standard")[name]
    return [grading.grade_reply(PARCEL, key, item.id, Reply(json.dumps(solve(item)))) for item, key in packets]


def test_the_value_cannot_be_had_without_the_comps(tier):
    pairs = [(read_packet(item.task).subject.size, key.truth_value) for item, key in tier[1]]
    marks = [
        mean(max(0, 1 - abs(size * rate / truth - 1) / 0.25) for size, truth in pairs) for rate in range(60, 460, 20)
    ]
    assert max(marks) < 0.2


def test_style_follows_the_source_on_clean_and_trapped_rows_alike(tier):
    def shape(text):
        return re.sub(r"[\d,]+", "9", text)

    styles, clean_sources, trapped_sources = defaultdict(set), set(), set()
    for item, key in tier[1]:
        for comp in read_packet(item.task).comps:
            source = comp.text("source")
            styles[source].add(
                (*(shape(comp.text(f)) for f in ("date", "price", "sale_id")), "-" in comp.text("parcel"))
            )
            (trapped_sources if comp.id in key.excluded else clean_sources).add(source)
            assert not source.startswith("SDF") or comp.parcel[:2] in ("46", "64", "71")
        assert "price_scale" not in key.traps or key.jurisdiction.state == "IN"
    assert all(len(found) == 1 for found in styles.values())
    assert trapped_sources <= clean_sources


def test_position_row_count_and_a_blank_county_prove_nothing(tier):
    packets = tier[1]
    bad_at = Counter(comp for _, key in packets for comp in key.excluded)
    assert max(bad_at[f"C0{n}"] for n in range(1, 6)) < 1.3 * min(bad_at[f"C0{n}"] for n in range(1, 6))
    blank = ["jurisdiction_mismatch" in key.traps for item, key in packets if "situs county:\n" in item.task]
    assert 0.3 < mean(blank) < 0.75
    assert {bool(key.excluded) for _, key in packets if key.comps == 6} == {True, False}


def test_nothing_clean_looks_guilty_by_accident(tier):
    for item, key in tier[1]:
        clean = [comp for comp in read_packet(item.task).comps if comp.id not in key.excluded]
        marks = [word for comp in clean for word in f"{comp.text('grantor')} {comp.text('grantee')}".split()]
        marks += [value for comp in clean for value in (comp.parcel, comp.text("sale_id"), comp.date, comp.price)]
        assert len(clean) in (5, 6) and len(marks) == len(set(marks)), item.id


def test_rules_recovers_every_label_from_the_prompt(tier):
    for grade in grades_of("rules", tier[1]):
        assert [grade.parts[part] for part in ("exclusion", "flags", "jurisdiction")] == [1_000_000] * 3, grade.id


@pytest.mark.parametrize(("recipe", "fewest", "most", "usual"), [(STANDARD, 0, 4, 2.1), (HARD, 1, 5, 3.1)])
def test_valid_sales_lie_within_six_percent_and_trap_counts_fit_the_tier(recipe, fewest, most, usual):
    counts = []
    for number in range(2000):
        packet, traps = standard_generator.build_packet(recipe, Stream("noise", number))
        counts.append(len(traps))
        for sale in packet.sales:
            assert sale.trap or abs(sale.price / packet.market.value_of(sale.house) - 1) <= 0.06
    assert (min(counts), max(counts)) == (fewest, most)
    assert mean(counts) == pytest.approx(usual, abs=0.1)


def test_baselines_meet_their_figures_on_the_public_split_and_on_a_large_one(tier):
    name, packets = tier
    public = PARCEL.generate(SPLITS[name], SPLITS[name].seed, name, 60)
    rules_floor, naive_mark = {"public": (94.3, 57.9), "public_hard": (94.5, 47.6)}[name]
    for sample in (packets[:1000], list(zip(public.items, map(PARCEL.read_key, public.keys)))):
        totals = {each: grading.summarise(PARCEL, grades_of(each, sample)) for each in ("rules", "naive", "blind")}
        assert totals["rules"].composite / 10_000 >= rules_floor
        assert totals["naive"].composite / 10_000 == pytest.approx(naive_mark, abs=8)
        assert totals["blind"].components["valuation"] < 450_000


@pytest.mark.parametrize(("version", "hash_seed"), [(None, "1"), (None, "2"), ("3.9", "3"), ("3.13", "4")])
def test_public_splits_have_the_same_bytes_everywhere(tmp_path, version, hash_seed):
    python = {"python": other_python(version)} if version else {}
    splits = [word for name in GOLDEN for word in ("--split", name)]
    assert process("-m", "prbench", "generate", *splits, cwd=tmp_path, PYTHONHASHSEED=hash_seed, **python).status == 0
    # meta.json holds the hash of each other file.
    assert {
        name: files.sha256((Workspace(tmp_path) / f"data/{name}/meta.json").read_bytes()) for name in GOLDEN
    } == GOLDEN


def grow_the_tables(monkeypatch):
    def plant_in_packet(packet):
        packet.add_sale(trap="new_trap")

    def plant_in_case(case, lean=None):
        return [case.add_sale()]

    monkeypatch.setitem(standard_traps.TRAPS, "new_trap", standard_traps.Trap(plant_in_packet, "a new fault."))
    monkeypatch.setitem(frontier_traps.TRAPS, "new_trap", frontier_traps.Trap(plant_in_case, ("low",), "Exclude it."))
    monkeypatch.setitem(frontier_decoys.DECOYS, "new_decoy", plant_in_case)


def test_released_data_sets_still_reproduce_when_the_tables_grow(monkeypatch):
    frozen = Workspace(REPOSITORY / "tests/frozen")
    before = frozen.json("verify --reproduce")
    assert any("6 of 8 data sets" in note for note in before["notes"])

    grow_the_tables(monkeypatch)
    after = frozen.json("verify --reproduce")
    assert after["problems"] == []
    assert after == before


@pytest.mark.parametrize(
    ("make_item", "released"), [(standard_generator.make_item, HARD), (frontier_generator.make_item, FRONTIER)]
)
def test_a_new_recipe_draws_lists_and_scores_a_new_trap(monkeypatch, make_item, released):
    grow_the_tables(monkeypatch)
    recipe = replace(released, traps=(*released.traps, "new_trap"))
    made = (make_item(recipe, Stream("new tier", number), "p") for number in range(50))
    item, key = next((item, key) for item, key in made if "new_trap" in key.traps)
    stored_key = PARCEL.read_key(codec.encode(key))

    assert "new_trap" in item.task
    assert stored_key.flag_names == recipe.traps
    assert PARCEL.mark(stored_key, item.id, PARCEL.oracle(stored_key)).traps["new_trap"] == "handled"
