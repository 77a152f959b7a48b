"""A batch's failed lines are shown in the API's own words, and are never the model's zero."""

import json

import fake_wires
import pytest
from fake_api import Say
from helpers import rows, write_rows

from prbench.parcel.baselines import rules
from prbench.parcel.baselines.reading import read_packet

MESSAGE = "this model lacks that parameter"
ERROR = {"message": MESSAGE}
FAILURES = {
    "in the body": {"response": {"status_code": 400, "body": {"error": ERROR}}, "error": None},
    "at the top": {"response": None, "error": {"code": "invalid", **ERROR}},
    "at the top, wrapped": {"response": {"status_code": 400, "body": None}, "error": {"error": ERROR}},
    "as text": {"error": MESSAGE},
    "under status 200": {"response": {"status_code": 200, "body": {"error": ERROR}}},
    "in a response": {"response": {"status_code": 200, "body": {"output": [], "status": "failed", "error": ERROR}}},
}
COMMANDS = ("submit --split public --name m", "score --split public")


@pytest.fixture
def requests(season, tmp_path):
    season.ok("export --split public --format openai-batch --model m -o", tmp_path / "batch")
    return rows(tmp_path / "batch")


def answered(request):
    answer = rules.solve(read_packet(request["body"]["messages"][0]["content"]))
    body = fake_wires.Chat().document(Say(json.dumps(answer)), "m")
    return {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}, "error": None}


def test_a_batch_asks_that_no_prompt_be_stored(requests):
    assert [request["body"]["store"] for request in requests] == [False] * 4


@pytest.mark.parametrize("shape", FAILURES)
def test_a_batch_in_which_all_failed_shows_the_apis_message(season, tmp_path, shape):
    output = write_rows(tmp_path / "output", [{"id": "b1", "custom_id": "public-0001", **FAILURES[shape]}])
    before = season.receipts()
    for command in COMMANDS:
        said = season.refused(command, output)
        assert MESSAGE in said and "Write each line" not in said
    assert season.receipts() == before


def test_an_error_in_place_of_the_output_is_shown_without_the_key(season, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789abcdef")
    output = write_rows(tmp_path / "output", [{"error": {"message": f"{MESSAGE} {'x' * 355} sk-0123456789abcdef"}}])
    said = season.refused(COMMANDS[0], output)
    assert MESSAGE in said and "sk-0" not in said


def test_failed_lines_among_answers_stay_open_and_lower_no_score(season, requests, tmp_path):
    failed = [
        {"custom_id": "public-0001", **FAILURES["in the body"]},
        {"custom_id": "public-0002", "response": None, "error": None},
    ]
    output = write_rows(tmp_path / "output", [*failed, *map(answered, requests[2:])])
    submitted = season.refused(COMMANDS[0], output, status=1)
    assert MESSAGE in submitted and "no reason is given" in submitted and "2 open items" in submitted

    scored = season.run(COMMANDS[1], output, "--format", "json")
    assert scored.status == 1 and MESSAGE in scored.err and "scores 0" not in scored.err
    assert scored.json["composite"] > 90 and not scored.json["complete"]
    assert scored.json["failed"] == scored.json["missing"] == ["public-0001", "public-0002"]
    assert [row["id"] for row in scored.json["items"]] == ["public-0003", "public-0004"]

    retried = write_rows(tmp_path / "retried", map(answered, requests[:2]))
    assert "failed request" not in season.ok(COMMANDS[0], output, retried).err
