"""Replies are read as they were meant: slips of typography, drafts, fragments and reasoning."""

import json
import os
import random
import re
from dataclasses import replace

import pytest
from helpers import CASES, SALT, rows, write_rows
from strata_helpers import answers, card

import prbench
from benchcore.schema import Reply
from benchcore.scoring.extract import extract_answer
from benchcore.scoring.grading import grade_reply
from benchcore.scoring.spelling import read_number, squash
from prbench.county.benchmark import COUNTY
from prbench.county.key import Figure, Key
from prbench.parcel.benchmark import PARCEL
from prbench.parcel.scoring.scorer import ParcelScorer
from strata_bench.answers.reader import TELLTALE_FIELDS
from strata_bench.benchmark import STRATA
from strata_bench.world.facts import CLASSIC
from strata_bench.world.register import Register

ANSWER = {
    "estimate_usd": 231_500,
    "p10_usd": 210_000,
    "p90_usd": 250_250.5,
    "jurisdiction": {"state": "IN", "county": "St. Joseph"},
    "excluded_comps": ["C02", "C05"],
    "flags": ["non_arms_length"],
    "rationale": "C02 isn't a \"market\" sale, so it's out.\nSee {C05}: $1 // unit #4.",
}
FINAL = json.dumps(ANSWER)
DRAFT = json.dumps({**ANSWER, "estimate_usd": 1})


def read(text, fields=PARCEL.answer_fields):
    return extract_answer(text, fields).answer


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1 // one }\n", 1),
        ("/* it's { */ 1 # one\n", 1),
        ("['a', “b”, ‘c’, `d`]", ["a", "b", "c", "d"]),
        ("'arm's length'", "arm's length"),
        ('"a "gift", so out"', 'a "gift", so out'),
        ("{state: IN, county: La Porte}", {"state": "IN", "county": "La Porte"}),
        ("[C03, non\\_arms\\_length, 08, https://a.b/c#d]", ["C03", "non_arms_length", "08", "https://a.b/c#d"]),
        ("[True, False, None, null]", [True, False, None, None]),
        ("('a', 'b')", ["a", "b"]),
        (r'"a\_b \'c\' \$5 \approx \u00e9\ud83d\ude00"', "a_b 'c' $5 \\approx é😀"),
        ('"one\ntwo"', "one\ntwo"),
        ('["a" "b"\n"c""d",]', ["a", "b", "c", "d"]),
        ('{"a": 1 "b": "x" c: 2,000 d: 3\ne: 4,}', {"a": 1, "b": "x", "c": 2000, "d": 3, "e": 4}),
        ("1_152_900", 1_152_900),
        ("-$1,152,900.50", -1_152_900.5),
        ("[152,900,]", [152, 900]),
        ("[$152,900, 160,000]", [152_900, 160_000]),
        ("{3: 180,000,104: 5}", {"3": 180_000, "104": 5}),
        ("**152,900**", 152_900),
        (r"$\boxed{\$152{,}900}$", 152_900),
        (r"\left\{ \text{state}: \textbf{IN} \\ \right\}", {"state": "IN"}),
        ('{{"a": {{"b": .5}}}}', {"a": {"b": 0.5}}),
        ("150000 * 1.02", "150000 * 1.02"),
    ],
)
def test_a_slip_with_one_meaning_is_repaired(written, meant):
    found = extract_answer(f'Here: {{"flags": {written}, "p10_usd": 7}}.', PARCEL.answer_fields)
    assert (found.answer, found.repaired) == ({"flags": meant, "p10_usd": 7}, True)


@pytest.mark.parametrize("written", ["152,90", "0,950", "152, 900", "", "[1, ...]", '"open', "[1", "{1}", "1 /* open"])
def test_what_has_no_single_meaning_is_not_guessed(written):
    assert read(f'{{"p10_usd": 7, "flags": {written}, "p90_usd": 8}}') is None


@pytest.mark.parametrize("written", ["150000 * 100", "2**3", "1 or 2", "~~1~~ 2", r"\frac{1}{2}"])
def test_arithmetic_and_second_thoughts_are_no_number(written):
    answer = read(f'{{"p10_usd": {written}}}') or {}
    assert read_number(answer.get("p10_usd")) is None


