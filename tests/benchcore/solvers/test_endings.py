"""A score is the model's own: no fault of a server, an account or a setting is ever stored as its answer."""

import json

import pytest
from fake_api import Fail, Raw, Say, solved
from helpers import CASES, rows

ANSWER = '{"estimate_usd": 150000, "p10_usd": 140000, "p90_usd": 160000, "excluded_comps": [], "flags": []}'
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}


def chat(*events, done=True, after=""):
    return Raw("".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n" * done + after)


def delta(finish=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": finish}]}


def usage(**counts):
    return {"choices": [], "usage": {**USAGE, **counts}}


def gemini(reason, text=""):
    return chat({"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": reason}]}, done=False)


def response(status, **fields):
    return chat({"type": f"response.{status}", "response": {"status": status, "output": [], **fields}}, done=False)


def anthropic_error(status, code):
    return Fail(status, {"error": {"type": "invalid_request_error", "details": {"error_code": code}}})


def run(workspace, api, provider, reply, *more):
    api.respond = lambda request: reply
    return workspace.run(f"run --solver {provider}:m --split public --concurrency 1 --format json", *more)


@pytest.mark.parametrize(
    ("provider", "reply", "outcome"),
    [
        ("local", chat(delta(content=ANSWER), usage()), "answered"),
        ("local", chat(delta(content=ANSWER), usage(), done=False), "answered"),
        ("local", chat(delta("new_word", content=ANSWER)), "answered"),
        ("local", chat(delta("stop", content=ANSWER), done=False, after="data: {half"), "answered"),
        ("local", chat(delta("stop", content=ANSWER), usage(completion_tokens=500)), "answered"),
        ("local", chat(delta("stop", content=ANSWER[:30]), usage(completion_tokens=500)), "truncated"),
        ("local", chat(delta("stop", reasoning="Hm"), usage(completion_tokens=500)), "truncated"),
        ("local", chat(delta("stop", content="I can't say."), usage()), "unparsed"),
        ("gemini", gemini("NEW_WORD", ANSWER), "answered"),
        ("openai", response("failed", error={"code": "bio_policy", "message": "No."}), "refused"),
        ("openai", Fail(400, {"error": {"code": "misalignment_policy_violation"}}), "refused"),
    ],
)
def test_the_models_own_ending_is_stored_and_bought_once(workspace, api, provider, reply, outcome):
    workspace.configure(models={"*": {"max_output_tokens": 500}})
    report = run(workspace, api, provider, reply, "--limit", 1).json
    assert [item["outcome"] for item in report["items"]] == [outcome] and len(api.requests) == 1


@pytest.mark.parametrize(
    ("provider", "reply", "calls", "said"),
    [
        ("local", chat(delta("insufficient_system_resource", content=ANSWER[:30])), 6, "insufficient_system_resource"),
        ("local", chat(delta("aborted")), 6, "server's log"),
        ("local", chat(delta("stop")), 6, "an empty reply"),
        ("local", chat(delta(content=ANSWER), done=False), 6, "the stream ended"),
        ("local", chat(delta("new_word", content="So")), 3, "don't know (new_word)"),
        ("local", chat(delta("stop", reasoning_content=ANSWER), usage()), 3, "--reasoning-parser"),
        ("local", Fail(400, {"error": {"message": "max_tokens is too large"}}), 3, "change max_output_tokens"),
        ("anthropic", Fail(400, {"error": {"message": "This model has no effort parameter."}}), 3, "remove effort"),
        ("anthropic", anthropic_error(400, "organization_on_hold"), 1, "organization_on_hold"),
        ("anthropic", anthropic_error(400, "cmek_key_disabled"), 1, "cmek_key_disabled"),
        ("anthropic", chat({"type": "error", "error": {"type": "billing_error"}}), 1, "credit is spent"),
        ("gemini", gemini("PUP_LIMITED_DISABLED"), 1, "account is limited"),
        ("gemini", gemini("OTHER", "So"), 6, "(OTHER)"),
        ("gemini", gemini("MISSING_THOUGHT_SIGNATURE"), 6, "MISSING_THOUGHT_SIGNATURE"),
        ("openai", response("incomplete", incomplete_details={"reason": "steered"}), 3, "(steered)"),
    ],
)
def test_any_other_ending_stops_the_run_early_and_is_named(workspace, api, provider, reply, calls, said):
    workspace.configure()
    result = run(workspace, api, provider, reply)
    assert (result.status, result.json["answered"], len(api.requests)) == (1, 0, calls)
    assert said in result.json["stopped"]


