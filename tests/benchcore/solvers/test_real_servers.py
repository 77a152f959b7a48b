"""Tool conversations survive what real servers send. Each file in cases/conversations/ says what is right."""

import json
import re
from dataclasses import dataclass

import fake_tables
import pytest
from conftest import PROVIDER_URLS
from helpers import CASES, Result, Workspace, rows
from scripted_server import PROVIDERS, ScriptedServer

SCRIPTS = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(CASES.glob("conversations/*.json"))}
ANSWER = '{"estimate_usd": 1, "series": []}'
STRICT = {fault: {} for fault in ("broken arguments", "missing id", "repeated id", "unanswered call", "blank message")}
FIRST, SECOND = "Rental Market Summary, 2022-Q1", "Rental Market Summary, 2022-Q2"
# Sixty rows of each are about as long as those of a county's tables.
WIDE_ROWS = "rec_id,words\n" + "".join(f"S{row},{'parcel ' * 12}\n" for row in range(70))


def reading(quarter, **fields):
    return {
        "index": 0,
        "id": "a",
        "name": "read_file",
        "arguments": f'{{"path": "mreb/2022-q{quarter}.txt"}}',
        **fields,
    }


@dataclass
class Played:
    server: ScriptedServer
    result: Result
    stored: dict

    @property
    def end(self):
        if not self.stored:
            return "open"
        return (
            "cut off"
            if self.stored.get("finish") == "length"
            else "answered"
            if ANSWER in self.stored["response"]
            else "wrong"
        )


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("world"))
    workspace.ok("generate --split strata_public --public-n 1 --public-seed fair-77")
    return workspace


@pytest.fixture
def play(world, tmp_path, monkeypatch):
    def play(case):
        workspace = world.copy(tmp_path / "workspace")
        split = "strata_public"
        if case.get("split") == "county_public":
            tables = {f"{name}.csv": WIDE_ROWS for name in ("sales", "deeds", "parcels", "permits")}
            monkeypatch.setattr(fake_tables, "TABLES", tables)
            fake_tables.add_tables(monkeypatch)
            split = "public"
            workspace.ok("generate --split public --public-n 1")
        workspace.configure(network={"attempts": 4, "backoff_seconds": 0.001}, **case.get("config", {}))
        provider = PROVIDERS[case.get("api", "chat")]
        with ScriptedServer(case, ANSWER) as server:
            for name in PROVIDER_URLS:
                monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}/v1")
            monkeypatch.setenv(f"{provider.upper()}_API_KEY", "not-needed")
            result = workspace.run(f"run --split {split} --limit 1 --scaffold tools --solver {provider}:mock")
            server.shutdown()
        workspace.ok("verify")
        stored = [row for path in workspace.root.glob("results/*/replies.jsonl") for row in rows(path)]
        assert result.status == (0 if stored else 1), result.text
        return Played(server, result, stored[0] if stored else {})

    return play


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_scripted_conversation_ends_as_it_should(play, name):
    expect = SCRIPTS[name]["expect"]
    played = play(SCRIPTS[name])
    assert played.end in expect["ends"], played.result.text
    if played.end == "open":
        assert re.search(expect["says"], played.result.text, re.IGNORECASE)
    else:
        assert not played.server.awaited
    assert played.server.paid <= expect["paid"] and played.server.most_tries <= expect.get("tries", 4)


@pytest.mark.parametrize("name", ["context-full", "prompt-too-long", "context-cut-in-silence"])
def test_a_model_that_outgrows_its_context_answers_from_a_digest_that_has_the_question(play, name):
    played = play(SCRIPTS[name])
    (message,) = json.loads(played.server.bodies[-1])["messages"]
    assert played.end == "answered" and "outgrew the model's context" in played.result.err
    assert all(text in message["content"] for text in ("PACKET public-0001", "FROM deeds", "[cut]", "final answer now"))
    assert played.stored["transcript"][-1]["role"] == "notice"


def test_a_context_too_small_for_any_digest_ends_as_cut_off(play):
    too_long = SCRIPTS["context-full"]["strict"]["too long"]
    assert play({"script": [{"calls": [reading(1)]}, too_long], "expect": {}}).end == "cut off"


def test_a_context_too_small_for_the_question_leaves_the_item_open(play):
    assert play({"script": [SCRIPTS["context-full"]["strict"]["too long"]], "expect": {}}).end == "open"


@pytest.mark.parametrize(
    "script",
    [
        [{"calls": [reading(1)]}, {"calls": [reading(2)]}],
        [{"calls": [reading(1), reading(2)]}],
        [{"calls": [reading(1), {"index": 0, "name": "read_file", "arguments": ""}, reading(2, name="", id="")]}],
        [{"calls": [reading(1), reading(1), reading(2, index=1), {"index": 1, "name": "read_file"}]}],
        [{"calls": [reading(1), reading(2, id="b", arguments=json.dumps(reading(2)["arguments"]))]}],
        [{"calls": [reading(1)]}, {"end": "tool_calls"}, {"tokens": 0}, {"calls": [reading(2, id="b")]}],
        [{"calls": [reading(1)]}, {"text": "<function=read_file>{"}, {"calls": [reading(2, id="b")]}],
    ],
    ids=["one id in two turns", "one id in a turn", "name first", "repeats", "encoded twice", "lost", "as text once"],
)
def test_two_calls_arrive_once_each_however_they_are_sent(play, script):
    played = play({"strict": STRICT, "script": [*script, {"text": "ANSWER"}], "expect": {"reached": [FIRST, SECOND]}})
    assert played.end == "answered" and not played.server.awaited
    assert [step["role"] for step in played.stored["transcript"]].count("call") == 2


@pytest.mark.parametrize("api", PROVIDERS)
def test_a_blank_turn_is_asked_for_again_once_in_every_format(play, api):
    script = [{"text": " ", "calls": [reading(1)]}, {"tokens": 0, "until": "changed"}, {"text": "ANSWER"}]
    played = play(
        {
            "api": api,
            "strict": {"blank message": {}} if api in ("anthropic", "gemini") else {},
            "script": script,
            "expect": {},
        }
    )
    assert played.end == "answered" and "last turn was empty" in played.server.bodies[-1]


@pytest.mark.parametrize("withheld", [False, True])
def test_reasoning_goes_back_encrypted_or_not_at_all(play, withheld):
    case = SCRIPTS["reasoning-not-stored"]
    played = play({**case, "script": [{**case["script"][0], "withholds_reasoning": withheld}, case["script"][1]]})
    assert played.end == "answered" and ('"encrypted_content":"sealed"' in played.server.bodies[-1]) != withheld


def test_anthropics_cache_is_marked_where_the_request_before_ended(play):
    many = [reading(1, id=f"call{number}") for number in range(30)]
    played = play(
        {"api": "anthropic", "script": [{"calls": [reading(1)]}, {"calls": many}, {"text": "ANSWER"}], "expect": {}}
    )
    _, second, third = (json.loads(body)["messages"] for body in played.server.bodies)
    assert "cache_control" in second[0]["content"][-1] and "cache_control" in third[len(second) - 1]["content"][-1]
    assert played.server.bodies[-1].count("cache_control") == 2
