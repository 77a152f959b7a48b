"""The daily job against a fake API: what it pays for, what it publishes, and what it refuses."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from fake_api import Fail, Say, solved
from helpers import REPOSITORY, SALT, Workspace, snapshot

from prbench.parcel.baselines import floors
from prbench.parcel.baselines.reading import read_packet

# A model answers the 10 public packets and the 6 of the holdout.
ITEMS = 16


@pytest.fixture
def operator(workspace, api):
    def configure(**more):
        workspace.configure(**{"pinned_models": ["anthropic:pinned"], "splits": ["public", "holdout"], **more})

    configure()
    workspace.reconfigure = configure
    api.models.update(anthropic=["a1", "a2", "pinned"], openai=["o1", "o2"], gemini=["g1", "g2", "g3"])
    return workspace


def paid(api):
    """Calls by model since the last look."""
    calls = Counter(request.model for request in api.requests)
    api.requests = []
    return dict(calls)


def stored_files(workspace):
    """Every command that may write touches a lock, so those are left out."""
    return {name: content for name, content in snapshot(workspace.root).items() if not name.endswith(".lock")}


def draft_of(workspace, model):
    (path,) = (workspace / "drafts").glob(f"*-{model}.md")
    return path.read_text()


def on_site(workspace):
    """The models that are ranked on the sealed holdout, on a site that `verify` confirms."""
    assert "site: matches" in workspace.ok("verify").out
    boards = json.loads((workspace / "site/results.json").read_text())["boards"]
    (board,) = [board for board in boards if board["split"] == "holdout" and board["state"] == "sealed"]
    return sorted(entry["solver"].split(":")[-1] for entry in board["ranked"] if entry["kind"] == "model")


def published(workspace):
    """The models on the site, each of which must have a draft."""
    models = on_site(workspace)
    drafted = sorted(path.stem.split("-")[-1] for path in (workspace / "drafts").glob("2*.md"))
    assert drafted == models
    return models


def test_a_week(operator, api, monkeypatch):
    # The first day has no key for Gemini, and pays for the pinned model alone.
    monkeypatch.delenv("GEMINI_API_KEY")
    assert "gemini: skipped" in operator.ok("auto --bootstrap").out and paid(api) == {}
    operator.ok("auto")
    assert paid(api) == {"pinned": ITEMS} and published(operator) == ["pinned"]

    # A day without news changes nothing.
    before = stored_files(operator)
    operator.ok("auto")
    assert paid(api) == {} and stored_files(operator) == before

    # Of two releases, the speech model is filtered out.
    api.models["anthropic"] += ["helium", "helium-tts"]
    before = snapshot(operator.root)
    (queued,) = operator.json("auto --dry-run")["queue"]
    assert (queued["solver"], queued["calls"]) == ("anthropic:helium", ITEMS)
    assert snapshot(operator.root) == before
    operator.ok("auto")
    assert paid(api) == {"helium": ITEMS} and published(operator) == ["helium", "pinned"]

    # A provider goes down in the middle of a run.
    answered = []

    def fail_near_the_end(request):
        if len(answered) >= ITEMS - 3:
            return Fail(503)
        answered.append(request.item)
        return solved(request)

    api.models["openai"].append("o3")
    api.respond = fail_near_the_end
    operator.reconfigure(concurrency=1)
    assert "not finished: openai:o3" in operator.refused("auto", status=1)
    assert published(operator) == ["helium", "pinned"]

    # The run is resumed, though another provider is down now.
    api.respond = solved
    api.requests = []
    api.down = {"anthropic"}
    operator.ok("auto")
    assert not set(answered) & {request.item for request in api.requests} and paid(api) == {"o3": 3}
    assert published(operator) == ["helium", "o3", "pinned"]

    # A new key queues later releases, and not the back catalogue.
    api.down = set()
    monkeypatch.setenv("GEMINI_API_KEY", api.environment["GEMINI_API_KEY"])
    assert "first listing" in operator.ok("auto").out and paid(api) == {}
    api.models["gemini"].append("g4")
    operator.ok("auto")
    assert paid(api) == {"g4": ITEMS} and published(operator) == ["g4", "helium", "o3", "pinned"]

    # A new season pays for the pinned model again, and for no other.
    operator.ok("reveal --salt", SALT)
    assert "generate" in operator.refused("auto", status=1) and paid(api) == {}
    operator.ok("generate --holdout-n 6")
    operator.commit()
    operator.ok("auto")
    assert paid(api) == {"pinned": 6} and on_site(operator) == ["pinned"]
    assert len(list((operator / "drafts").glob("*-pinned*.md"))) == 2


@pytest.mark.parametrize("key", [None, b"{}\n"])
def test_no_call_is_paid_for_without_the_right_key(operator, api, key):
    path = operator / "data/holdout/key.jsonl"
    if key is None:
        path.unlink()
    else:
        path.write_bytes(key)
    assert "HOLDOUT_KEYS_B64" in operator.refused("auto", status=1) and paid(api) == {}
    assert (operator / "site").exists() == (key is None)


def test_new_models_are_rationed_and_filters_never_buy_the_past(operator, api):
    operator.reconfigure(pinned_models=[], max_new_models_per_run=2, providers={"openai": {"exclude": ["x*"]}})
    operator.ok("auto --bootstrap")
    api.models["openai"] += ["n1", "n2", "n3", "x1"]
    operator.ok("auto")
    assert set(paid(api)) == {"n1", "n2"}
    operator.reconfigure(pinned_models=[])
    assert [row["solver"] for row in operator.json("auto --dry-run")["queue"]] == ["openai:n3"]
    assert operator.json("auto --bootstrap")["queue"] == []


def test_a_model_that_keeps_failing_is_parked_and_an_empty_account_is_not_held_against_it(operator, api):
    api.respond = lambda request: Fail(402)
    assert not any("parked" in operator.refused("auto", status=1) for _ in range(4))
    api.respond = lambda request: Fail(404)
    assert ["parked" in operator.refused("auto", status=1) for _ in range(3)] == [False, False, True]
    api.respond = solved
    api.requests = []
    assert "parked: anthropic:pinned" in operator.ok("auto").out and paid(api) == {}
    operator.ok("run --solver anthropic:pinned --split public")
    operator.ok("auto")
    assert paid(api) == {"pinned": ITEMS}


def test_one_cap_covers_the_whole_day(operator, api):
    operator.reconfigure(pinned_models=["anthropic:a1", "openai:o1"], spending_cap={"tokens": 130 * 12}, concurrency=1)
    assert "the run stops when the spending cap of 1,560 tokens" in operator.ok("auto --dry-run").out
    assert "spending cap" in operator.refused("auto", status=1) and paid(api) == {"a1": 12}


def test_a_day_says_what_it_used(operator, api):
    operator.reconfigure(prices={"*": dict.fromkeys(("input", "output", "cache_read", "cache_write"), 100)})
    said = operator.ok("auto").out
    assert f"this run used {130 * ITEMS:,} tokens and $0.21" in said and "stops when" not in said
    assert "No name under" not in said


def test_a_price_under_a_mistyped_name_is_pointed_out(operator, api):
    operator.reconfigure(prices={"pinned": {"input": 1, "output": 1}})
    said = operator.ok("auto --dry-run").out
    assert 'No name under "prices" fits anthropic:pinned' in said and "They are now: pinned" in said


def test_a_failed_verification_publishes_nothing_and_a_damaged_site_never_blocks_its_rebuild(operator):
    operator.ok("auto")
    (operator / "site/results.json").write_text("{}")
    operator.ok("auto")
    site = snapshot(operator / "site")
    operator.reconfigure(pinned_models=["anthropic:a1"])
    (operator / "results/extra").write_text("x")
    assert "[verify] FAIL" in operator.refused("auto", status=1)
    assert snapshot(operator / "site") == site and not list((operator / "drafts").glob("*a1.md"))


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"pined_models": []}, "pinned_models"),
        ({"splits": ["pubic"]}, "'public'"),
        ({"publish_splits": ["pubic"]}, "'public'"),
        ({"providers": {"opnai": {}}}, "openai"),
    ],
)
def test_a_typo_is_named_with_its_nearest_match(operator, settings, hint):
    operator.reconfigure(**settings)
    assert re.search(f"Did you mean.*{hint}", operator.refused("auto"))


def test_drafts_and_comparisons_claim_only_what_the_intervals_support(operator, api):
    def respond(request):
        careless = request.model == "weak" or (request.model == "crammed" and "holdout" in request.item)
        return Say(json.dumps(floors.blind(read_packet(request.prompt)))) if careless else solved(request)

    api.respond = respond
    operator.reconfigure(pinned_models=["local:good", "local:twin"])
    operator.ok("auto")
    saturation = (operator / "drafts/saturation.md").read_text()
    assert "SATURATED" in saturation and "| open |" not in saturation and "Saturating" in saturation
    operator.reconfigure(pinned_models=["local:weak", "local:crammed"])
    operator.ok("auto")
    assert "| open |" in (operator / "drafts/saturation.md").read_text()
    good = draft_of(operator, "good")
    weak = draft_of(operator, "weak")
    crammed = draft_of(operator, "crammed")
    assert "tied with local:twin" in good and "ahead of" not in good and "is behind local:good" in weak
    assert "possible contamination" in crammed and "possible" not in good
    assert operator.json("checkpoint")["root"] in weak

    (tie,) = operator.json("compare local:good local:twin --split public")["splits"]
    assert tie["tied"] and tie["paired"]
    for trap in tie["traps"].values():
        low, high = trap["interval"]
        assert low < 0 < high

    (lead,) = operator.json("compare local:good local:weak --split public")["splits"]
    low, high = lead["interval"]
    assert not lead["tied"] and 0 < low < lead["difference"] < high


def test_an_empty_listing_does_not_make_the_back_catalogue_new_and_fine_tunes_stay_private(operator, api):
    operator.reconfigure(pinned_models=[])
    catalogue = api.models["gemini"]
    api.models["gemini"] = []
    operator.ok("auto --bootstrap")
    api.models.update(gemini=catalogue, openai=["o1", "ft:o1:merger-project"])
    operator.ok("auto")
    assert paid(api) == {} and "merger" not in (operator / "receipts/ledger.jsonl").read_text()


def test_one_models_spent_quota_does_not_hold_up_the_others(operator, api):
    quota = Fail(429, {"error": {"details": [{"violations": [{"quotaId": "RequestsPerDayPerProjectPerModel"}]}]}})
    api.respond = lambda request: quota if request.model == "g1" else solved(request)
    operator.reconfigure(pinned_models=["gemini:g1", "gemini:g2"])
    operator.refused("auto", status=1)
    assert paid(api)["g2"] == ITEMS


def test_a_pin_that_cannot_run_is_explained_before_anything_is_paid(operator, api, monkeypatch):
    operator.reconfigure(pinned_models=["anthropic:pined", "openai:o1"])
    monkeypatch.delenv("OPENAI_API_KEY")
    said = operator.ok("auto --dry-run").out
    assert "Did you mean 'pinned'" in said and "openai:o1 (waits for an API key" in said
    operator.reconfigure(spending_cap={"usd": 5})
    assert "prices" in operator.refused("auto --dry-run")


def ledger_mib(workspace):
    return (workspace / "receipts/ledger.jsonl").stat().st_size / 2**20


def test_a_ledger_near_its_limit_gets_a_warning_and_then_no_paid_call(operator, api):
    assert "max_ledger_mib" not in operator.ok("auto").text
    operator.reconfigure(max_ledger_mib=ledger_mib(operator) / 0.81)
    assert all("81% of max_ledger_mib" in operator.ok(line).err for line in ("auto", "auto --dry-run"))

    # There is room for one more model, and not for two.
    paid(api)
    models = ["anthropic:a1", "anthropic:a2"]
    limit = (ledger_mib(operator) + 0.018) / 0.95
    operator.reconfigure(pinned_models=models, max_ledger_mib=limit)
    assert "A full ledger" in operator.refused("auto", status=1)
    assert paid(api) == {"a1": ITEMS} and published(operator) == ["a1", "pinned"]

    before = stored_files(operator)
    assert "no room" in operator.json("auto --dry-run")["blockers"][0]
    assert "A full ledger" in operator.refused("auto", status=1)
    assert paid(api) == {} and stored_files(operator) == before and ledger_mib(operator) < limit

    revealed = operator.copy(operator.root.with_name("revealed"))
    revealed.ok("reveal --salt", SALT)
    assert ledger_mib(revealed) < limit

    operator.reconfigure(pinned_models=models, max_ledger_mib=None)
    assert "max_ledger_mib" not in operator.ok("auto").text and paid(api) == {"a2": ITEMS}


@pytest.mark.parametrize("spare_mib", [0.0001, 0.015])
def test_neither_listings_nor_baselines_take_a_ledger_over_its_limit(operator, api, spare_mib):
    limit = ledger_mib(operator) + spare_mib
    operator.reconfigure(max_ledger_mib=limit)
    assert "A full ledger" in operator.refused("auto", status=1)
    assert paid(api) == {} and ledger_mib(operator) < limit


@pytest.mark.skipif(not shutil.which("bash") or os.name != "posix", reason="the steps are for a POSIX shell")
def test_the_documented_way_on_from_a_full_ledger_works(operator, api):
    operator.ok("auto")
    old_checkpoint = operator.json("checkpoint")
    page = (REPOSITORY / "docs/autopilot.md").read_text("utf-8")
    steps = re.search(r"## A full ledger.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    script = f'python3() {{ "{sys.executable}" "$@"; }}\n{steps}'
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY), "PRBENCH_SALT": SALT}
    done = subprocess.run(["bash", "-ec", script], cwd=operator.root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    archive = Workspace(operator / "archive/1")
    archive.ok("leaderboard")
    assert archive.json("checkpoint")["origin"] == old_checkpoint["origin"]
    operator.ok("verify")
    plan = operator.json("auto --dry-run")
    assert [row["solver"] for row in plan["queue"]] == ["anthropic:pinned"] and not plan["blockers"]


def test_an_unfinished_repeat_is_never_paid_for_but_can_be_resumed_by_hand(operator, api):
    operator.ok("auto")
    api.respond = lambda request: Fail(402)
    operator.refused("run --solver anthropic:pinned --split public --again", status=1)
    api.respond = solved
    paid(api)
    assert operator.json("auto --dry-run")["queue"] == []
    operator.ok("auto")
    assert paid(api) == {}
    operator.ok("run --solver anthropic:pinned --split public")
    assert paid(api) == {"pinned": 10}
