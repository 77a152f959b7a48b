"""The contract that every wire format meets."""

import json

import pytest
from fake_api import KEY, PROVIDERS, Say, solved
from helpers import rows

from benchcore.solvers.models.providers import WIRES, providers
from benchcore.workspace.config import Config

pytestmark = pytest.mark.parametrize("provider", PROVIDERS)
STREAMING = pytest.mark.parametrize("stream", [True, False])


def test_every_format_is_under_contract(provider):
    assert set(WIRES) == {providers(Config())[name].api for name in PROVIDERS}


@STREAMING
def test_text_ending_tokens_and_ids_are_stored(workspace, api, provider, stream):
    workspace.configure(
        providers={provider: {"stream": stream}},
        models={"*": {"max_output_tokens": 900, "effort": "high"}},
        prices={f"{provider}:m": {"input": 1000, "output": 2000, "cache_read": 1000}},
    )
    odd = {
        "public-0002": Say("", "length"),
        "public-0003": Say("No.", "refusal"),
        "public-0004": Say("≤ 答\u2028\ud83d"),
    }
    api.respond = lambda request: odd.get(request.item) or solved(request)
    report = workspace.json(f"run --solver {provider}:m --split public --limit 5")
    assert report["counts"] == {"items": 5, "unparsed": 1, "truncated": 1, "refused": 1, "rejected": 0, "errors": 0}
    assert report["settings"] == {"max_output_tokens": "900", "effort": "high"}
    assert [report["usage"][name] for name in ("input_tokens", "output_tokens", "cost_usd")] == [500, 150, 0.8]
    stored = {row["id"]: row for row in rows(workspace.replies_file(report["run"]))}
    for request in api.requests:
        assert stored[request.item]["response"] == api.respond(request).text
        assert (stored[request.item]["served_model"], stored[request.item]["request_id"]) == ("m-served", "req-1")
    sent = json.dumps(api.requests[0].body).lower()
    assert ": 900" in sent and '"high"' in sent
    workspace.ok("verify")


def test_models_are_listed_through_every_page(api, provider):
    api.models[provider] = list("abcde")
    assert providers(Config())[provider].connect(Config()).list_models() == list("abcde")


@STREAMING
def test_a_broken_reply_is_asked_for_again_and_never_scored(workspace, api, provider, stream):
    workspace.configure(providers={provider: {"stream": stream}})
    api.respond = lambda request: "broken" if len(api.requests) == 1 else solved(request)
    report = workspace.json(f"run --solver {provider}:m --split public --limit 1")
    assert report["composite"] > 80 and len(api.requests) == 2


def test_a_bad_key_stops_at_once_and_is_never_shown(workspace, api, provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"wrong-{KEY}\n")
    said = workspace.refused(f"run --solver {provider}:m --split public --concurrency 1", status=1)
    assert "key was refused" in said and "1 error" in said
    assert KEY not in said + (workspace / "receipts/ledger.jsonl").read_text()


@STREAMING
def test_tools_reach_the_corpus_and_nothing_else(empty, api, provider, stream):
    def respond(request):
        paths = ("corpus/mreb/2023-q3.txt", "../hidden/gold.json", str(empty / "data/strata_classic/key.jsonl"))
        if not request.results:
            return Say("Looking.", calls=[("list_files", {})])
        if len(request.results) == 1:
            return Say(calls=[("read_file", {"path": path}) for path in paths])
        return Say('{"series": []}')

    empty.configure(providers={provider: {"stream": stream}})
    empty.ok("generate --split strata_classic")
    api.respond = respond
    report = empty.json(f"run --solver {provider}:m --split strata_classic --scaffold tools --limit 1")
    listing, release, gold, key = api.requests[-1].results
    assert "corpus/mreb/2023-q3.txt" in listing and "gold" not in listing and "$2,648" not in api.requests[0].prompt
    assert "$2,648" in release and gold == key and gold.startswith("Error")
    (stored,) = rows(empty.replies_file(report["run"]))
    assert [step["role"] for step in stored["transcript"]] == ["model", *["call", "result"] * 4]
    assert (stored["input_tokens"], report["counts"]["unparsed"]) == (300, 0)
    cut_short = empty.json(f"run --solver {provider}:m --split strata_classic --scaffold tools --limit 1 --max-steps 2")
    assert cut_short["counts"]["truncated"] == 1 and len(api.requests) == 5
    empty.ok("verify")