def test_an_answer_is_never_read_from_its_beginning_alone():
    for text, fields in ((FINAL, PARCEL.answer_fields), (json.dumps(answers()["AXIS-01"]), TELLTALE_FIELDS)):
        for end in range(1, len(text), 1 + len(text) // 300):
            assert read(f"{text}\nCorrected:\n{text[:end]}", fields) is None, text[:end]


def test_valid_json_means_what_it_says():
    answer = {**ANSWER, "flags": [152, 900, "**a**", "</think>", "/* b */", "\\_", DRAFT]}
    found = extract_answer(f"```json\n{json.dumps({'answer': answer})}\n```", PARCEL.answer_fields)
    assert (found.answer, found.repaired) == (answer, False)


@pytest.mark.parametrize("style", ["**%s**", "_%s_", "`%s`", r"$\text{%s}$", "\text{%s}", "\boxed{\\mathbf{%s}}"])
def test_markup_inside_a_string_is_a_spelling(style):
    assert {read_number(style % number) for number in ("152,900", "152_900", r"\$152{,}900")} == {152_900}
    assert squash(style % "La Porte") == "laporte"


@pytest.mark.parametrize(
    "reply",
    [
        json.dumps(FINAL),
        json.dumps(json.dumps(json.dumps(ANSWER, indent=1))),
        json.dumps([{"content": f"<think>{DRAFT}</think>```json\n{FINAL}\n```"}]),
        json.dumps({"answer": FINAL, "reasoning": f"At first {DRAFT}"}),
        json.dumps({"answer": ANSWER, "flags": []}),
        json.dumps([ANSWER, {"flags": ["x"]}]),
        f'{{"result": {FINAL}',
        f"{DRAFT} No, {FINAL}",
        f"{json.dumps(DRAFT)} No, {FINAL}",
        f"{DRAFT[:70]}\nLet me start again.\n{FINAL}",
        f"{DRAFT[:-9]}\nLet me start again.\n{FINAL}",
        f'{FINAL}\nThe range:\n```json\n{{"estimate_usd": 1, "p10_usd": 1, "p90_usd": 2}}\n```',
        f'{FINAL}\nNote: {{"jurisdiction": {{"state": "MI"}}}}, not {{flags: [x; y}}',
        f'{FINAL}\nIn short: {{"estimate_usd": 231500, "p10_usd": 210000, ...}}',
        FINAL + "\nThe form was " + re.sub(r"\d{6}", "<number>", FINAL),
        FINAL + "\n$\\frac{\\text{sum}}{n}$, f'{x:,.0f}' and {it's all}",
        f"{FINAL}\n</think>",
        f"<think>a</think>{FINAL}</think> I hope this helps.",
        f"[Analysis] Six sales. {FINAL}",
        f"<thinking>{DRAFT}<answer>{FINAL}</answer>",
    ],
    ids=lambda reply: str(len(reply)),
)
def test_the_answer_is_found_among_wrappers_drafts_and_fragments(reply):
    assert read(reply) == ANSWER


@pytest.mark.parametrize(
    "reply",
    [
        f"{DRAFT} or rather {FINAL.replace('231500', '231,50')}",
        f'{DRAFT} or rather {FINAL[:60]}\nA clean one has {{"flags": []}}.',
        f"{DRAFT}\n{json.dumps({'answer': FINAL[:-20]})}",
        f"{DRAFT}\n{json.dumps(FINAL)[:-30]}",
        f"{DRAFT}</think>I can't value this.",
        f"Maybe {DRAFT}, but no.</think>",
        f"<think><analysis>a</analysis>{DRAFT}</think>",
        json.dumps({"thinking": DRAFT, "answer": "I can't value this."}),
    ],
    ids=lambda reply: str(len(reply)),
)
def test_a_withdrawn_draft_never_stands_in(reply):
    assert read(reply) is None


def test_few_fields_can_be_a_whole_answer_where_tasks_differ():
    short = [{"series": [{"period": "2021-Q1", "value": 5}]}, {"refusal": "It is paywalled."}]
    for long in answers("econometrician").values():
        first = json.dumps(long)
        for later in short:
            assert read(f"{first}\nOn reflection: {json.dumps(later)}", TELLTALE_FIELDS) == later
        for fragment in ('{"citations": ["a.md"]}', '{"series": []}', '{"disclaimers": []}'):
            assert read(f"{first}\nNote: {fragment}", TELLTALE_FIELDS) == long
    county = {"estimate": 1, "p10": 1, "p90": 2, "distrusted": []}
    assert read(f'{json.dumps(county)}\n{{"estimate": 3}}', COUNTY.answer_fields) == county


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        *[(f"<{name}>", f"</{name}>") for name in ("Thought", "scratchpad", "analysis", "reflection", "seed:think")],
        ('<think effort="high">', "</thinking>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel>thought\n", "<channel|>"),
        ("analysis", "assistantfinal"),
    ],
)
def test_reasoning_is_reasoning_under_any_tag(opening, closing):
    assert read(f"{opening}Maybe {DRAFT}{closing}{FINAL}") == ANSWER
    assert read(f"{opening}Maybe {DRAFT}{closing}No idea.") is None
    assert read(f"Maybe {DRAFT}{closing}No idea.") is None
    assert extract_answer(f"{opening}Maybe {DRAFT}", PARCEL.answer_fields).cut_off


