"""What a Harbor export holds, and what `submit` makes of a job. Harbor itself is not needed here."""

import csv
import io
import json
import shutil

from helpers import CASES, process, rows, snapshot

import prbench


def test_the_agent_sees_no_key_and_the_verifier_gives_our_score(season, tmp_path):
    season.ok("export --split public --format harbor -o", tmp_path / "tasks")
    assert "is not empty" in season.refused("export --split public --format harbor -o", tmp_path / "tasks")
    task = tmp_path / "tasks/public-0002"
    seen = (task / "instruction.md").read_bytes() + b"".join(snapshot(task / "environment").values())
    assert b"truth_value" not in seen and b"parcel-reality" not in seen
    graded = process("-I", "-S", task / "tests/scorer.zip", task / "tests/key.json", task / "solution/answer.txt")
    ours = prbench.grade("public", "public-0002", (task / "solution/answer.txt").read_text(), root=season.root)
    assert graded.json == {"reward": ours.reward, "composite": ours.composite} and ours.composite > 80


def test_of_a_sealed_set_no_key_leaves_and_a_job_comes_back(season, tmp_path):
    assert "--sealed" in season.refused("export --split holdout --format harbor -o", tmp_path / "tasks")
    season.ok("export --split holdout --sealed --format harbor -o", tmp_path / "tasks")
    exported = snapshot(tmp_path / "tasks")
    assert not [name for name in exported if "key" in name or "solution" in name]
    assert not any(
        row["nonce"].encode() in b"".join(exported.values()) for row in rows(season / "data/holdout/key.jsonl")
    )

    agent = {"agent_info": {"name": "mock"}, "agent_result": {"n_input_tokens": 70, "n_output_tokens": 5}}
    for number, row in enumerate(rows(season.replies_file(16))):
        verifier = tmp_path / f"job/{number}/verifier"
        verifier.mkdir(parents=True)
        shutil.copy(tmp_path / f"tasks/{row['id']}/tests/item.json", verifier)
        (verifier / "answer.txt").write_text(row["response"])
        failure = {"exception_type": "ApiRateLimitError"} if number == 2 else None
        (verifier.parent / "result.json").write_text(json.dumps({**agent, "exception_info": failure}))
    assert "is of 'holdout-" in season.refused("submit --split public --name job", tmp_path / "job")
    assert "stays open" in season.refused("submit --split holdout --name job", tmp_path / "job", status=1)
    (tmp_path / "job/2/result.json").write_text(json.dumps(agent))
    back = season.json("submit --split holdout --name job", tmp_path / "job")
    assert back["composite"] == season.json("run --solver rules --split holdout")["composite"]
    assert (back["usage"]["input_tokens"], back["settings"]) == (210, {"harness": "harbor", "agent": "mock"})


def test_the_table_leads_from_a_truth_to_its_row_in_the_imported_file(empty):
    source = CASES / "sales/package-deed.csv"
    empty.ok("import --name case", source, "--map", source.with_suffix(".map.json"))
    empty.ok("run --solver naive --split case")
    lines = source.read_text().splitlines()
    table = list(csv.DictReader(io.StringIO(empty.ok("table").out)))
    assert len(table) > 10
    for row in table:
        assert row["truth"] in lines[int(row["source_row"]) - 1].split(",")
        assert float(row["p10"]) < float(row["estimate"]) < float(row["p90"]) and row["level"] == ""
