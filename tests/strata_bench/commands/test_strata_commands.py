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
PROGRAM = "strata_bench"


def strata(*words):
    return call(*words, program=PROGRAM)


def saved(folder, tasks, model="m"):
    path = folder / "run.json"
    path.write_text(json.dumps({"model": model, "tasks": tasks}))
    return path


def with_loose_names(text):
    return text.replace('"GEO-0', '"geo_').replace('"tasks"', '"Tasks"')


def with_loose_values(text):
    with_percent_signs = re.sub(r'(_pct": )([-\d.]+)', r'\1"\2%"', text)
    return re.sub(r'"(\d{4})-(Q\d)"', r'"\1\2"', with_percent_signs)


def with_tasks_in_a_list(tasks):
    entries = [{"id": task_id, **answer} for task_id, answer in tasks.items()]
    return json.dumps({"model": "m", "tasks": entries})


def test_the_shipped_examples_and_schema_are_current():
    for path, content in ship_examples.shipped().items():
        assert (REPOSITORY / "submissions" / path).read_bytes().decode() == content, "run `make examples`"


def test_evaluate_needs_no_workspace(tmp_path):
    scored = process("-m", PROGRAM, "evaluate", EXAMPLE, "--format", "json", cwd=tmp_path).json
    assert scored == evaluate_submission(EXAMPLE)
    assert scored == evaluate_submission(json.loads(CLEAN))
    assert scored["headline_score"] == 10
    assert scored["n_tasks"] == len(scored["tasks"]) == 36
    assert scored["n_missing"] == 0
    assert not snapshot(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(codecs.BOM_UTF8 + CLEAN.encode(), id="bom"),
        pytest.param(CLEAN.replace("\n", "\r\n").encode("utf-16"), id="utf-16"),
        pytest.param(f"Here it is:\r\n```json\r\n{CLEAN}\r\n```\r\nDone.".encode(), id="fence"),
        pytest.param(with_loose_names(CLEAN).encode(), id="ids"),
        pytest.param(with_loose_values(CLEAN).encode(), id="spellings"),
        pytest.param(with_tasks_in_a_list(answers()).encode(), id="list"),
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(tmp_path, data):
    path = tmp_path / "run.json"
    path.write_bytes(data)
    checked = strata("validate", path)
    assert checked.status == 0
    assert checked.err == ""
    assert evaluate_submission(path)["headline_score"] == 10


def test_one_bad_task_is_located_and_sinks_no_other(tmp_path):
    tasks = answers()
    tasks["TEMP-01"]["series"][3]["value"] = "lots"
    tasks["SRC-01"] = 7
    tasks["GOE-02"] = tasks.pop("GEO-02")
    tasks["SYN-04"]["citatons"] = []
    path = saved(tmp_path, tasks)

    checked = strata("validate", path)
    assert checked.status == 1
    assert "tasks.TEMP-01.series[3].value" in checked.out
    assert "tasks.SRC-01" in checked.out
    assert "Did you mean 'GEO-02'" in checked.err
    assert "Did you mean 'citations'" in checked.err

    scored = evaluate_submission(path)
    lost_points = {task["id"] for task in scored["tasks"] if task["composite"] < 10}
    assert lost_points == {"TEMP-01", "SRC-01", "GEO-02"}
    assert scored["missing_tasks"] == ["GEO-02"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "empty", id="empty"),
        pytest.param("[]", "tasks", id="a list"),
        pytest.param('{\n"a": }', ":2", id="broken on line 2"),
        pytest.param("[" * 10**5, "nested", id="too deep"),
    ],
)
def test_what_is_no_submission_gets_a_short_error(tmp_path, text, cause):
    path = tmp_path / "run.json"
    path.write_text(text)
    result = strata("evaluate", path)
    assert result.status == 2
    assert cause in result.err
    assert result.err.count("\n") == 1
    with pytest.raises(BenchError):
        evaluate_submission(path)


def test_scorecards_keep_text_as_text(tmp_path):
    path = saved(tmp_path, {"GEO-01": {"geography": "<i>|"}}, model="<script>x</script>|")
    page = strata("evaluate", path, "--format", "html").out
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<i>" not in page

    markdown = tmp_path / "card.md"
    assert strata("evaluate", path, "--format", "markdown", "-o", markdown).status == 0
    assert r"\<script\>" in markdown.read_text()