class SloppyWriter:
    """Writes a value with a random mix of slips."""

    def __init__(self, rng):
        self.rng = rng
        self.rate = rng.choice([0.05, 0.3, 0.8])
        self.braces = self.pick(("{", "}"), ("{{", "}}"), ("\\{", "\\}"))

    def pick(self, plain, *slips):
        return self.rng.choice(slips) if self.rng.random() < self.rate else plain

    def reply(self, answer):
        text = self.value(answer)
        text = self.pick(text, f"\\boxed{{{text}}}", f"**{text}**", f"```json\n{text}\n```", f"[{text}]")
        text = self.pick(text, json.dumps({"answer": text}), f"{{result: {json.dumps(text)}}}")
        before = self.pick("", "Here it is: ", f"<thought>{DRAFT}</thought>", f"{json.dumps(answer)[:40]}\nAgain:\n")
        return before + text + self.pick("", "\n</think>", ' Others have {"flags": [], "distrusted": []}.')

    def value(self, value, in_list=False):
        if isinstance(value, dict):
            pairs = [f"{self.text(name)}: {self.value(each)}" for name, each in value.items()]
            return self.braces[0] + self.joined(pairs) + self.braces[1]
        if isinstance(value, list):
            return f"[{self.joined([self.value(each, in_list=True) for each in value])}]"
        if isinstance(value, str):
            text = self.text(value)
        elif value is None or isinstance(value, bool):
            text = self.pick(json.dumps(value), repr(value))
        else:
            grouped = f"{value:,}"
            with_commas = [] if in_list else [grouped, f"\\${grouped}"]
            text = self.pick(str(value), f"{value:_}", grouped.replace(",", "{,}"), *with_commas).replace("\\$-", "-$")
        return self.pick(text, f"**{text}**", f"\\text{{{text}}}")

    def text(self, text):
        is_a_word = re.fullmatch(r"[A-Za-z]\w*[a-zA-Z0-9]", text) and text.lower() not in ("none", "true", "false")
        if is_a_word and self.pick(False, True):
            return self.pick(text, text.replace("_", "\\_"))
        inside = json.dumps(text)[1:-1]
        inside = self.pick(inside, inside.replace("_", "\\_").replace("$", "\\$"), inside.replace("\\n", "\n"))
        escaped = inside.replace("'", "\\'").replace("`", "\\`")
        return self.pick(f'"{inside}"', f"'{escaped}'", f"“{inside}”", f"‘{inside}’", f"`{escaped}`")

    def joined(self, parts):
        comments = (" // it's {so}\n", ' /* "a", b */ ', " # why: [1\n")
        ends = [self.pick(", ", ",\n", "\n", *(f",{comment}" for comment in comments)) for _ in parts[1:]]
        ends.append(self.pick("", ",", *comments))
        return self.pick("", *comments) + "".join(part + end for part, end in zip(parts, ends))


