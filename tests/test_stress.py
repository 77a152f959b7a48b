"""Seeded mutations of everything that we parse, and a disk that refuses.

`FUZZ_SEED` and `FUZZ_TIMES` make it search elsewhere and longer.
"""

import errno
import json
import os
import random
import re
import shutil

import pytest
import sales_files
from helpers import REPOSITORY, SALT, rows, snapshot
from strata_helpers import answers

import prbench
from benchcore.base import files
from benchcore.schema import FULL_MARKS
from prbench.benchmarks import CATALOG

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    1e308,
    10**400,
    "",
    " ",
    "\ud83d",
    "../x",
    "9" * 5000,
    "2021-Q9",
    [],
    [[]],
    [None],
    {},
    {"": {}},
]
ODD_BYTES = [
    b'"',
    b"{",
    b"[" * 3000,
    b"\\",
    b"\x00",
    b"\xff",
    b"\n",
    b",",
    b"NaN",
    b"1e999",
    b"-",
    b"9" * 400,
    b"<think>",
    "\u0663".encode(),
]


def swap_a_value(rng, value):
    if not isinstance(value, (dict, list)) or not value or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    changed = value.copy()
    where = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[where] = swap_a_value(rng, value[where])
    return changed


def garble(rng, data):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        data = (
            data[:start]
            + rng.choice([*ODD_BYTES, b"", data[max(0, start - 30) : start]])
            + data[start + rng.choice([0, 1, 9]) :]
        )
    return data


def mutations(value, count):
    rng = random.Random(os.environ.get("FUZZ_SEED", "8"))
    for number in range(count * int(os.environ.get("FUZZ_TIMES", "1"))):
        yield json.dumps(swap_a_value(rng, value)).encode() if number % 3 else garble(rng, json.dumps(value).encode())


def survives(result):
    assert result.status in (0, 1, 2) and (result.status != 2 or len(result.err) < 5000), result.text


def test_damage_to_one_field_of_a_parcel_answer_costs_only_its_own_part():
    benchmark, split = CATALOG.recipe("public_frontier")
    key = benchmark.read_key(benchmark.generate(split, split.seed, split.name, 1).keys[0])
    perfect = benchmark.oracle(key)
    parts_by_field = {"estimate_usd": "valuation", "p10_usd": "calibration", "p90_usd": "calibration", "flags": "flags"}
    parts_by_field.update(excluded_comps="exclusion", jurisdiction="jurisdiction")
    for field, part in parts_by_field.items():
        for value in ODD_VALUES:
            parts = benchmark.mark(key, key.id, {**perfect, field: value}).parts
            assert [name for name, earned in parts.items() if earned != FULL_MARKS] == [part], (field, value)


def test_a_damaged_reply_loses_points_only_with_a_reason_and_an_unreadable_one_earns_none():
    parcel = {"estimate_usd": 1, "p10_usd": 1, "p90_usd": 2, "flags": ["a"], "corrected_comps": {"C02": 5}}
    cases = [("public_frontier", "public_frontier-0001", {**parcel, "excluded_comps": ["C01"]}, 300)]
    cases += [("strata_classic", f"classic/{task}", answer, 15) for task, answer in answers("econometrician").items()]
    for split, item, answer, count in cases:
        for data in mutations(answer, count):
            score = prbench.grade(split, item, data.decode("latin-1"))
            assert score.composite == 100 or (score.composite < 100 and score.notes), data
            assert score.outcome == "answered" or score.composite == 0, data
            assert answer.get("estimate_usd") != 1 or score.composite <= 50, data