def test_scorecards_draw_gaps_as_gaps(tmp_path):
    path = saved(tmp_path, {"AXIS-01": answers()["AXIS-01"]})
    page = strata("evaluate", path, "--format", "html").out
    assert page.count('class="dot hollow"') == 11

    path_data = re.search(r'class="line" d="([^"]*)"', page)[1]
    assert path_data.count("M") == 2, "the pen is lifted once, at the gap"

    first, second, third, *_ = [float(x) for x in re.findall(r'cx="([\d.]+)"', page)]
    quarters_across_the_gap = (second - first) / (third - second)
    assert quarters_across_the_gap == pytest.approx(8, rel=0.01)


def test_a_scorecard_never_replaces_its_submission(tmp_path):
    path = saved(tmp_path, {})
    assert strata("evaluate", path, "-o", path).status == 2


def test_live_probes_never_enter_the_headline(tmp_path):
    gappy_series = [{"period": "2022-Q1", "value": 2000}, {"period": "2024-Q1", "value": 2000}]
    probe = {"series": gappy_series, "axis_type": "categorical"}
    path = saved(tmp_path, {**answers(), "LIVE-03": probe})
    assert evaluate_submission(path)["headline_score"] == 10

    live = evaluate_submission(path, track="live")
    assert live["headline_score"] is None
    assert live["hard_fails"] == ["CATEGORICAL_GAP"]
    assert live["n_tasks"] == 3


def test_unanswered_tasks_share_one_line_and_a_lone_wrong_row_says_why_it_scores_nothing(tmp_path):
    row = {"period": "2023-Q3", "unit": "1bed", "value": 1234, "geography": "metro", "status": "reported"}
    path = tmp_path / "one.json"
    path.write_text(json.dumps({"model": "m", "tasks": {"SRC-01": {"series": [row]}}}))
    said = process("-m", PROGRAM, "evaluate", path, cwd=tmp_path).out
    assert said.startswith("SRC-01") and said.count("no answer") == 1 and "the task scores 0, because" in said


def test_list_tasks():
    assert len(strata("list-tasks", "--format", "json").json) == 39
    assert strata("list-tasks", "--family", "geo").out.count("GEO-") == 6
    assert "Did you mean 'AXIS'" in strata("list-tasks", "--family", "AXES").err


def test_export_holds_no_gold_and_its_template_finds_its_world(empty, tmp_path):
    out = tmp_path / "out"
    empty.ok("export --split strata_public --world 2", out, program=PROGRAM)
    written = snapshot(out)
    assert "data/public/tasks.json" in written
    assert "data/sandbox/corpus/mreb/2023-q3.txt" in written
    assert not any("gold" in name or "key" in name for name in written)

    scored = evaluate_submission(out / "submission.json")
    assert scored["world"] == "strata_public-02"
    assert scored["headline_score"] == 0
    assert scored["n_missing"] == 36

    assert "not part of this export" in empty.refused("export", out, program=PROGRAM)


def test_a_holdout_is_committed_run_and_verified_like_any_other(empty, tmp_path):
    empty.ok("generate --public-n 2 --holdout-n 2", program=PROGRAM)
    assert (empty / "data/strata_public/strata_public-01/hidden/gold.json").is_file()
    assert not list((empty / "data/strata_holdout").rglob("gold.json"))
    assert len((empty / "data/strata_holdout/key.jsonl").read_bytes()) < 2000
    assert "commit" in empty.refused("run --solver literalist --split strata_holdout", program=PROGRAM)

    empty.commit()
    report = empty.json("run --solver econometrician --split strata_holdout", program=PROGRAM)
    assert report["composite"] == 100
    assert "items" not in report
    assert empty.receipts("run_end")[0]["summary"]["clusters"] == 2
    assert len(rows(empty.replies_file(report["run"]))) == 72
    assert empty.json("verify")["answers"]["rescored"] == 72

    out = tmp_path / "out"
    assert "give away" in empty.refused("evaluate --split strata_holdout", EXAMPLE, program=PROGRAM)
    assert "--sealed" in empty.refused("export --split strata_holdout", out, program=PROGRAM)
    empty.ok("export --sealed --split strata_holdout", out, program=PROGRAM)
    assert len(empty.receipts("export")) == 1
    assert len(list(out.iterdir())) == 2