@pytest.mark.parametrize(
    ("field", "failure", "instead"),
    [
        ("stream_options", Fail(422, {"detail": [{"loc": ["body", "stream_options"]}]}), "stream"),
        ("max_tokens", Fail(400, {"error": {"message": "Unsupported: 'max_tokens'."}}), "max_completion_tokens"),
    ],
)
def test_a_run_does_without_what_a_server_turns_down(workspace, api, field, failure, instead):
    workspace.configure(models={"*": {"max_output_tokens": 500}})
    api.respond = lambda request: failure if field in request.body else solved(request)
    assert workspace.json("run --solver local:m --split public --concurrency 1")["complete"]
    assert len(api.requests) == 11 and api.requests[-1].body[instead]


def test_a_tool_turn_goes_back_as_the_server_signed_it(empty, api):
    signed = {"type": "reasoning.text", "index": 0}
    call = {"index": 0, "function": {"name": "list_files", "arguments": "{}"}}
    turn = chat(
        delta(reasoning_content="", reasoning_details=[{**signed, "text": "Let me ", "signature": ""}]),
        delta(reasoning_details=[{**signed, "text": "look.", "signature": "sig"}]),
        delta(tool_calls=[{**call, "id": "a", "extra_content": {"google": "sig"}}]),
        delta("tool_calls", tool_calls=[{**call, "id": "b"}]),
    )
    api.respond = lambda request: Say('{"series": []}') if request.results else turn
    empty.ok("generate --split strata_classic")
    report = empty.json("run --solver local:m --split strata_classic --scaffold tools --limit 1")
    sent_back = api.requests[1].body["messages"][1]
    assert sent_back["reasoning_details"] == [{**signed, "text": "Let me look.", "signature": "sig"}]
    assert [each.get("extra_content") for each in sent_back["tool_calls"]] == [{"google": "sig"}, None]
    assert sent_back["reasoning_content"] == ""
    assert rows(empty.replies_file(report["run"]))[0]["reasoning"].startswith("Let me look.")


def test_a_thinking_budget_is_sent_where_the_format_has_one(workspace, api, monkeypatch):
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", "beta")
    workspace.configure(models={"*": {"thinking_budget": 2048}})
    for provider in ("anthropic", "gemini"):
        report = workspace.json(f"run --solver {provider}:m --split public --limit 1")
        assert report["settings"]["thinking_budget"] == "2048"
    assert api.requests[0].body["thinking"] == {"type": "enabled", "budget_tokens": 2048}
    assert api.requests[1].body["generationConfig"] == {"thinkingConfig": {"thinkingBudget": 2048}}
    assert "Use effort" in workspace.refused("run --solver openai:m --split public")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("reasoning-tokens-apart.sse", '"output_tokens": 20100'),
        ("reasoning-only.sse", "reasoning parser"),
        ("no-finish-reason.sse", '"outcome": "answered"'),
        ("insufficient-resource.sse", '"answered": 0'),
        ("cap-says-stop.sse", '"outcome": "truncated"'),
    ],
)
def test_the_reported_streams(workspace, api, name, expected):
    path = CASES / "wires" / name
    workspace.configure(models={"*": {"max_output_tokens": 100}} if name.startswith("cap") else {})
    assert expected in run(workspace, api, "local", Raw(path.read_text()), "--limit", 1).out


@pytest.mark.parametrize("provider", ["anthropic", "gemini"])
def test_a_paused_turn_is_continued_and_each_request_is_counted(workspace, api, provider):
    def respond(request):
        text, resumed = (
            solved(request).text,
            "continuationToken" in request.body or request.body.get("messages", [])[1:],
        )
        return Say(text[20:]) if resumed else Say(text[:20], "paused")

    api.respond = respond
    report = workspace.json(f"run --solver {provider}:m --split public --limit 1")
    assert report["composite"] > 80 and report["usage"]["input_tokens"] == 200
