"""A county through the command line."""

import json
import re
import sys
import zipfile

import pytest
from fake_api import Say
from helpers import REPOSITORY, SALT, Workspace, other_python, process, rows, snapshot, write_rows

from prbench.county.benchmark import COUNTY

# Of county_public's first county, tables included. It changes only with a new tier.
GOLDEN = "59c6f7b9624c4d54cd304b06fc34276f38b2a48307ba2cbd1921a2611a5d1dd6"


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.9", "3.13"])
def test_a_county_is_the_same_bytes_on_every_python(empty, version):
    words = ("-m", "prbench", "generate", "--split", "county_public", "--public-n", 1)
    assert process(*words, cwd=empty.root, python=other_python(version)).status == 0
    assert empty.receipts("dataset")[0]["meta_sha256"] == GOLDEN


def test_a_sealed_county_from_generate_to_the_reveal(empty, api, tmp_path):
    empty.ok("generate --split county_holdout --holdout-n 1 --holdout-seed", SALT)
    empty.commit()
    (key,) = rows(empty / "data/county_holdout/key.jsonl")
    assert empty.json("run --solver expert --split county_holdout")["composite"] > 50  # One county can be unlucky.

    def count_then_answer(request):
        if not request.results:
            return Say(calls=[("sql", {"query": "SELECT count(*) FROM parcels WHERE use = 'SFR'"})])
        return Say(json.dumps({"estimate": 1, "rationale": request.results[0]}))

    api.respond = count_then_answer
    run = empty.json("run --solver local:m --split county_holdout")
    assert run["complete"] and run["settings"]["tools"] == "sql"
    assert int(re.search(r"\d{5}", api.requests[-1].results[0])[0]) >= 10_000

    empty.ok("export --split county_holdout --sealed -o", tmp_path / "out")
    assert (tmp_path / "out" / key["id"] / "sales.csv").stat().st_size > 100_000
    truths = [{"id": f"{key['id']}/{name}", "estimate": each["truth"]} for name, each in key["figures"].items()]
    submitted = empty.json("submit --split county_holdout --name mine", write_rows(tmp_path / "a.jsonl", truths))
    assert submitted["components"]["estimate"] == 100
    (composite,) = [line for line in empty.ok("compare expert mine").out.splitlines() if "composite" in line]
    assert "ahead" not in composite  # One county supports no verdict.

    empty.ok("leaderboard")
    empty.ok("bundle -o", tmp_path / "a.zip")
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "bundle")
    public = [*snapshot(tmp_path / "bundle").values(), *snapshot(empty / "site").values()]
    handed_out = [*snapshot(tmp_path / "out").values(), (empty / "data/county_holdout/items.jsonl").read_bytes()]
    assert not any(key["seed"].encode() in content for content in public + handed_out)
    assert not any(key["nonce"].encode() in content for content in public)
    assert sum(map(len, snapshot(empty / "data").values())) < 10_000

    empty.ok("reveal --salt", SALT)
    assert "1 of 1 data set" in empty.ok("verify --reproduce").out
    shown = empty.ok(f"show 1 --run {run['run']}").out
    assert "The true figure is" in shown and "moves the figure by" in shown and "SELECT count" in shown


def test_an_item_has_its_tables_without_a_workspace():
    split = COUNTY.splits[0]
    item = COUNTY.generate(split, split.seed, split.name, 1).items[0]
    assert item.files["sales.csv"].startswith("rec_id,pin,") and "rec_id,pin" not in item.prompt


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a limit on the address space")


def within(mebibytes, words, workspace):
    limited = f"import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, ({mebibytes} << 20,) * 2); "
    return process(
        "-c", limited + "runpy.run_module('prbench', run_name='__main__')", *words.split(), cwd=workspace.root
    )


@on_linux
@pytest.mark.parametrize("mebibytes", range(52, 72, 2))
def test_a_county_that_outgrows_the_memory_says_so_wherever_it_got_to(empty, mebibytes):
    """At some limits the last bytes go to a small object, and not even an exception can be made."""
    result = within(mebibytes, "generate --split county_public --public-n 1", empty)
    assert result.status == 1 and "too little memory to build a county" in result.err, result.err


@on_linux
@pytest.mark.parametrize("concurrency", [1, 32])
def test_too_little_memory_is_a_clear_stop(tmp_path, concurrency):
    copy = Workspace(REPOSITORY / "tests/frozen_1_1_county").copy(tmp_path / "copy")
    result = within(100, f"run --solver local:m --split county_holdout --concurrency {concurrency}", copy)
    assert result.status == 1 and "too little memory" in result.err and "Traceback" not in result.err
    assert copy.receipts("run_stop")[-1]["cause"] == "memory"
    copy.ok("verify")