def cases_of_each_benchmark():
    """Each is a benchmark, a key, an item and a good answer."""
    place = ANSWER["jurisdiction"]
    packet = {"id": "x", "truth_value": 230_000, "jurisdiction": place, "traps": [], "excluded": ["C02"]}
    parcel = PARCEL.read_key({**packet, "dup_pairs": [], "trap_comps": {}})
    county = Key("c", "5eed", (), (), (), (0,) * 7, (0,) * 7, {"mean_value": Figure(200_000, 201_000, ())})
    estimate = {"estimate": 201_000.5, "p10": 195_000, "p90": 204_000, "distrusted": ["S24-00001-123"]}
    world = Register(CLASSIC)
    return [
        *[(PARCEL, parcel, "x", ANSWER)] * 150,
        *[(COUNTY, county, "c/mean_value", estimate)] * 50,
        *[(STRATA, world, f"classic/{task}", answer) for task, answer in answers("econometrician").items()],
    ]


def test_any_mix_of_slips_leaves_a_grade_unchanged():
    rng = random.Random(os.environ.get("FUZZ_SEED", "8"))
    for benchmark, key, item, answer in cases_of_each_benchmark() * int(os.environ.get("FUZZ_TIMES", "1")):
        reply = SloppyWriter(rng).reply(answer)
        assert read(reply, benchmark.answer_fields) == answer, reply
        plain = grade_reply(benchmark, key, item, Reply(json.dumps(answer)))
        sloppy = grade_reply(benchmark, key, item, Reply(reply))
        assert plain.score and replace(sloppy, repaired=False) == plain


def test_a_strata_submission_may_hold_sloppy_replies():
    honest = {"GEO-01": answers()["GEO-01"]}
    assert card({"GEO-01": f"<thought>Hm.</thought>{honest['GEO-01']!r}"}) == card(honest)


def test_the_shared_cases():
    paths = sorted((CASES / "replies").glob("*.txt"))
    assert len(paths) > 10
    scores = {path.name: prbench.grade("public", "public-0015", path.read_text()) for path in paths}
    assert {name: round(score.composite) for name, score in scores.items()} == {
        name: 100 if name.startswith("full-") else 0 for name in scores
    }


def test_reports_count_repairs_and_the_count_verifies(season):
    for split, size in (("public", 4), ("holdout", 3)):
        replies = [repr(ANSWER), json.dumps(FINAL), FINAL, FINAL][:size]
        ids = [item["id"] for item in rows(next(season.root.glob(f"data/{split}/items.jsonl")))]
        path = write_rows(season / "a.jsonl", [{"id": name, "response": text} for name, text in zip(ids, replies)])
        assert season.json(f"score --split {split}", path)["counts"]["repaired"] == 2
        assert "0 rejected; 2 repaired" in season.ok(f"submit --split {split} --name sloppy", path).out
    assert "was repaired" in season.ok("show public-0001").out
    assert [season.json(f"show public-000{number}").get("repaired") for number in (1, 3)] == [True, None]
    season.ok("reveal --salt", SALT)
    season.ok("verify --strict")
    season.ok("leaderboard")
    assert any("replies repaired" in page.read_text() for page in (season / "site").rglob("*.html"))


def test_a_count_that_an_older_scorer_lacked_is_no_correction(season, monkeypatch):
    trailing_comma = FINAL[:-1] + ",}"
    path = write_rows(season / "a.jsonl", [{"id": f"public-000{n}", "response": trailing_comma} for n in range(1, 5)])
    season.ok("submit --split public --name sloppy", path)
    receipts = season.receipts()
    del receipts[-1]["summary"]["counts"]["repaired"]
    season.rechain(receipts)
    monkeypatch.setattr(ParcelScorer, "scorer_version", PARCEL.scorer_version + 1)
    assert season.json("verify")["corrections"] == []
