"""A model that is listed under two names is bought once."""

import fake_wires
import pytest
from helpers import Workspace

from benchcore.receipts.records import ModelsSeen
from benchcore.receipts.writer import writing

ALIAS = "m"
MARCH = "m-2026-03-01"
JUNE = "m-2026-06-01"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("aliases") / "workspace")
    workspace.configure(pinned_models=[], splits=["public"], max_new_models_per_run=9)
    workspace.ok("generate --public-n 2")
    return workspace


@pytest.fixture
def operator(template, tmp_path, api):
    workspace = template.copy(tmp_path / "workspace")
    api.models["local"] = ["old", "past-20240101"]
    workspace.ok("auto --bootstrap")
    return workspace


def bought(operator, api, *new):
    """The models that are paid for on a day when the listing gains these names."""
    api.models["local"] += new
    api.requests = []
    operator.ok("auto")
    return {request.model for request in api.requests}


def queue(operator):
    return [row["solver"].removeprefix("local:") for row in operator.json("auto --dry-run")["queue"]]


def test_of_two_new_names_the_snapshot_is_queued(operator, api):
    one_model = [
        ("gpt-9", "gpt-9-2026-08-07"),
        ("claude-9-1", "claude-9-1-20261001"),
        ("claude-9-0", "claude-9-20260514"),
        ("claude-8-latest", "claude-8-20260219"),
        ("gemini-9", "gemini-9-001"),
        ("gemini-9-preview", "gemini-9-preview-09-2026"),
        ("grok-9", "grok-9-0709"),
    ]
    different_models = ["gpt-9-mini", "llama", "llama-8192", "llama-4"]
    api.models["local"] += [*(name for pair in one_model for name in pair), *different_models, "past"]
    assert sorted(queue(operator)) == sorted([*(snapshot for _, snapshot in one_model), *different_models])
    assert "gpt-9 is taken for another name of gpt-9-2026-08-07" in operator.ok("auto --dry-run").out


@pytest.mark.parametrize(("first", "second"), [(ALIAS, MARCH), (MARCH, ALIAS)])
def test_the_other_name_is_not_bought_on_a_later_day_and_a_second_snapshot_is(operator, api, first, second):
    assert bought(operator, api, first) == {first}
    assert bought(operator, api, second) == set()
    api.models["local"].append(JUNE)
    assert queue(operator) == [JUNE]


def test_two_snapshots_beside_their_alias_are_two_models(operator, api):
    assert bought(operator, api, ALIAS, MARCH, JUNE) == {MARCH, JUNE} and queue(operator) == []


def test_the_server_has_the_last_word_on_what_an_alias_was(operator, api, monkeypatch):
    document = fake_wires.Chat.document
    monkeypatch.setattr(fake_wires.Chat, "document", lambda *given: {**document(*given), "model": JUNE})
    assert bought(operator, api, ALIAS) == {ALIAS}
    api.models["local"] += [MARCH, JUNE]
    assert queue(operator) == [MARCH]


def test_a_pin_is_always_run_and_stands_for_its_other_name(operator, api):
    api.models["local"] += [ALIAS, MARCH]
    for pinned in ([ALIAS], [MARCH], [ALIAS, MARCH]):
        operator.configure(pinned_models=[f"local:{model}" for model in pinned], splits=["public"])
        assert queue(operator) == pinned


def test_a_filtered_snapshot_leaves_its_alias_to_be_bought(operator, api):
    operator.configure(pinned_models=[], splits=["public"], providers={"local": {"exclude": ["*-2026-*"]}})
    api.models["local"] += [ALIAS, MARCH]
    assert queue(operator) == [ALIAS]


@pytest.mark.parametrize("already_run", [[ALIAS], [MARCH], [ALIAS, MARCH]])
def test_a_ledger_that_queued_both_names_buys_nothing_again(operator, api, already_run):
    with writing(operator.root) as writer:
        writer.append(ModelsSeen("local", known=(), queued=(ALIAS, MARCH)))
    for model in already_run:
        operator.ok(f"run --solver local:{model} --split public")
    assert bought(operator, api, ALIAS, MARCH) == set() and queue(operator) == []
