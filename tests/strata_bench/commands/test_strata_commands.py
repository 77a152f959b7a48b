import codecs
import json
import re

import pytest
from helpers import REPOSITORY, call, process, rows, snapshot
from strata_helpers import answers

from strata_bench import BenchError, evaluate_submission
from tools import ship_examples

EXAMPLE = REPOSITORY / "submissions/examples/literalist.json"
CLEAN = EXAMPLE.read_text()


def strata(*words):
    return call(*words, program="strata_bench")


def saved(folder, tasks, **more):
    path = folder / "run.json"
    path.write_text(json.dumps({"model": "m", "tasks": tasks, **more}))
    return path


def test_the_shipped_examples_and_schema_are_current():
    for path, content in ship_examples.shipped().items():
        assert (REPOSITORY / "submissions" / path).read_bytes().decode() == content, "run `make examples`"


def test_evaluate_needs_no_workspace(tmp_path):
    scored = process("-m", "strata_bench", "evaluate", EXAMPLE, "--format", "json", cwd=tmp_path).json
    assert scored == evaluate_submission(EXAMPLE) == evaluate_submission(json.loads(CLEAN))
    assert (scored["headline_score"], scored["n_tasks"], scored["n_missing"], len(scored["tasks"])) == (10, 36, 0, 36)
    assert not snapshot(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"Here it is:\r\n```json\r\n{CLEAN}\r\n```\r\nDone.".encode(),
        CLEAN.replace('"GEO-0', '"geo_').replace('"tasks"', '"Tasks"').encode(),
        re.sub(r'"(\d{4})-(Q\d)"', r'"\1\2"', re.sub(r'(_pct": )([-\d.]+)', r'\1"\2%"', CLEAN)).encode(),
        json.dumps({"model": "m", "tasks": [{"id": task, **answer} for task, answer in answers().items()]}).encode(),
    ],
    ids=["bom", "utf-16", "fence", "ids", "spellings", "list"],
)
def test_files_as_people_save_them_read_like_clean_ones(tmp_path, data):
    (tmp_path / "run.json").write_bytes(data)
    checked = strata("validate", tmp_path / "run.json")
    assert (checked.status, checked.err) == (0, "")
    assert evaluate_submission(tmp_path / "run.json")["headline_score"] == 10


def test_one_bad_task_is_located_and_sinks_no_other(tmp_path):
    tasks = answers()
    tasks["TEMP-01"]["series"][3]["value"] = "lots"
    tasks.update({"SRC-01": 7, "GOE-02": tasks.pop("GEO-02")})
    tasks["SYN-04"]["citatons"] = []
    path = saved(tmp_path, tasks)
    checked = strata("validate", path)
    assert checked.status == 1 and "tasks.TEMP-01.series[3].value" in checked.out and "tasks.SRC-01" in checked.out
    assert "Did you mean 'GEO-02'" in checked.err and "Did you mean 'citations'" in checked.err
    scored = evaluate_submission(path)
    assert {task["id"] for task in scored["tasks"] if task["composite"] < 10} == {"TEMP-01", "SRC-01", "GEO-02"}
    assert scored["missing_tasks"] == ["GEO-02"]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("[]", "tasks"), ('{\n"a": }', ":2"), ("[" * 10**5, "nested")], ids=range(4)
)
def test_what_is_no_submission_gets_a_short_error(tmp_path, text, cause):
    (tmp_path / "run.json").write_text(text)
    result = strata("evaluate", tmp_path / "run.json")
    assert result.status == 2 and cause in result.err and result.err.count("\n") == 1
    with pytest.raises(BenchError):
        evaluate_submission(tmp_path / "run.json")


def test_scorecards_keep_text_as_text_and_draw_gaps_as_gaps(tmp_path):
    tasks = answers()
    path = saved(tmp_path, {"AXIS-01": tasks["AXIS-01"], "GEO-01": {"geography": "<i>|"}}, model="<script>x</script>|")
    page = strata("evaluate", path, "--format", "html").out
    assert "<script" not in page and "<i>" not in page and page.count('class="dot hollow"') == 11
    assert re.search(r'class="line" d="([^"]*)"', page)[1].count("M") == 2
    xs = [float(x) for x in re.findall(r'cx="([\d.]+)"', page)]
    assert (xs[1] - xs[0]) / (xs[2] - xs[1]) == pytest.approx(8, rel=0.01)
    assert strata("evaluate", path, "--format", "markdown", "-o", tmp_path / "card.md").status == 0
    assert r"\<script\>" in (tmp_path / "card.md").read_text()
    assert strata("evaluate", path, "-o", path).status == 2


def test_live_probes_never_enter_the_headline(tmp_path):
    probe = {"series": [{"period": q, "value": 2000} for q in ("2022-Q1", "2024-Q1")], "axis_type": "categorical"}
    path = saved(tmp_path, {**answers(), "LIVE-03": probe})
    assert evaluate_submission(path)["headline_score"] == 10
    live = evaluate_submission(path, track="live")
    assert (live["headline_score"], live["hard_fails"], live["n_tasks"]) == (None, ["CATEGORICAL_GAP"], 3)


def test_list_tasks():
    assert len(strata("list-tasks", "--format", "json").json) == 39
    assert strata("list-tasks", "--family", "geo").out.count("GEO-") == 6
    assert "Did you mean 'AXIS'" in strata("list-tasks", "--family", "AXES").err


def test_export_holds_no_gold_and_its_template_finds_its_world(empty, tmp_path):
    empty.ok("export --split strata_public --world 2", tmp_path / "out", program="strata_bench")
    written = snapshot(tmp_path / "out")
    assert {"data/public/tasks.json", "data/sandbox/corpus/mreb/2023-q3.txt"} < set(written)
    assert not any("gold" in name or "key" in name for name in written)
    scored = evaluate_submission(tmp_path / "out/submission.json", root=empty.root)
    assert (scored["world"], scored["headline_score"], scored["n_missing"]) == ("strata_public-02", 0, 36)
    assert "not part of this export" in empty.refused("export", tmp_path / "out", program="strata_bench")


def test_a_holdout_is_committed_run_and_verified_like_any_other(empty, tmp_path):
    empty.ok("generate --public-n 2 --holdout-n 2", program="strata_bench")
    assert (empty / "data/strata_public/strata_public-01/hidden/gold.json").is_file()
    assert not list((empty / "data/strata_holdout").rglob("gold.json"))
    assert len((empty / "data/strata_holdout/key.jsonl").read_bytes()) < 2000
    assert "commit" in empty.refused("run --solver literalist --split strata_holdout", program="strata_bench")
    empty.commit()
    report = empty.json("run --solver econometrician --split strata_holdout", program="strata_bench")
    assert report["composite"] == 100 and "items" not in report
    assert empty.receipts("run_end")[0]["summary"]["clusters"] == 2
    assert len(rows(empty.replies_file(report["run"]))) == empty.json("verify")["answers"]["rescored"] == 72
    assert "give away" in empty.refused("evaluate --split strata_holdout", EXAMPLE, program="strata_bench")
    assert "--sealed" in empty.refused("export --split strata_holdout", tmp_path / "out", program="strata_bench")
    empty.ok("export --sealed --split strata_holdout", tmp_path / "out", program="strata_bench")
    assert len(empty.receipts("export")) == 1 and len(list((tmp_path / "out").iterdir())) == 2