@pytest.mark.parametrize("start", ["", '{"flags": ', "{flags: '", '{"flags": [', '{\\"flags'])
def test_replies_that_repeat_one_thing(start):
    """A reader that took quadratic time would not get through these."""
    pieces = [
        "{",
        "{a:",
        "{'",
        '{\\"',
        "\\",
        "\\text{",
        "/*",
        "*",
        " ",
        "1,",
        "9",
        "' ",
        "<think>",
        "[reason]",
        "\ud83d",
    ]
    for piece in pieces:
        reply = start + piece * (30_000 // len(piece))
        assert prbench.grade("public", "public-0001", reply).composite == 0


def test_submissions(empty):
    run = {
        "model": "m",
        "track": "sandbox",
        "world": "classic",
        "tasks": {t: a for t, a in answers().items() if t.endswith("05")},
    }
    for data in mutations(run, 50):
        (empty / "run.json").write_bytes(data)
        survives(empty.run("evaluate --format html", empty / "run.json", program="strata_bench"))


def test_answer_files(season):
    body = {"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 1}}
    lines = [
        {"id": "public-0001", "response": "{}", "finish": "stop"},
        {"custom_id": "public-0002", "response": {"body": body}},
    ]
    for data in mutations(lines, 90):
        (season / "answers.json").write_bytes(data)
        survives(season.run("score --split public", season / "answers.json"))


def test_configs(season):
    config = json.loads((REPOSITORY / "bench.config.json").read_text())
    config.update(splits=["public"], prices={"*": {"input": 1, "output": 2}}, models={"*": {"max_output_tokens": 5}})
    for data in mutations(config, 120):
        (season / "bench.config.json").write_bytes(data)
        survives(season.run("doctor"))
        survives(season.run("run --solver openai:m --split public --dry-run"))


def test_ledgers_with_a_valid_chain(season):
    season.ok("reveal --salt", SALT)
    receipts, rng = season.receipts(), random.Random(os.environ.get("FUZZ_SEED", "8"))
    for _ in range(60 * int(os.environ.get("FUZZ_TIMES", "1"))):
        index = rng.choice(
            [index for index, receipt in enumerate(receipts) if receipt["type"] != "answer" or index == 5]
        )
        if isinstance(changed := swap_a_value(rng, receipts[index]), dict):
            season.rechain([*receipts[:index], changed, *receipts[index + 1 :]])
            survives(season.run("verify --reproduce"))
            survives(season.run("leaderboard"))
            shutil.rmtree(season / "site", ignore_errors=True)


def test_extracts_and_maps(empty):
    clean, rng = (
        sales_files.written(sales_files.sample()[:12]).encode(),
        random.Random(os.environ.get("FUZZ_SEED", "8")),
    )
    for mapping in mutations(sales_files.MAP, 60):
        for data, text in ((garble(rng, clean), json.dumps(sales_files.MAP).encode()), (clean, mapping)):
            (empty / "sales.csv").write_bytes(data)
            (empty / "map.json").write_bytes(text)
            survives(empty.run("import --name x --replace --map", empty / "map.json", empty / "sales.csv"))
            survives(empty.run("import", empty / "sales.csv"))


def test_input_past_a_limit_is_refused(empty):
    with (empty / "big.json").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    assert "limit of 16 MiB" in empty.refused("validate", empty / "big.json", program="strata_bench")
    assert "limit of 256 MiB" in empty.refused("import", empty / "big.json")
    (empty / "bench.config.json").write_text('{"a":' * 100)
    assert "nested more than 64" in empty.refused("doctor")


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize(
    "line",
    ["run --solver blind --split public", "generate --split public_hard --public-n 2", f"reveal --salt '{SALT}'"],
)
def test_a_disk_that_refuses_at_any_write_loses_nothing(season, tmp_path, monkeypatch, code, line):
    before = snapshot(season.root)
    for allowed in range(1, 30):
        copy, writes = season.copy(tmp_path / str(allowed)), iter(range(allowed))

        def sync(descriptor, writes=writes):
            if next(writes, None) is None:
                os.write(descriptor, b'{"half')
                raise OSError(code, os.strerror(code))

        with monkeypatch.context() as patch:
            patch.setattr(files, "_sync", sync)
            result = copy.run(line)
        if result.status:
            assert result.status == 2 and re.search("Free some space|may write to", result.err)
            copy.ok(line)
        copy.ok("verify --strict")
        assert (copy / "receipts/ledger.jsonl").read_bytes().startswith(before["receipts/ledger.jsonl"])
        assert rows(copy.replies_file(16)) == rows(season.replies_file(16))
        if not result.status:
            break
    assert 1 < allowed < 29
