"""Secrets reach no result, and nothing else is masked there."""

import os
import sys

import pytest
from fake_api import Say, solved
from helpers import rows


def stored_replies(workspace):
    run = workspace.receipts("run_start")[-1]["seq"]
    return [row["response"] for row in rows(workspace.replies_file(run))]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SORT_KEY", "estimate_usd"),
        ("PAGE_TOKEN", "cross_jurisdiction_comp"),
        ("LOCAL_API_KEY", "estimate"),
        ("LOCAL_API_KEY", "not-needed"),
    ],
)
def test_ordinary_words_change_no_reply_and_no_name(season, api, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    monkeypatch.setattr("fake_api.KEY", os.environ["LOCAL_API_KEY"])
    api.respond = lambda request: Say(f"{value} {solved(request).text}")
    season.ok(f"run --solver local:{value} --split public")
    assert all(reply.startswith(value) and "[redacted]" not in reply for reply in stored_replies(season))


def test_an_agent_that_prints_its_secrets_stores_none(season, monkeypatch, tmp_path):
    secrets = {
        "HF_TOKEN": "hf_" + "QwErTyUiOpAsDfGhJ" * 2,
        "SEARCH_SECRET": "x-9f8e7d6c5b4a",
        "AWS_SECRET_ACCESS_KEY": "wJalrXUtn/K7MDENG/bPxRfiCY+zEXAMPLE/KEYa",
        "OTHER_API_KEY": "words-that-are-a-key",
    }
    for name, value in {**secrets, "SORT_KEY": "estimate_usd"}.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "agent.py").write_text(f"import os\nprint(*map(os.getenv, {[*secrets, 'SORT_KEY']}), end='')")
    season.ok("run --split public --name agent --solver", f'cmd:"{sys.executable}" "{tmp_path / "agent.py"}"')
    assert set(stored_replies(season)) == {"[redacted] " * len(secrets) + "estimate_usd"}
